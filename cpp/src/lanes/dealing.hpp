#pragma once

// The cards of `Dealer` and `DuplicateDealer`, with no deck. Draw n of a Fisher-Yates shuffle takes
// the card at some place, and moves the card at place n there. So a draw's card is found by
// following its place back through the earlier draws.
#include "lanes/streams.hpp"

namespace razz::detail::RAZZ_ISA {

/// Draws one street's cards.
class Draws {
 public:
  /// Each table that is `due` draws `wanted` cards, after the `first` that it has drawn already.
  // NOLINTNEXTLINE(*-member-init): its loop sets what is used
  RAZZ_INLINE Draws(Tables& tables, LaneGroup group, int players, int street, Mask due, Bytes first,
                    Bytes wanted)
      : tables_(&tables), block_(group), players_(players), street_(street), first_(first) {
    Streams deck(tables.deck, group);
    if (street > 3) deck.skip(first);
    group.set(tables.first_draw[street - 3], due, first);
    Row* const swaps = swaps_of(tables, street);
    for (Bytes index = first; any(wanted > count_); index = index + 1, ++count_) {
      cards_[count_] = index + below(52 - index, deck);
      group.set(swaps[count_], due, pick(wanted > count_, cards_[count_], lanes::kNoCard));
    }
    for (int draw = players - 1; draw >= 0 && draw >= count_; --draw) {
      group.set(swaps[draw], due, lanes::kNoCard);
    }
    for (int draw = 0; draw < count_; draw += count_ - draw > 2 ? 3 : 2) {
      count_ - draw > 2 ? find_cards<3>(draw) : find_cards<2>(draw);
    }
  }

  /// The most that any table drew.
  [[nodiscard]] RAZZ_INLINE int count() const { return count_; }
  /// By `low_order`.
  [[nodiscard]] RAZZ_INLINE Bytes card(int draw) const { return cards_[draw]; }
  /// The tables whose cards may be wrong.
  [[nodiscard]] RAZZ_INLINE Mask doubtful() const {
    U32 doubtful{};
#pragma GCC unroll 4
    for (const U32 margin : margins_) doubtful = doubtful >> 8 | ((margin - 1) & 0xFF00'0000);
    return Bytes::of(doubtful) != 0;
  }

 private:
  // `draw_below` from 24 of its 32 bits. Within 64 of a whole number, the other bits might carry,
  // or have it draw again: that is four draws in a million.
  RAZZ_INLINE Bytes below(Bytes bound, const Streams& deck) {
    U32 products[4];
    deck.top_bits(count_ + 1, products);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; ++i) products[i] = products[i] * widen<U32>(bound, i) + 63;
    U32 picks{};
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; ++i) {
      const U32 margin = products[i] & 0x00FF'FFC0;
      margins_[i] = margin < margins_[i] ? margin : margins_[i];
      picks = picks >> 8 | (products[i] & 0xFF00'0000);
    }
    return Bytes::of(picks);
  }

  // Several go back together, since each step waits for the one before.
  template <int kCards>
  RAZZ_INLINE void find_cards(int first_draw) {
    Bytes places[kCards];
#pragma GCC unroll 3
    for (int i = 0; i < kCards; ++i)
      places[i] = cards_[first_draw + (i < count_ - first_draw ? i : 0)];
    const auto follow = [&](const Row& swap, Bytes index, int from) __attribute__((always_inline)) {
#pragma GCC unroll 3
      for (int i = from; i < kCards; ++i)
        places[i] = pick(places[i] == block_[swap], index, places[i]);
    };
#pragma GCC unroll 2
    for (int i = kCards - 2; i >= 0; --i) {
      follow(swaps_of(*tables_, street_)[first_draw + i], first_ + (first_draw + i), i + 1);
    }
    for (int street = street_; street >= 3; --street) {
      const int all = street == 3 ? 3 * players_ : players_;
      const int draws = street == street_ ? first_draw : all;
      const Row* const swaps = swaps_of(*tables_, street);
      Bytes index = block_[tables_->first_draw[street - 3]] + draws;
      for (int draw = draws - 1; draw >= 0; --draw) follow(swaps[draw], index = index - 1, 0);
    }
#pragma GCC unroll 3
    for (int i = 0; i < kCards; ++i) cards_[first_draw + i] = min(places[i] + 4, places[i] - 48);
  }

  Tables* tables_;
  LaneGroup block_;
  int players_;
  int street_;
  int count_ = 0;
  Bytes first_;
  U32 margins_[4]{U32{} + 64, U32{} + 64, U32{} + 64, U32{} + 64};
  Bytes cards_[3 * lanes::kSeats];  // each is a place in the deck, until it is followed back
};

/// Returns the tables to hand back.
RAZZ_INLINE Mask deal_third_street(Tables& tables, const Setup& setup, LaneGroup group, Mask due) {
  const int players = setup.players;
  const Draws draws(tables, group, players, 3, due, 0, 3 * players);
  for (int index = 0; index < 3; ++index) {
    for (int seat = 0; seat < players; ++seat) {
      group.set(tables.cards[index][seat], due, draws.card(index * players + seat));
    }
  }
  group.set(tables.dealt, due, 3 * players);
  group.set(tables.shared, due, 0);
  return draws.doubtful();
}

/// Returns the tables to hand back.
RAZZ_INLINE Mask deal_later_street(Tables& tables, const Setup& setup, LaneGroup group, Mask due,
                                   int street) {
  const int players = setup.players;
  const Bytes live = only(due, group[tables.live]);
  const Bytes dealt = group[tables.dealt];
  const Bytes count = count_bits(live);
  const bool may_run_short = street == 7 && players == lanes::kSeats;
  const Mask shared = Mask::all(may_run_short) & due & (dealt + count > 52 - setup.deck_reserve);
  group.set(tables.dealt, dealt + count);
  if (may_run_short) group.set(tables.shared, due, only(shared, 1));

  // A duplicate deal sets a card aside for each seat, if there are enough.
  const bool for_all = setup.duplicate && !may_run_short;
  const Bytes first = setup.duplicate ? Bytes((street - 1) * players) : dealt;
  const Bytes wanted = for_all ? Bytes(players) : pick(shared, 1, count);
  const Draws draws(tables, group, players, street, due, first, wanted);
  Bytes turn = 0;  // which draw is the next live seat's
  for (int seat = 0; seat < players; ++seat) {
    const Mask gets = has(live, bit(seat));
    Bytes card = draws.card(for_all ? seat : 0);
    for (int draw = 1; !for_all && draw <= seat && draw < draws.count(); ++draw) {
      card = pick(turn == draw, draws.card(draw), card);
    }
    group.set(tables.cards[street - 1][seat], due, pick(gets, card, lanes::kNoCard));
    turn = turn + only(gets & ~shared, 1);
  }
  // Past its four spare cards, a duplicate deal goes back for those that folded seats never got.
  return draws.doubtful() | (first + wanted > 52);
}

}  // namespace razz::detail::RAZZ_ISA
