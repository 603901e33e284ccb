#pragma once

// How one seat played a hand, as a review counts it.
#include <array>
#include <optional>

#include "razz/hand.hpp"

namespace razz::detail {

struct Conduct {
  /// Whether the seat did each, if it had the chance.
  struct Habits {
    /// Chose to put chips in on third street.
    std::optional<bool> entering = false;
    /// Made third street's first full wager.
    std::optional<bool> completing;
    /// The same, first in, with one or two opponents left, and without having the bring-in.
    std::optional<bool> stealing;
    /// Brought in, and stayed against a steal that nobody else had called or raised.
    std::optional<bool> defending;
    std::optional<bool> showing_down = false;
  };

  Card door = kUnseen;
  int street = 3;  // the last on which the seat got a card
  Habits habits;
  /// The result, with pots shared by equity where the betting ended all-in with cards to come.
  double expected = 0;
};

/// The hand is over.
Conduct conduct_in(const Hand& hand, int seat);

}  // namespace razz::detail
