#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "analysis/style_evidence.hpp"
#include "razz/strategy.hpp"

namespace razz::detail {

struct FittedStyle {
  Style style;
  std::int64_t hands = 0;  // that told of it, counting one for each seat
};

/// The style in which the strategy is likeliest to have played so, to two places. It differs by
/// street only where the hands leave little doubt of that. `watch` is told the hands read.
FittedStyle fit_style(std::span<const ObservedHand> hands, const Strategy& strategy, int threads,
                      const std::function<void(std::int64_t)>& watch);

}  // namespace razz::detail
