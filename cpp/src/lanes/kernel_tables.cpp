// The steps of a hand, each over all the tables. Compiled once for each instruction set.
#include "lanes/betting.hpp"
#include "lanes/dealing.hpp"
#include "lanes/describing.hpp"
#include "lanes/grouping.hpp"
#include "lanes/packing.hpp"
#include "lanes/paying.hpp"

namespace razz::detail::RAZZ_ISA {
namespace {

using namespace lanes;

RAZZ_INLINE void deal(Tables& tables, const Setup& setup, int street) {
  tables.last_street = tables.last_street < street ? street : tables.last_street;
  for (LaneGroup group{0}; group.first < tables.count; group.first += kWidth) {
    const Mask due = (group[tables.phase] == kDealing) & (group[tables.street] == street);
    if (!any(due)) continue;
    if (street == 3) begin_hand(tables, setup, group, due);
    const Mask doubtful =
        due & (street == 3 ? deal_third_street(tables, setup, group, due)
                           : deal_later_street(tables, setup, group, due, street));
    open_round(tables, setup, group, due, street);
    if ((setup.tight | setup.loose) != 0) read_cards(tables, setup, group, due, street);
    group.set(tables.phase, due, pick(doubtful, kHandedBack, kBetting));
    group.set(tables.actor, doubtful, 0);
  }
}

void answer(Tables& tables, const Setup& setup) {
  for (LaneGroup group{0}; group.first < tables.count; group.first += kWidth) {
    const Bytes action = group[tables.answer];
    if (!any(action != kNoAnswer)) continue;
    act(tables, setup, group, only(action != kNoAnswer, group[tables.actor]),
        {action == 0, action == 2});
    group.set(tables.answer, kNoAnswer);
  }
}

// The groups take turns, so that one's rolls are made while another waits for its own.
RAZZ_INLINE void bet(Tables& tables, const Setup& setup) {
  uint16_t waiting[kTables / kWidth + 1];
  size_t count = 0;
  for (LaneGroup group{0}; group.first < tables.count; group.first += kWidth) {
    waiting[count] = static_cast<uint16_t>(group.first);
    count += any(share(group[tables.actor], setup.built_in)) ? 1 : 0;
  }
  while (count > 0) {
    const size_t before = count;
    count = 0;
    for (size_t i = 0; i < before; ++i) {
      const LaneGroup group{waiting[count] = waiting[i]};
      const Bytes actor = group[tables.actor] & setup.built_in;
      const Bytes next = act(tables, setup, group, actor, wishes_of(tables, setup, group, actor));
      count += any(share(next, setup.built_in)) ? 1 : 0;
    }
  }
  for (LaneGroup group{0}; setup.has_external && group.first < tables.count;
       group.first += kWidth) {
    group.set(tables.legal,
              only(can_fold(tables, setup, group), 1) | 2 | only(can_raise(tables, group), 4));
  }
}

void describe(Tables& tables, const Setup& setup) {
  for (LaneGroup group{0}; group.first < tables.count; group.first += kWidth) {
    if (!any(group[tables.actor] != 0)) continue;
    for (int street = 3; street <= 7; ++street) {
      const Mask now = group[tables.street] == street;
      const Mask to_come = group[tables.street] < street;
      if (!any(now | to_come)) continue;
      for (int seat = 0; seat < setup.players; ++seat) {
        group.set(tables.past_bets[street - 3][seat], now | to_come,
                  only(now, group[tables.bets[seat]]));
        group.set(tables.past_turns[street - 3][seat], now | to_come,
                  pick(now, group[tables.turns[seat]], 1));
        group.set(tables.cards[street - 1][seat], to_come, kNoCard);
      }
    }
  }
}

RAZZ_INLINE void count_hands(Tables& tables, int players, LaneGroup group, Mask over,
                             Bytes winner) {
  const Bytes live = only(over, group[tables.live]);
  const Bytes shown = only(several(live), live);
  const Bytes entered = only(over, group[tables.entered]);
  Counts& counts = tables.counts;
  Bytes actions = 0;
  for (int seat = 0; seat < players; ++seat) {
    const Bytes own = bit(seat);
    actions = actions + (group[tables.roll[seat]] >> 3);
    counts.entered[seat] += count(has(entered, own));
    counts.reached_showdown[seat] += count(has(shown, own));
    counts.won[seat] += count(over & (winner == own));
  }
  counts.actions += total_of(sums_of(only(over, actions)));
  counts.showdowns += count(shown != 0);
  group.set(tables.winner, over, count_bits(winner - 1));
}

RAZZ_INLINE void end_round(Tables& tables, const Setup& setup, int street) {
  for (LaneGroup group{0}; group.first < tables.count; group.first += kWidth) {
    const Mask due = (group[tables.phase] == kBetting) & (group[tables.actor] == 0) &
                     (group[tables.street] == street);
    if (!any(due)) continue;
    Bytes winners = group[tables.live];
    Mask handed_back = group[tables.bet] > group[tables.limit];
    if (street == 7) {
      winners = best_lows(tables, group, setup.players, winners);
      handed_back = handed_back | several(winners);
    }
    const Mask played = due & ~handed_back;
    const Mask goes_on = played & several(winners);
    collect_bets(tables, setup, group, played, street);
    count_hands(tables, setup.players, group, played & ~goes_on, winners);
    group.set(tables.phase, due, pick(handed_back, kHandedBack, pick(goes_on, kDealing, kOver)));
    group.set(tables.street, goes_on, street + 1);
  }
}

// The compiler can keep a copy of the set-up in registers, and unroll a heads-up table's loops.
template <auto kStep, class... Street>
void take(Tables& tables, const Setup& setup, Street... street) {
  if (((street < 3 || street > 7) || ...)) __builtin_unreachable();
  Setup copy = setup;
  if (copy.players == 2) {
    copy.players = 2;
    kStep(tables, copy, street...);
  } else {
    kStep(tables, copy, street...);
  }
}

}  // namespace

extern const Kernel kLanes{
    kWidth,    seed,     take<deal>,         answer,   take<bet>, take<end_round>,
    take<pay>, describe, describe_decisions, read_key, find,      pack,
    pack_wide};

}  // namespace razz::detail::RAZZ_ISA
