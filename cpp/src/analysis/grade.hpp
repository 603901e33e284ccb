#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <variant>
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

/// Nothing for a view that lacks a card. For any other that cannot be graded, the reason.
using GradeOrReason = std::variant<std::monostate, Grade, std::string>;

/// As if everyone played as the strategy does.
std::vector<GradeOrReason> grade(std::span<const Choice> choices, const Strategy& strategy,
                                 int threads, const std::function<void()>& watch);

}  // namespace razz::detail
