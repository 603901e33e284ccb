#pragma once

// A view as a row of numbers. The layout is version 1, which users' models depend on.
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
  struct Street {
    Chips chips = 0;
    std::uint16_t turns = 0;
    std::uint16_t wagers = 0;  // how many of them were bets or raises
    std::uint32_t raises = 0;  // bit k: turn k was a raise
  };

  BettingSoFar() = default;
  explicit BettingSoFar(std::span<const Event> events);

  void add(int street, int seat, Action action, Chips chips) {
    constexpr std::uint32_t kExactInAFloat = 24;
    Street& own = seats_[seat][street - 3];
    own.chips += chips;
    if (own.turns < kExactInAFloat) own.raises |= unsigned{action == Action::raise} << own.turns;
    if (action == Action::raise) ++own.wagers;
    ++own.turns;
  }

  [[nodiscard]] const std::array<Street, 5>& of(int seat) const { return seats_[seat]; }

 private:
  BySeat<std::array<Street, 5>> seats_{};
};

constexpr std::size_t observation_size(int players) { return 10 + 21 * players; }

/// Fills `observation_size` numbers, and three flags for the actions that the seat may take.
void observe(const View& view, const BettingSoFar& betting, float* observation, bool* legal);

}  // namespace razz::detail
