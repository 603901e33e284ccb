#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lanes/tables.hpp"
#include "razz/detail/game/match.hpp"
#include "razz/players.hpp"

namespace razz::detail::lanes {

/// A built-in player, or none for a guest, whom the lanes stop and wait for.
using Seated = std::optional<Player>;

/// Fewer are quicker on State.
inline constexpr std::int64_t kFewestDeals = 16;

/// How lanes play a match.
struct Plan {
  const Kernel* kernel;
  std::vector<Setup> setups;  // by shift

  [[nodiscard]] bool short_stacks() const { return setups.front().short_stacks; }
};

/// None if lanes could play no hand of it.
std::optional<Plan> plan_for(const Match& match, std::span<const Seated> players);

/// Judges whether so many of a match's hands would be handed back that State alone is faster. It
/// never changes a result.
class FallbackRate {
 public:
  /// Lanes are worth it while no more than `most_percent` are. With short stacks State plays first,
  /// until that has been seen.
  FallbackRate(bool short_stacks, int most_percent)
      : most_percent_(most_percent), slack_(short_stacks ? -kDoubt : kDoubt) {}

  void add_from_state(std::int64_t hands, std::int64_t all_ins) {
    if (!given_up_) slack_ = std::max(slack_ + hands * most_percent_ - all_ins * 100, -16 * kDoubt);
  }
  void add_from_lanes(std::int64_t hands, std::int64_t handed_back) {
    slack_ = std::min(slack_ + hands * most_percent_ - handed_back * 100, kMostSlack);
    given_up_ = given_up_ || slack_ < -kDoubt;
  }
  [[nodiscard]] bool is_worth_it() const { return slack_ >= 0 && !given_up_; }

 private:
  static constexpr std::int64_t kDoubt = 400;  // in hundredths of a hand
  static constexpr std::int64_t kMostSlack = 1000 * kDoubt;

  int most_percent_;
  bool given_up_ = false;
  std::int64_t slack_;
};

}  // namespace razz::detail::lanes
