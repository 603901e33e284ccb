#pragma once

// What any player needs of a view before it can decide.
#include <algorithm>

#include "razz/error.hpp"
#include "razz/hand.hpp"

namespace razz::detail {

inline void check_is_to_act(int seat, int actor) {
  if (seat != kNoSeat && seat == actor) return;
  throw Error("a player decides from the view of the seat that is to act");
}

[[noreturn]] inline void refuse_unseen() {
  throw Error(
      "a player cannot decide: the history or the dealer does not give all the cards in its view");
}

/// Throws unless the view shows every up-card, and if `with_hole`, its own down cards too.
inline void check_seen(const View& view, bool with_hole) {
  bool unseen = with_hole && std::ranges::count(view.hole(), kUnseen) > 0;
  for (int seat = 0; seat < view.players(); ++seat) {
    unseen = unseen || std::ranges::count(view.board(seat), kUnseen) > 0;
  }
  if (unseen) refuse_unseen();
}

/// Whether an up-card is unseen, or if `with_hole`, one of the view's own down cards.
inline bool lacks_a_card(const Snapshot& view, bool with_hole = true) {
  const auto hides_a_card = [](const Holding& cards) {
    return std::ranges::count(cards, kUnseen) > 0;
  };
  return (with_hole && hides_a_card(view.hole)) || view.community == kUnseen ||
         std::ranges::any_of(view.boards, hides_a_card);
}

/// A hand that the view could be of. No player can tell one such from another. The view is in its
/// hand's seats.
inline Hand determinize(const Snapshot& view, bool with_hole = true) {
  if (lacks_a_card(view, with_hole)) refuse_unseen();
  Hand hand = sample(view, 0);
  const Snapshot again = take_snapshot(hand.view(view.seat), {});
  if (again.boards != view.boards || again.community != view.community) {
    throw Error("this view is damaged: its cards are not those of its events");
  }
  return hand;
}

}  // namespace razz::detail
