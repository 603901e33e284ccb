#pragma once

// The 91 pairs of ranks that two hole cards can have: AA, A2, ... AK, 22, ... KK.
#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <string>

#include "cards/by_rank.hpp"
#include "razz/ranges.hpp"

namespace razz::detail {

struct Hole {
  std::uint8_t low;
  std::uint8_t high;

  [[nodiscard]] constexpr int count(int rank) const {
    return (low == rank ? 1 : 0) + (high == rank ? 1 : 0);
  }
  [[nodiscard]] std::string name() const { return {kLowRankNames[low], kLowRankNames[high]}; }
  /// The ways to deal it from so many cards of each rank.
  [[nodiscard]] constexpr int ways(const ByRank& left) const {
    return low == high ? left[low] * (left[low] - 1) / 2 : left[low] * left[high];
  }
};

inline constexpr std::array<Hole, kHoles> kHoleRanks = [] {
  std::array<Hole, kHoles> holes{};
  std::size_t next = 0;
  for (std::uint8_t low = 0; low < kRanks; ++low) {
    for (std::uint8_t high = low; high < kRanks; ++high) holes[next++] = {low, high};
  }
  return holes;
}();

/// The place of two ranks, in either order.
constexpr std::size_t hole_of(int a, int b) {
  const int low = std::min(a, b);
  return low * kRanks - low * (low - 1) / 2 + std::max(a, b) - low;
}

using HoleSet = std::bitset<kHoles>;

/// The club of a low rank.
constexpr Card card_of_rank(int rank) {
  return static_cast<Card>((rank + kRanks - 1) % kRanks * 4);
}

/// A card of a low rank that is not yet `gone`, by `card_bit`, and then is. One is left.
constexpr Card take_of_rank(int rank, std::uint64_t& gone) {
  Card card = card_of_rank(rank);
  while ((gone & card_bit(card)) != 0) ++card;
  gone |= card_bit(card);
  return card;
}

}  // namespace razz::detail
