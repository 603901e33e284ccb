#pragma once

// `Betting`, while nobody is all-in. Every wager is then a full one, so whoever is to act after a
// wager owes chips, and may raise up to the cap.
#include "sim/lanes/boards.hpp"
#include "sim/lanes/players.hpp"

namespace razz::detail::RAZZ_ISA {

RAZZ_INLINE void begin_hand(Tables& tables, const Setup& setup, Block block, Mask due) {
  block.set(tables.live, due, (1 << setup.players) - 1);
  for (int seat = 0; seat < setup.players; ++seat) {
    block.set(tables.small_bets[seat], due, 0);
    block.set(tables.big_bets[seat], due, 0);
    block.set(tables.roll[seat], due, seat);
  }
}

/// The highest bet on this street that leaves every live player a chip.
RAZZ_INLINE Bytes affordable(const Tables& tables, const Setup& setup, Block block, int street) {
  const bool big = street >= 5;
  const Bytes live = block[tables.live];
  Bytes least = 2 * lanes::kMostWagers;
  for (int seat = 0; seat < setup.players; ++seat) {
    const uint8_t* const limits = setup.limits[big ? 1 : 0][seat];
    const Bytes spent = block[tables.small_bets[seat]];
    Bytes most = pick(spent < 16, lookup(limits, spent & 15), lookup(limits + 16, spent & 15));
    if (big) most = most - block[tables.big_bets[seat]];
    least = min(least, pick(has(live, bit(seat)), most, 255));
  }
  return least;
}

RAZZ_INLINE void open_round(Tables& tables, const Setup& setup, Block block, Mask due, int street) {
  constexpr int kUncapped = 2 * (lanes::kMostWagers + 1);
  const Bytes live = block[tables.live];
  const Bytes opener = street == 3 ? highest_up_card(tables, block, setup.players, live)
                                   : lowest_board(tables, setup, block, live, street);
  block.set(tables.actor, due, opener);
  block.set(tables.to_act, due, live);
  block.set(tables.bet, due, street == 3 ? 1 : 0);
  if (street == 3) block.set(tables.entered, due, opener);

  Bytes cap = setup.cap;
  if (setup.uncapped_heads_up) cap = pick(several(live & (live - 1)), cap, kUncapped);
  block.set(tables.cap, due, cap);
  const Bytes limit =
      setup.short_stacks ? affordable(tables, setup, block, street) : 2 * lanes::kMostWagers;
  block.set(tables.limit, due, limit | 1);
  for (int seat = 0; seat < setup.players; ++seat) {
    block.set(tables.bets[seat], due, 0);
    if (setup.has_guests) block.set(tables.turns[seat], due, 1);
  }
}

RAZZ_INLINE Mask can_fold(const Tables& tables, const Setup& setup, Block block) {
  const Bytes bet = block[tables.bet];
  const Mask bring_in_is_due = (bet == 1) & (block[tables.to_act] == block[tables.live]);
  return ((bet != 0) | Mask::all(setup.free_fold)) & ~bring_in_is_due;
}

RAZZ_INLINE Mask can_raise(const Tables& tables, Block block) {
  return block[tables.bet] < block[tables.cap];
}

/// Takes each `actor`'s wish, or calls if that is illegal. Only a table with an actor has a wish.
/// Returns who is then to act at every table.
RAZZ_INLINE Bytes act(Tables& tables, const Setup& setup, Block block, Bytes actor, Wishes wishes) {
  const int players = setup.players;
  const bool logs = setup.has_guests;
  const Mask raises = wishes.raises & can_raise(tables, block);
  const Mask folds = wishes.folds & ~wishes.raises & can_fold(tables, setup, block);
  const Bytes bet = pick(raises, (block[tables.bet] | 1) + 1, block[tables.bet]);
  const Bytes live = block[tables.live] - only(folds, actor);
  const Mask goes_on = several(live) & (bet <= block[tables.limit]);
  const Bytes to_act = only(goes_on, pick(raises, live, block[tables.to_act]) & ~actor);
  const Bytes onwards = to_act & (0 - actor);
  const Bytes next =
      pick(actor == 0, block[tables.actor], lowest_bit(pick(onwards == 0, to_act, onwards)));
  block.set(tables.bet, bet);
  block.set(tables.live, live);
  block.set(tables.to_act, to_act);
  block.set(tables.actor, next);

  const Bytes put_in = only(~folds, bet);
  for (int seat = 0; seat < players; ++seat) {
    const Mask acts = actor == bit(seat);
    block.set(tables.bets[seat], max(block[tables.bets[seat]], only(acts, put_in)));
    block.set(tables.roll[seat], block[tables.roll[seat]] + only(acts, lanes::kSeats));
    if (!logs) continue;
    const Bytes turns = block[tables.turns[seat]];
    block.set(tables.turns[seat], turns + only(acts, turns + only(raises, 1)));
  }
  return next;
}

/// Adds the street's bets to each seat's total, less what nobody matched.
RAZZ_INLINE void collect_bets(Tables& tables, const Setup& setup, Block block, Mask due,
                              int street) {
  const int players = setup.players;
  const Bytes live = block[tables.live];
  const Bytes last_one = only(~several(live), live);
  Bytes matched = 0;
  for (int seat = 0; seat < players; ++seat) {
    const Bytes bet = block[tables.bets[seat]];
    matched = max(matched, pick(last_one == bit(seat), 0, bet));
  }
  const Bytes opener = block[tables.entered];
  Bytes entered = 0;
  Row* const totals = street < 5 ? tables.small_bets : tables.big_bets;
  for (int seat = 0; seat < players; ++seat) {
    const Bytes bet = block[tables.bets[seat]];
    const Bytes own = bit(seat);
    if (street == 3) entered = entered | only(bet > only(opener == own, 1), own);
    block.set(totals[seat], block[totals[seat]] + only(due, min(bet, matched)));
    if (!setup.has_guests) continue;
    block.set(tables.past_bets[street - 3][seat], due, bet);
    block.set(tables.past_turns[street - 3][seat], due, block[tables.turns[seat]]);
  }
  if (street == 3) block.set(tables.entered, due, entered);
}

}  // namespace razz::detail::RAZZ_ISA
