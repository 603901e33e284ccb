#pragma once

// A view as a row of numbers. The layout is version 1, which users' models depend on.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "razz/event.hpp"
#include "razz/view.hpp"

namespace razz::detail {

/// Each seat's betting, street by street. With the order of play it gives back every action.
class BettingSoFar {
 public:
  /// By street: the chips, the turns, and the sum of 2^k over each turn k that was a raise.
  using Numbers = std::array<float, 15>;

  // NOLINTNEXTLINE(*-member-init): no further seat is used
  explicit BettingSoFar(int players) { clear(players); }
  explicit BettingSoFar(std::span<const Event> events);

  void clear(int players) { std::fill_n(seats_.begin(), players, Seat{}); }

  void add(int street, int seat, Action action, Chips chips) {
    constexpr int kExactInAFloat = 24;
    Seat& own = seats_[seat];
    const int at = street - 3;
    const int turn = own.turns[at]++;
    const int raise = action == Action::raise ? 1 : 0;
    own.chips = (turn == 0 ? 0 : own.chips) + chips;
    own.wagers[at] = static_cast<std::uint8_t>(own.wagers[at] + raise);
    own.numbers[at] = static_cast<float>(own.chips);
    own.numbers[5 + at] += 1;
    if (turn < kExactInAFloat) own.numbers[10 + at] += static_cast<float>(raise << turn);
  }

  /// Before the action is taken.
  void add(const Betting& betting, Action action) {
    Chips chips = action == Action::call ? betting.to_call() : 0;
    if (action == Action::raise) chips = betting.raise_to() - betting.bet(betting.actor());
    add(betting.street(), betting.actor(), action, chips);
  }

  [[nodiscard]] const Numbers& numbers(int seat) const { return seats_[seat].numbers; }
  [[nodiscard]] int turns(int seat, int street) const { return seats_[seat].turns[street - 3]; }
  /// How many of those turns were bets or raises.
  [[nodiscard]] int wagers(int seat, int street) const { return seats_[seat].wagers[street - 3]; }

 private:
  struct Seat {
    Chips chips;  // on the street of its last turn
    Numbers numbers;
    std::array<std::uint8_t, 5> turns;
    std::array<std::uint8_t, 5> wagers;
  };

  BySeat<Seat> seats_;
};

constexpr std::size_t observation_size(int players) { return 10 + 21 * players; }

/// Fills `observation_size` numbers, and three flags for the actions that the seat may take.
void observe(const View& view, const BettingSoFar& betting, float* observation, bool* legal);

}  // namespace razz::detail
