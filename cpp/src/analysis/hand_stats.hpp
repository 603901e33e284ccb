#pragma once

// How one seat played a hand, as a review counts it.
#include <cstdint>
#include <optional>
#include <vector>

#include "razz/hand.hpp"
#include "razz/strategy.hpp"

namespace razz::detail {

struct HandStats {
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

  /// When the hole cards became known, in a hand whose betting ended with cards to come. Unless
  /// they were known `early`, whether they ever are may depend on who wins.
  enum class AllIn : std::uint8_t { no, early, at_showdown, never };
  AllIn all_in = AllIn::no;
  /// What the seat's pots gave beyond its equity in them, if those cards are known.
  double luck = 0;
  /// Whether the showdown gave the cards of a hand that was beaten before its turn, and so could
  /// have been mucked unseen. The seat's own count only if it showed them.
  bool shows_a_loser = false;
  int shown = 0;  // hands, at the showdown
  /// What the pots that it won paid. Winners share that evenly, and the lowest seats any odd chips.
  Chips rake = 0;
  bool won_showdown = false;  // a part of some pot there
};

/// The hand is over. `sorted` is as for `hindsight`.
HandStats hand_stats(const Hand& hand, int seat, bool sorted);

/// One of a seat's decisions, and how a strategy would have mixed with the same cards.
struct ComparedTurn {
  int street;
  bool faces_a_bet;
  Action action;
  std::vector<double> mixes;  // by `StakesClass::place`, and then by action
};

/// Those at which the hand gives every card that the seat saw. They have a mix for each class of
/// rake, and with `any_bring_in` for each class of that too.
std::vector<ComparedTurn> turns_beside(const Strategy& strategy, const Hand& hand, int seat,
                                       bool any_bring_in);

}  // namespace razz::detail
