#pragma once

// Card removal: which of one player's hands the other's cards rule out.
#include <span>
#include <vector>

#include "cfr/game.hpp"
#include "cfr/kernel.hpp"

namespace razz::detail::cfr {

template <class T>
List<T> list_of(const std::vector<T>& items) {
  return {items.data(), items.size()};
}

/// The ways to deal these ranks, in any order.
int ways_to_deal(const std::array<std::uint8_t, 3>& ranks, const ByRank& deck);

class CardRemoval {
 public:
  explicit CardRemoval(const Deal& deal);

  [[nodiscard]] ShowdownPlan showdown_plan(int player) const {
    return {list_of(cards_[player]), list_of(cards_[1 - player]), list_of(runs_[player]),
            list_of(same_ranks_[player]), holders_[1 - player].data()};
  }

  /// For each of the player's hands: the sum of the opponent's `reach` that it leaves possible.
  [[nodiscard]] std::vector<double> unblocked(int player, std::span<const double> reach) const;

  /// The chance that a hand from each player's `reach` can be held together.
  [[nodiscard]] double fit(const Both<std::vector<double>>& reach) const;

 private:
  Both<std::vector<ShowdownPlan::Cards>> cards_;
  Both<std::vector<ShowdownPlan::Run>> runs_;
  Both<std::vector<ShowdownPlan::SameRanks>> same_ranks_;
  Both<std::vector<std::uint16_t>> holders_;
};

}  // namespace razz::detail::cfr
