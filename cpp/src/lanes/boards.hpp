#pragma once

// What the cards decide: who opens, and who wins. Hands are compared a byte at a time.
#include "eval/simd_ranks.hpp"
#include "lanes/lane_group.hpp"

namespace razz::detail::RAZZ_ISA {

RAZZ_INLINE Bytes highest_up_card(const Tables& tables, LaneGroup group, int players, Bytes live) {
  Bytes keys[lanes::kSeats];
  for (int seat = 0; seat < players; ++seat) keys[seat] = ~group[tables.cards[2][seat]];
  return with_least(keys, live, players);
}

RAZZ_INLINE Bytes lowest_board(const Tables& tables, const Setup& setup, LaneGroup group,
                               Bytes live, int street) {
  const auto order = [](Bytes& higher, Bytes& lower) {
    const Bytes least = min(higher, lower);
    higher = max(higher, lower);
    lower = least;
  };
  // The shape and its top rank, the ranks from the highest down, and the highest card's suit.
  Bytes keys[4][lanes::kSeats];
  for (int seat = 0; seat < setup.players; ++seat) {
    // A card to come is below the aces, and the same for everyone.
    const auto up = [&](int index) {
      return index < street ? group[tables.cards[index][seat]] + 4 : Bytes(0);
    };
    Bytes cards[4]{up(2), up(3), up(4), up(5)};
    order(cards[0], cards[1]);
    order(cards[2], cards[3]);
    order(cards[0], cards[2]);
    order(cards[1], cards[3]);
    order(cards[1], cards[2]);
    const Bytes ranks[4]{cards[0] >> 2, cards[1] >> 2, cards[2] >> 2, cards[3] >> 2};
    const Mask top = ranks[0] == ranks[1];
    const Mask middle = ranks[1] == ranks[2];
    const Mask bottom = ranks[2] == ranks[3];
    const Bytes pair = pick(top | middle, ranks[1], only(bottom, ranks[2]));
    keys[0][seat] = pair | only(top & bottom, 16) | only(middle & (top | bottom), 32);
    keys[1][seat] = (ranks[0] << 4) | ranks[1];
    keys[2][seat] = (ranks[2] << 4) | ranks[3];
    keys[3][seat] = setup.high_suit_opens ? ~cards[0] : cards[0];
  }
  for (int key = 0; key < (setup.ties_by_suit ? 4 : 3); ++key) {
    if (key != 2 || street > 4) live = with_least(keys[key], live, setup.players);
  }
  return lowest_bit(live);
}

RAZZ_INLINE Bytes best_lows(const Tables& tables, LaneGroup group, int players, Bytes live) {
  Showdown showdown;  // NOLINT(*-member-init): each player's keys are set before they are read
  for (int seat = 0; seat < players; ++seat) {
    Lowest<5> low;
    for (const auto& cards : tables.cards) low.add(rank_of(group[cards[seat]]));
    showdown.show(seat, low);
  }
  return showdown.best(live, players);
}

}  // namespace razz::detail::RAZZ_ISA
