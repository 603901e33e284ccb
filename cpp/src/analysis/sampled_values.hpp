#pragma once

// Values each action by playing the same sampled deals to the end.
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "analysis/action_values.hpp"
#include "analysis/opponent_models.hpp"

namespace razz::detail {

/// A tournament's, where values are to be in those and not in chips.
struct Prizes {
  std::vector<double> amounts;      // from first place
  std::vector<Chips> other_stacks;  // of those who are left, but not in this hand
};

struct Sampling {
  std::int64_t first = 0;  // deals with other numbers are independent
  std::int64_t count = 0;
  int threads = 1;
  /// Told now and then how many are done, on the calling thread. It may throw to stop the work.
  std::function<void(std::int64_t)> watch;
  const Prizes* prizes = nullptr;
};

[[noreturn]] void refuse_clashing_ranges();

/// For the actor, among the `legal` actions. No other seat's down cards are taken from the point.
/// There are none if the ranges cannot all be held.
std::optional<ActionValues> sampled_values(const DecisionPoint& point, LegalActions legal,
                                           const BySeat<Range>& ranges,
                                           const OpponentModels& models, const Sampling& sampling);

/// The actor's share if all the live hands stay. Its time is bounded however hard the ranges
/// compete.
double sampled_equity(const DecisionPoint& point, const BySeat<Range>& ranges,
                      const OpponentModels& models);

}  // namespace razz::detail
