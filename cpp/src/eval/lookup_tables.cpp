// The vector kernels' tables. They are built here since a kernel's file may not use the library.
#include <algorithm>
#include <bit>
#include <cstdint>

#include "eval/kernel.hpp"
#include "eval/shapes.hpp"

namespace razz::detail {
namespace {

constexpr void set(std::uint8_t& low, std::uint8_t& high, int term) {
  low = static_cast<std::uint8_t>(term);
  high = static_cast<std::uint8_t>(term >> 8);
}

constexpr int pair_term(int rank) { return kOnePair.first + rank * kOnePair.rests(); }

constexpr LaneTables build_lane_tables() {
  LaneTables tables{};
  for (int rank = 0; rank < kRanks; ++rank) {
    for (int n = 0; n < 5; ++n) {
      LaneTable& table = tables.nth_lowest[n];
      set(table.low[rank], table.high[rank], choose(rank, n + 1) + (n == 4 ? kNoPair.first : 0));
    }
    set(tables.pair.low[rank], tables.pair.high[rank], pair_term(rank));
  }
  return tables;
}

// What these ranks add to the colexicographic index of the lowest five, above `count` others.
constexpr int index_terms(RankMask ranks, int count) {
  int sum = 0;
  for (; ranks != 0 && count < 5; ranks = without_lowest(ranks)) {
    sum += choose(std::countr_zero(ranks), ++count);
  }
  return sum;
}

constexpr SetTables build_set_tables() {
  SetTables tables{};
  for (unsigned ranks = 0; ranks < 128; ++ranks) {
    tables.bottom[ranks] = static_cast<std::uint8_t>(index_terms(ranks, 0));
  }
  for (int i = 0; i < 64; ++i) {
    const unsigned bit = 1U << (i < kDeckSize ? low_rank(static_cast<Card>(i)) : kRanks);
    tables.low_bit[i] = static_cast<std::uint8_t>(bit & 127);
    tables.high_bit[i] = static_cast<std::uint8_t>(bit >> 7);

    const unsigned three = i / 8;
    tables.middle[i] = static_cast<std::uint8_t>(index_terms(three << 7, i % 8));
    tables.middle_count[i] = static_cast<std::uint8_t>(std::min(i % 8 + std::popcount(three), 5));
    set(tables.top_low[i], tables.top_high[i], index_terms(three << 10, i % 8));

    // A pair in the high part has all eight bits of the low part below it, and no pair all 16.
    const int rank = i < 8 ? i : i - 1;
    set(tables.pair_low[i], tables.pair_high[i], i < 16 ? pair_term(rank) : kNoPair.first);
  }
  return tables;
}

}  // namespace

constexpr LaneTables kLaneTables = build_lane_tables();
constexpr SetTables kSetTables = build_set_tables();

}  // namespace razz::detail
