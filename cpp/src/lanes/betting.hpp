#pragma once

// `Betting`, while nobody is all-in. Every wager is then a full one, so whoever is to act after a
// wager owes chips, and may raise up to the cap.
#include "lanes/boards.hpp"
#include "lanes/players.hpp"

namespace razz::detail::RAZZ_ISA {

RAZZ_INLINE void begin_hand(Tables& tables, const Setup& setup, LaneGroup group, Mask due) {
  group.set(tables.live, due, (1 << setup.players) - 1);
  for (int seat = 0; seat < setup.players; ++seat) {
    group.set(tables.small_bets[seat], due, 0);
    group.set(tables.big_bets[seat], due, 0);
    group.set(tables.roll[seat], due, seat);
  }
}

/// The highest bet on this street that leaves every live player a chip.
RAZZ_INLINE Bytes affordable(const Tables& tables, const Setup& setup, LaneGroup group,
                             int street) {
  const bool big = street >= 5;
  const Bytes live = group[tables.live];
  Bytes least = 2 * lanes::kMostWagers;
  for (int seat = 0; seat < setup.players; ++seat) {
    const uint8_t* const limits = setup.limits[big ? 1 : 0][seat];
    const Bytes spent = group[tables.small_bets[seat]];
    Bytes most = pick(spent < 16, lookup(limits, spent & 15), lookup(limits + 16, spent & 15));
    if (big) most = most - group[tables.big_bets[seat]];
    least = min(least, pick(has(live, bit(seat)), most, 255));
  }
  return least;
}

RAZZ_INLINE void open_round(Tables& tables, const Setup& setup, LaneGroup group, Mask due,
                            int street) {
  constexpr int kUncapped = 2 * (lanes::kMostWagers + 1);
  const Bytes live = group[tables.live];
  const Bytes opener = street == 3 ? highest_up_card(tables, group, setup.players, live)
                                   : lowest_board(tables, setup, group, live, street);
  group.set(tables.actor, due, opener);
  group.set(tables.to_act, due, live);
  group.set(tables.bet, due, street == 3 ? 1 : 0);
  if (street == 3) group.set(tables.entered, due, opener);
  if (street == 3 && setup.has_external) group.set(tables.bring_in, due, opener);

  Bytes cap = setup.cap;
  if (setup.uncapped_heads_up) cap = pick(several(live & (live - 1)), cap, kUncapped);
  group.set(tables.cap, due, cap);
  const Bytes limit =
      setup.short_stacks ? affordable(tables, setup, group, street) : 2 * lanes::kMostWagers;
  group.set(tables.limit, due, limit | 1);
  for (int seat = 0; seat < setup.players; ++seat) {
    group.set(tables.bets[seat], due, 0);
    if (setup.has_external) group.set(tables.turns[seat], due, 1);
  }
}

RAZZ_INLINE Mask can_fold(const Tables& tables, const Setup& setup, LaneGroup group) {
  const Bytes bet = group[tables.bet];
  const Mask bring_in_is_due = (bet == 1) & (group[tables.to_act] == group[tables.live]);
  return ((bet != 0) | Mask::all(setup.free_fold)) & ~bring_in_is_due;
}

RAZZ_INLINE Mask can_raise(const Tables& tables, LaneGroup group) {
  return group[tables.bet] < group[tables.cap];
}

/// Takes each `actor`'s intent, or calls if that is illegal. Only a table with an actor has an
/// intent. Returns who is then to act at every table.
RAZZ_INLINE Bytes act(Tables& tables, const Setup& setup, LaneGroup group, Bytes actor,
                      Intents intents) {
  const int players = setup.players;
  const bool logs = setup.has_external;
  const Mask raises = intents.raises & can_raise(tables, group);
  const Mask folds = intents.folds & ~intents.raises & can_fold(tables, setup, group);
  const Bytes bet = pick(raises, (group[tables.bet] | 1) + 1, group[tables.bet]);
  const Bytes live = group[tables.live] - only(folds, actor);
  const Mask goes_on = several(live) & (bet <= group[tables.limit]);
  const Bytes to_act = only(goes_on, pick(raises, live, group[tables.to_act]) & ~actor);
  const Bytes onwards = to_act & (0 - actor);
  const Bytes next =
      pick(actor == 0, group[tables.actor], lowest_bit(pick(onwards == 0, to_act, onwards)));
  group.set(tables.bet, bet);
  group.set(tables.live, live);
  group.set(tables.to_act, to_act);
  group.set(tables.actor, next);

  const Bytes put_in = only(~folds, bet);
  for (int seat = 0; seat < players; ++seat) {
    const Mask acts = actor == bit(seat);
    group.set(tables.bets[seat], max(group[tables.bets[seat]], only(acts, put_in)));
    group.set(tables.roll[seat], group[tables.roll[seat]] + only(acts, lanes::kSeats));
    if (!logs) continue;
    const Bytes turns = group[tables.turns[seat]];
    group.set(tables.turns[seat], turns + only(acts, turns + only(raises, 1)));
  }
  return next;
}

/// Adds the street's bets to each seat's total, less what nobody matched.
RAZZ_INLINE void collect_bets(Tables& tables, const Setup& setup, LaneGroup group, Mask due,
                              int street) {
  const int players = setup.players;
  const Bytes live = group[tables.live];
  const Bytes last_one = only(~several(live), live);
  Bytes matched = 0;
  for (int seat = 0; seat < players; ++seat) {
    const Bytes bet = group[tables.bets[seat]];
    matched = max(matched, pick(last_one == bit(seat), 0, bet));
  }
  const Bytes opener = group[tables.entered];
  Bytes entered = 0;
  Row* const totals = street < 5 ? tables.small_bets : tables.big_bets;
  for (int seat = 0; seat < players; ++seat) {
    const Bytes bet = group[tables.bets[seat]];
    const Bytes own = bit(seat);
    if (street == 3) entered = entered | only(bet > only(opener == own, 1), own);
    group.set(totals[seat], group[totals[seat]] + only(due, min(bet, matched)));
    if (!setup.has_external) continue;
    group.set(tables.past_bets[street - 3][seat], due, bet);
    group.set(tables.past_turns[street - 3][seat], due, group[tables.turns[seat]]);
  }
  if (street == 3) group.set(tables.entered, due, entered);
  if (setup.has_external) group.set(tables.past_bet[street - 3], due, group[tables.bet]);
}

}  // namespace razz::detail::RAZZ_ISA
