#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "agent/lineup.hpp"
#include "lanes/tables.hpp"

namespace razz::detail::lanes {

/// Fewer are quicker on State.
inline constexpr std::int64_t kFewestDeals = 16;

/// How lanes play a match.
struct Plan {
  const Kernel* kernel;
  const ChartKernel* charts;
  std::vector<Setup> setups;  // by shift

  [[nodiscard]] bool short_stacks() const { return setups.front().short_stacks; }
};

/// Whether, and how, the lanes can play so many deals at a time. None if State must.
std::optional<Plan> plan_for(const Match& match, const Lineup& lineup, std::int64_t deals);

/// Judges whether so many of a match's hands would be handed back that State alone is faster. It
/// never changes a result.
class FallbackRate {
 public:
  /// With short stacks State plays first, until the rate has been seen to be low.
  explicit FallbackRate(const Plan& plan) : slack_(plan.short_stacks() ? -kMargin : kMargin) {}

  void add_from_state(std::int64_t hands, std::int64_t all_ins) {
    if (!given_up_) slack_ = std::max(slack_ + hands * kMostPercent - all_ins * 100, -16 * kMargin);
  }
  void add_from_lanes(std::int64_t hands, std::int64_t handed_back) {
    slack_ = std::min(slack_ + hands * kMostPercent - handed_back * 100, kMostSlack);
    given_up_ = given_up_ || slack_ < -kMargin;
  }
  [[nodiscard]] bool favours_lanes() const { return slack_ >= 0 && !given_up_; }

 private:
  static constexpr int kMostPercent = 50;
  static constexpr std::int64_t kMargin = 400;  // in hundredths of a hand
  static constexpr std::int64_t kMostSlack = 1000 * kMargin;

  bool given_up_ = false;
  std::int64_t slack_;
};

}  // namespace razz::detail::lanes
