#pragma once

#include <cstdint>

#include "razz/card.hpp"
#include "razz/seats.hpp"

namespace razz::detail {

/// One call that moves a Hand on.
struct Move {
  /// The first three are numbered as the actions are.
  enum class Kind : std::uint8_t { fold, call, raise, deal, show, muck, forfeit };

  Kind kind = Kind::fold;
  int seat = kNoSeat;  // none for a card, or for whoever is to act
  Holding cards = {};

  [[nodiscard]] constexpr bool is_action() const { return kind <= Kind::raise; }
};

/// What error messages call each of a hand's seats.
using SeatNumbers = BySeat<int>;
inline constexpr SeatNumbers kOwnNumbers{0, 1, 2, 3, 4, 5, 6, 7};

/// A table's number for each of its hand's seats.
constexpr SeatNumbers numbers_at_table(Seats dealt_in) {
  SeatNumbers numbers{};
  for (int place = 0; const int seat : dealt_in) numbers[place++] = seat;
  return numbers;
}

}  // namespace razz::detail
