#pragma once

// Card removal: which of one player's hands the other's cards rule out.
#include <span>
#include <vector>

#include "solve/game.hpp"
#include "solve/kernel.hpp"

namespace razz::detail::cfr {

template <class T>
List<T> list_of(const std::vector<T>& items) {
  return {items.data(), items.size()};
}

/// The ways to deal these ranks, in any order.
int ways_to_deal(const std::array<std::uint8_t, 3>& ranks, const ByRank& deck);

class Removal {
 public:
  explicit Removal(const Deal& deal);

  [[nodiscard]] Meeting meeting(int player) const {
    return {list_of(cards_[player]), list_of(cards_[1 - player]), list_of(runs_[player]),
            list_of(twins_[player]), holders_[1 - player].data()};
  }

  /// For each of the player's hands: the sum of the opponent's `chances` that it leaves possible.
  [[nodiscard]] std::vector<double> unblocked(int player, std::span<const double> chances) const;

  /// The chance that a hand from each player's `chances` can be held together.
  [[nodiscard]] double fit(const Both<std::vector<double>>& chances) const;

 private:
  Both<std::vector<Meeting::Cards>> cards_;
  Both<std::vector<Meeting::Run>> runs_;
  Both<std::vector<Meeting::Twin>> twins_;
  Both<std::vector<std::uint16_t>> holders_;
};

}  // namespace razz::detail::cfr
