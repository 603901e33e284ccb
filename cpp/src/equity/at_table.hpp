#pragma once

// Equity and pot odds for a hand that is being played, or that has been.
#include <cstddef>
#include <optional>
#include <vector>

#include "equity/query.hpp"
#include "razz/hand.hpp"

namespace razz::detail {

/// The live players' cards, and the dead ones.
struct LiveHands {
  int street = 3;
  Seats live;  // whose hands the question has, in seat order
  EquityQuery query;
  bool side_pot = false;  // may form, so that equity is only a share of the main pot
};

/// As far as the seat, or with kNoSeat a spectator, knows.
LiveHands live_hands_seen_by(const Hand& hand, int seat);

struct PotOdds {
  double to_one;         // what a call would win, for each chip that it costs
  double equity_needed;  // to break even
};

/// The actor's. There are none for a check or the bring-in.
std::optional<PotOdds> pot_odds(const Hand& hand);

/// A hand looked back on, with each card that was ever shown known from the start.
struct Hindsight {
  struct Decision {
    std::size_t event;  // its place in the log
    PotOdds odds;
  };

  std::vector<Event> events;
  std::vector<LiveHands> streets;  // as each was dealt
  std::vector<Decision> decisions;
};

/// With `sorted`, three down cards that are first shown together say nothing of which came when,
/// and so count only on seventh street.
Hindsight hindsight(const Hand& hand, bool sorted);

/// The seats whose hole cards were unseen until they had seven cards.
Seats unseen_until_seventh(const Hand& hand);

}  // namespace razz::detail
