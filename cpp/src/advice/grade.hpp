#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "razz/strategy.hpp"

namespace razz::detail {

/// A decision that was made, and the seed to grade it with.
struct Choice {
  const Snapshot* view;
  Action action;
  std::uint64_t seed;
};

/// In chips. Noise may leave a loss below 0.
struct Grade {
  Action best;
  double loss = 0;
  double ci95 = 0;
};

/// As if everyone played as the strategy does. There is no grade for a view that lacks a card.
std::vector<std::optional<Grade>> grade(std::span<const Choice> choices, const Strategy& strategy,
                                        int threads, const std::function<void()>& watch);

}  // namespace razz::detail
