#pragma once

// How the players of a sweep compare, and what a rank's cards do to that.
#include <array>
#include <bit>
#include <cstdint>

#include "equity/rank_automaton.hpp"

namespace razz::detail {

/// Who is ahead of whom: bit 8 * i + j says that player i beats player j.
using Order = std::uint64_t;

struct Ranking {
  Order by_ranks;  // among players with as many ranks, and the same pairs
  Order by_pairs;  // among players with as many pairs

  friend bool operator==(const Ranking&, const Ranking&) = default;
};

// The pairs (i, j) with j among these players; and those with i among them.
constexpr Order as_loser(unsigned players) { return players * Order{0x0101'0101'0101'0101}; }
inline constexpr std::array<Order, 256> kAsWinner = [] {
  std::array<Order, 256> table{};
  for (unsigned players = 1; players < table.size(); ++players) {
    table[players] = table[players & (players - 1)] | Order{0xFF} << 8 * std::countr_zero(players);
  }
  return table;
}();

constexpr Order alike(unsigned players) { return ~(kAsWinner[players] ^ as_loser(players)); }

constexpr unsigned unbeaten(unsigned players, Order order) {
  order &= kAsWinner[players];
  order |= order >> 32;
  order |= order >> 16;
  return players & ~static_cast<unsigned>(order | order >> 8);
}

/// An order after `takers` add the highest rank so far. It stands between players who do the same.
/// A taker who draws level with someone is behind them. Players who are not level need no order:
/// they can only draw level in that way.
constexpr Order reorder(Order order, Order one_ahead, unsigned takers) {
  return (order & alike(takers)) | (one_ahead & ~kAsWinner[takers] & as_loser(takers));
}

/// `flags` has each player's RankAutomaton::Step::flags, shifted by its number.
constexpr unsigned players_with(std::uint32_t flags, std::uint32_t flag) {
  return flags / flag & 0xFF;
}

/// Marks in `ahead` whether player j could draw level with player i at this rank.
constexpr void compare(const RankAutomaton::Node& first, const RankAutomaton::Node& second,
                       std::size_t i, std::size_t j, const Ranking& standing, Ranking& ahead) {
  const Order bit = Order{1} << (8 * i + j);
  const bool same_pairs =
      first.pairs == second.pairs && (standing.by_pairs & (bit | Order{1} << (8 * j + i))) == 0;
  ahead.by_ranks |= same_pairs && first.ranks == second.ranks + 1 ? bit : 0;
  ahead.by_pairs |= first.pairs == second.pairs + 1 ? bit : 0;
}

/// After a step in which nobody takes a fifth rank.
constexpr Ranking after(const Ranking& standing, const Ranking& ahead, std::uint32_t flags) {
  const unsigned in = players_with(flags, RankAutomaton::kStillIn);
  const Order both_in = kAsWinner[in] & as_loser(in);
  const unsigned takers = players_with(flags, RankAutomaton::kNewRank);
  Ranking next{reorder(standing.by_ranks, ahead.by_ranks, takers) & both_in,
               standing.by_pairs & both_in};
  if (const unsigned pairers = players_with(flags, RankAutomaton::kNewPair); pairers != 0) {
    next.by_pairs = reorder(next.by_pairs, ahead.by_pairs, pairers) & both_in;
    next.by_ranks &= alike(pairers);
  }
  return next;
}

}  // namespace razz::detail
