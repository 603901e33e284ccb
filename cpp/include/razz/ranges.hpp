#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "razz/eval.hpp"

namespace razz {

/// The pairs of ranks that two hole cards can have. Their order is AA, A2, ... AK, 22, ... KK.
inline constexpr std::size_t kHoles = 91;

/// The weight of each deal of two hole cards, by their ranks.
using HoleWeights = std::array<double, kHoles>;

/// Reads what goes in a hand's first parentheses, such as "8-8-!" or "30%, KK@0.5". `door` is the
/// first up-card, which '!' and a percentage need.
HoleWeights parse_range(std::string_view text, std::string_view door = {});

/// Text that `parse_range` reads as exactly these weights.
std::string format_range(const HoleWeights& weights);

/// How one hand can finish.
struct LowChances {
  /// By `Low`, so the first is unused.
  std::vector<double> chance;

  /// The chance of this low or a better one: "8" is any eight, and "86" any eight-six.
  [[nodiscard]] double at_most(std::string_view low) const;
};

/// The exact chance of each final low for a hand of 3 to 7 cards, written as for `equity`.
LowChances lows(std::string_view hand, std::string_view dead = {});

}  // namespace razz
