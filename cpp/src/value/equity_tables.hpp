#pragma once

// Every holding's exact equity against every other, now and after each next card.
#include <array>
#include <vector>

#include "cards/by_rank.hpp"
#include "razz/detail/eval/rank_counts.hpp"
#include "tree/tree.hpp"
#include "value/kernel.hpp"

namespace razz::detail::value {

/// The multisets of two hole cards and one more.
inline constexpr std::size_t kTriples = 455;

/// The place among those of some hole cards and a rank.
std::uint32_t triple_of(std::size_t hole, int rank);

/// For two boards on one street, up to sixth. A tie counts half. Card removal is exact: an entry
/// that is "of those that fit" counts 0 for each deal of the two holdings that shares a card.
struct EquityTables {
  /// `unseen` has all but the up-cards and the dead ones, with a seventh card for both.
  EquityTables(int street, const Both<RankCounts>& boards, const ByRank& unseen);

  /// In bytes, while they are made.
  static std::uint64_t memory_for(int street);

  ByRank deck;
  /// By one player's holding, with a lane for the other's: the part of their deals that fit.
  std::vector<Row> fit;
  /// By player, and then by the opponent's holding, with a lane for the player's.
  Both<std::vector<Row>> equity;
  Both<std::vector<Row>> wins;  // the equity of those that fit
  /// By player, and then by its triple, with a lane for the opponent's holding.
  Both<std::vector<Row>> next_wins;
  /// The same turned over: for each `kRowSize` triples, a row for each of the opponent's holdings.
  Both<std::vector<Row>> next_wins_by_opponent;
};

}  // namespace razz::detail::value
