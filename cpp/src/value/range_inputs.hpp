#pragma once

// What a value network is told of each holding. It sees equities and not cards, so boards and dead
// cards need no inputs of their own.
#include <array>

#include "value/equity_tables.hpp"

namespace razz::detail::value {

/// A holding's equity; the moments of that over its next card, the opponent's next card and the
/// opponent's holdings; and four that place it in its own range.
inline constexpr std::size_t kHoldingInputs = 1 + 3 * kMoments + 4;

/// By the player's holding: the opponent's `reach` that fits it, and the part of that which it
/// wins.
struct Showdown {
  Showdown(const EquityTables& tables, int player, const Row& reach);

  Row fit{};
  Row wins{};
};

/// One player's inputs. A range is the chance of each holding, if the other player held no cards.
class RangeInputs {
 public:
  /// It keeps what depends only on the opponent's range, while that stays the same. So the tables
  /// and the player must not change.
  void set(const EquityTables& tables, int player, const Row& own, const Row& opponent);

  std::array<Row, kHoldingInputs> rows{};
  Row fit{};      // as in a Showdown
  Row chances{};  // of each holding, beside the opponent's range

 private:
  void meet(const EquityTables& tables, int player);
  void place(const Row& own);

  Row opponent_{};
  std::array<Row, kRanks> next_chances_{};  // of each rank, times `fit`
  std::array<Row, kRanks> next_equity_{};
};

}  // namespace razz::detail::value
