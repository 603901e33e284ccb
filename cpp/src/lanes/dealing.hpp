#pragma once

// The cards of each dealer in dealers.hpp, with no deck. Draw n of a Fisher-Yates shuffle takes
// the card at some place, and moves the card at place n there. So a draw's card is found by
// following its place back through the earlier draws. Any fixed cards count as the first draws.
#include "lanes/streams.hpp"

namespace razz::detail::RAZZ_ISA {

/// From a card's id, which is its place in a new deck.
RAZZ_INLINE Bytes low_order_of(Bytes id) { return min(id + 4, id - 48); }

/// How many of third street's cards are drawn, and not fixed.
RAZZ_INLINE int first_draws(const Setup& setup) { return 3 * setup.players - setup.first_slots[3]; }

/// Draws one street's cards.
class Draws {
 public:
  /// Each table that is `due` draws `wanted` cards, after the `first` that it has drawn already.
  // NOLINTNEXTLINE(*-member-init): its loop sets what is used
  RAZZ_INLINE Draws(Tables& tables, const Setup& setup, LaneGroup group, int street, Mask due,
                    Bytes first, Bytes wanted)
      : tables_(&tables),
        block_(group),
        players_(setup.players),
        fixed_(setup.fixed_count),
        first_draws_(first_draws(setup)),
        street_(street),
        first_(first) {
    Streams deck(tables.deck, group);
    if (street > 3) deck.skip(first - fixed_);
    group.set(tables.first_draw[street - 3], due, first);
    Row* const swaps = swaps_of(tables, street);
    for (Bytes index = first; any(wanted > count_); index = index + 1, ++count_) {
      cards_[count_] = index + below(52 - index, deck);
      group.set(swaps[count_], due, pick(wanted > count_, cards_[count_], lanes::kNoCard));
    }
    for (int draw = players_ - 1; draw >= 0 && draw >= count_; --draw) {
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
      const int all = street == 3 ? first_draws_ : players_;
      const int draws = street == street_ ? first_draw : all;
      const Row* const swaps = swaps_of(*tables_, street);
      Bytes index = block_[tables_->first_draw[street - 3]] + draws;
      for (int draw = draws - 1; draw >= 0; --draw) follow(swaps[draw], index = index - 1, 0);
    }
    for (int slot = fixed_ - 1; slot >= 0; --slot) follow(tables_->fixed_swaps[slot], slot, 0);
#pragma GCC unroll 3
    for (int i = 0; i < kCards; ++i) cards_[first_draw + i] = low_order_of(places[i]);
  }

  Tables* tables_;
  LaneGroup block_;
  int players_;
  int fixed_;
  int first_draws_;
  int street_;
  int count_ = 0;
  Bytes first_;
  U32 margins_[4]{U32{} + 64, U32{} + 64, U32{} + 64, U32{} + 64};
  Bytes cards_[3 * lanes::kSeats + 1];  // each is a place in the deck, until it is followed back
};

/// Finds where each fixed card is in the deck, once the earlier ones have been taken out.
RAZZ_INLINE void take_fixed_cards(Tables& tables, const Setup& setup, LaneGroup group) {
  for (int slot = 0; slot < setup.fixed_count; ++slot) {
    Bytes place = group[tables.fixed[slot]];
    for (int before = 0; before < slot; ++before)
      place = pick(place == before, group[tables.fixed_swaps[before]], place);
    group.set(tables.fixed_swaps[slot], place);
  }
  group.set(tables.drawn, setup.fixed_count + first_draws(setup));
}

/// Returns the tables to hand back.
RAZZ_INLINE Mask deal_third_street(Tables& tables, const Setup& setup, LaneGroup group, Mask due) {
  const int players = setup.players;
  if (setup.fixed_count > 0) take_fixed_cards(tables, setup, group);
  const Draws draws(tables, setup, group, 3, due, setup.fixed_count, first_draws(setup));
  for (int index = 0, slot = 0, draw = 0; index < 3; ++index) {
    for (int seat = 0; seat < players; ++seat) {
      const bool is_fixed = (setup.fixed_seats[index] >> seat & 1) != 0;
      group.set(tables.cards[index][seat], due,
                is_fixed ? low_order_of(group[tables.fixed[slot++]]) : draws.card(draw++));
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
  const int fixed_seats = setup.fixed_seats[street - 1];
  const Bytes drawn = setup.fixed_count > 0 ? group[tables.drawn] : dealt;
  const Bytes first = setup.duplicate ? Bytes((street - 1) * players) : drawn;
  const Bytes free = fixed_seats == 0 ? count : count_bits(live & ~Bytes(fixed_seats));
  const Bytes wanted = for_all ? Bytes(players) : pick(shared, 1, free);
  // Past its spare cards, a deal goes back for those that folded seats never got.
  const Mask runs_out = first + wanted > 52;
  if (setup.fixed_count > 0) group.set(tables.drawn, drawn + wanted);
  const Draws draws(tables, setup, group, street, due, first, wanted);
  Bytes turn = 0;  // which draw is the next live seat's
  for (int seat = 0, slot = setup.first_slots[street - 1]; seat < players; ++seat) {
    const Mask gets = has(live, bit(seat));
    if ((fixed_seats >> seat & 1) != 0) {
      const Bytes own = low_order_of(group[tables.fixed[slot++]]);
      group.set(tables.cards[street - 1][seat], due, pick(gets, own, lanes::kNoCard));
      continue;
    }
    Bytes card = draws.card(for_all ? seat : 0);
    for (int draw = 1; !for_all && draw <= seat && draw < draws.count(); ++draw) {
      card = pick(turn == draw, draws.card(draw), card);
    }
    group.set(tables.cards[street - 1][seat], due, pick(gets, card, lanes::kNoCard));
    turn = turn + only(gets & ~shared, 1);
  }
  return draws.doubtful() | runs_out;
}

}  // namespace razz::detail::RAZZ_ISA
