#pragma once

#include <array>
#include <cstdint>
#include <numeric>

#include "razz/card.hpp"

namespace razz::detail {

/// How many cards of each low rank.
using ByRank = std::array<std::uint8_t, kRanks>;

inline int total(const ByRank& cards) { return std::accumulate(cards.begin(), cards.end(), 0); }

inline bool can_deal(const ByRank& left, int a, int b) {
  return left[a] > 0 && left[b] > (a == b ? 1 : 0);
}

}  // namespace razz::detail
