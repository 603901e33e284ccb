#pragma once

// The cards of `Dealer` and `DuplicateDealer`, with no deck. Draw n of a Fisher-Yates shuffle takes
// the card at some place, and moves the card at place n there. So a draw's card is found by
// following its place back through the earlier draws.
#include "sim/lanes/streams.hpp"

namespace razz::detail::RAZZ_ISA {

/// Draws one street's cards, in order.
class Draws {
 public:
  RAZZ_INLINE Draws(Tables& tables, Block block, int players, int street, Mask due, Bytes first)
      : tables_(&tables),
        block_(block),
        players_(players),
        street_(street),
        due_(due),
        first_(first),
        deck_(tables.deck, block) {
    if (street > 3) deck_.skip(first);
    block.set(tables.first_draw[street - 3], due, first);
  }

  /// The next card, by `low_order`. It stays in the deck of a table that does not want it.
  RAZZ_INLINE Bytes next(Mask wanted) {
    const Bytes index = first_ + drawn_;
    Bytes place = index + below(52 - index);
    block_.set(swap(street_, drawn_), due_, pick(wanted, place, lanes::kNoCard));
    follow_back(place, street_, drawn_++, index);
    for (int street = street_ - 1; street >= 3; --street) {
      const int draws = street == 3 ? 3 * players_ : players_;
      follow_back(place, street, draws, block_[tables_->first_draw[street - 3]] + draws);
    }
    return min(place + 4, place - 48);
  }

  /// Returns the tables whose cards may be wrong.
  RAZZ_INLINE Mask finish() {
    for (; drawn_ < players_; ++drawn_) block_.set(swap(street_, drawn_), due_, lanes::kNoCard);
    U32 doubtful{};
#pragma GCC unroll 4
    for (const U32 margin : margins_) doubtful = doubtful >> 8 | ((margin - 1) & 0xFF00'0000);
    return Bytes::of(doubtful) != 0;
  }

 private:
  [[nodiscard]] RAZZ_INLINE Row& swap(int street, int draw) const {
    return swaps_of(*tables_, street)[draw];
  }

  RAZZ_INLINE void follow_back(Bytes& place, int street, int draws, Bytes index) const {
    const Row* const rows = &swap(street, 0);
    for (int draw = draws - 1; draw >= 0; --draw) {
      index = index - 1;
      place = pick(place == block_[rows[draw]], index, place);
    }
  }

  // `draw_below` from 24 of its 32 bits. Within 64 of a whole number, the other bits might carry,
  // or have it draw again: that is four draws in a million.
  RAZZ_INLINE Bytes below(Bytes bound) {
    U32 picks{};
#pragma GCC unroll 4
    for (size_t quarter = 0; quarter < 4; ++quarter) {
      const U32 bounds = U32(bound.raw) >> 8 * quarter & 0xFF;
      const U32 product = deck_.top_bits(drawn_, quarter) * bounds + 63;
      const U32 margin = product & 0x00FF'FFC0;
      margins_[quarter] = margin < margins_[quarter] ? margin : margins_[quarter];
      picks = picks >> 8 | (product & 0xFF00'0000);
    }
    return Bytes::of(picks);
  }

  Tables* tables_;
  Block block_;
  int players_;
  int street_;
  int drawn_ = 0;
  Mask due_;
  Bytes first_;
  Streams deck_;
  U32 margins_[4]{U32{} + 64, U32{} + 64, U32{} + 64, U32{} + 64};
};

/// Returns the tables to hand back.
RAZZ_INLINE Mask deal_third_street(Tables& tables, const Setup& setup, Block block, Mask due) {
  const int players = setup.players;
  Draws draws(tables, block, players, 3, due, 0);
  for (int index = 0; index < 3; ++index) {
    for (int seat = 0; seat < players; ++seat) {
      block.set(tables.cards[index][seat], due, draws.next(due));
    }
  }
  block.set(tables.dealt, due, 3 * players);
  block.set(tables.shared, due, 0);
  return draws.finish();
}

/// Returns the tables to hand back.
RAZZ_INLINE Mask deal_later_street(Tables& tables, const Setup& setup, Block block, Mask due,
                                   int street) {
  const int players = setup.players;
  const Bytes live = only(due, block[tables.live]);
  const Bytes dealt = block[tables.dealt];
  const Bytes count = count_bits(live);
  const bool may_run_short = street == 7 && players == lanes::kSeats;
  const Mask shared = Mask::all(may_run_short) & due & (dealt + count > 52 - setup.deck_reserve);
  block.set(tables.dealt, dealt + count);
  if (may_run_short) block.set(tables.shared, due, only(shared, 1));

  Row* const cards = tables.cards[street - 1];
  for (int seat = 0; seat < players; ++seat) block.set(cards[seat], due, lanes::kNoCard);
  const Bytes first = setup.duplicate ? Bytes((street - 1) * players) : dealt;
  Draws draws(tables, block, players, street, due, first);
  // A duplicate deal sets a card aside for each seat, if there are enough.
  const Bytes everyone = only(due, (1 << players) - 1);
  for (Bytes waiting = setup.duplicate && !may_run_short ? everyone : live; any(waiting != 0);) {
    const Bytes takers = pick(shared, waiting, lowest_bit(waiting));
    const Bytes card = draws.next(waiting != 0);
    for (int seat = 0; seat < players; ++seat) {
      block.set(cards[seat], has(takers & live, Block::seat_bit(seat)), card);
    }
    waiting = waiting - takers;
  }
  // Past its four spare cards, a duplicate deal goes back for those that folded seats never got.
  return draws.finish() | (~shared & (first + count > 52));
}

}  // namespace razz::detail::RAZZ_ISA
