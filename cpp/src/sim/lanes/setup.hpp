#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "razz/detail/sim/match.hpp"
#include "razz/players.hpp"
#include "sim/lanes/tables.hpp"

namespace razz::detail::lanes {

/// A built-in player, or none for a guest, whom the lanes stop and wait for.
using Seated = std::optional<Player>;

/// Fewer are quicker on State.
inline constexpr std::int64_t kFewestDeals = 16;

/// How lanes play a match.
struct Plan {
  const Kernel* kernel;
  std::vector<Setup> setups;  // by shift
};

/// None if lanes could play no hand of it.
std::optional<Plan> plan_for(const Match& match, std::span<const Seated> players);

/// Notices a match whose hands are so often handed back that State alone would be faster. It never
/// changes a result.
class Yield {
 public:
  /// Lanes are worth it until more than this share are handed back.
  explicit Yield(int most_percent) : most_percent_(most_percent) {}

  void add(std::int64_t hands, std::int64_t handed_back) {
    slack_ += hands * most_percent_ - handed_back * 100;
  }
  [[nodiscard]] bool is_worth_it() const { return slack_ >= 0; }

 private:
  static constexpr std::int64_t kBenefitOfTheDoubt = 16;  // hands

  int most_percent_;
  std::int64_t slack_ = kBenefitOfTheDoubt * 100;
};

}  // namespace razz::detail::lanes
