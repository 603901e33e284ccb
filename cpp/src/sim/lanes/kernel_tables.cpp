// The steps of a hand, each over all the tables. Compiled once for each instruction set.
#include "sim/lanes/betting.hpp"
#include "sim/lanes/dealing.hpp"
#include "sim/lanes/packing.hpp"
#include "sim/lanes/paying.hpp"

namespace razz::detail::RAZZ_ISA {
namespace {

using namespace lanes;

RAZZ_INLINE void deal(Tables& tables, const Setup& setup, int street) {
  tables.last_street = tables.last_street < street ? street : tables.last_street;
  for (Block block{0}; block.first < tables.count; block.first += kWidth) {
    const Mask due = (block[tables.phase] == kDealing) & (block[tables.street] == street);
    if (!any(due)) continue;
    if (street == 3) begin_hand(tables, setup, block, due);
    const Mask doubtful =
        due & (street == 3 ? deal_third_street(tables, setup, block, due)
                           : deal_later_street(tables, setup, block, due, street));
    open_round(tables, setup, block, due, street);
    if ((setup.tight | setup.loose) != 0) read_cards(tables, setup, block, due, street);
    block.set(tables.phase, due, pick(doubtful, kHandedBack, kBetting));
    block.set(tables.actor, doubtful, 0);
  }
}

void answer(Tables& tables, const Setup& setup) {
  for (Block block{0}; block.first < tables.count; block.first += kWidth) {
    const Bytes action = block[tables.answer];
    if (!any(action != kNoAnswer)) continue;
    act(tables, setup, block, only(action != kNoAnswer, block[tables.actor]),
        {action == 0, action == 2});
    block.set(tables.answer, kNoAnswer);
  }
}

// The blocks take turns, so that one's dice are mixed while another waits for its own.
RAZZ_INLINE void bet(Tables& tables, const Setup& setup) {
  uint16_t waiting[kTables / kWidth + 1];
  size_t count = 0;
  for (Block block{0}; block.first < tables.count; block.first += kWidth) {
    waiting[count] = static_cast<uint16_t>(block.first);
    count += any(share(block[tables.actor], setup.built_in)) ? 1 : 0;
  }
  while (count > 0) {
    const size_t before = count;
    count = 0;
    for (size_t i = 0; i < before; ++i) {
      const Block block{waiting[count] = waiting[i]};
      const Bytes actor = block[tables.actor] & setup.built_in;
      const Bytes next = act(tables, setup, block, actor, wishes_of(tables, setup, block, actor));
      count += any(share(next, setup.built_in)) ? 1 : 0;
    }
  }
  for (Block block{0}; setup.has_guests && block.first < tables.count; block.first += kWidth) {
    block.set(tables.legal,
              only(can_fold(tables, setup, block), 1) | 2 | only(can_raise(tables, block), 4));
  }
}

void describe(Tables& tables, const Setup& setup) {
  for (Block block{0}; block.first < tables.count; block.first += kWidth) {
    if (!any(block[tables.actor] != 0)) continue;
    for (int street = 3; street <= 7; ++street) {
      const Mask now = block[tables.street] == street;
      const Mask to_come = block[tables.street] < street;
      if (!any(now | to_come)) continue;
      for (int seat = 0; seat < setup.players; ++seat) {
        block.set(tables.past_bets[street - 3][seat], now | to_come,
                  only(now, block[tables.bets[seat]]));
        block.set(tables.past_turns[street - 3][seat], now | to_come,
                  pick(now, block[tables.turns[seat]], 1));
        block.set(tables.cards[street - 1][seat], to_come, kNoCard);
      }
    }
  }
}

RAZZ_INLINE void count_hands(Tables& tables, int players, Block block, Mask over, Bytes winner) {
  const Bytes live = only(over, block[tables.live]);
  const Bytes shown = only(several(live), live);
  const Bytes entered = only(over, block[tables.entered]);
  Counts& counts = tables.counts;
  Bytes actions = 0;
  for (int seat = 0; seat < players; ++seat) {
    const Bytes own = bit(seat);
    actions = actions + (block[tables.roll[seat]] >> 3);
    counts.entered[seat] += count(has(entered, own));
    counts.reached_showdown[seat] += count(has(shown, own));
    counts.won[seat] += count(over & (winner == own));
  }
  counts.actions += total_of(sums_of(only(over, actions)));
  counts.showdowns += count(shown != 0);
  block.set(tables.winner, over, count_bits(winner - 1));
}

RAZZ_INLINE void end_round(Tables& tables, const Setup& setup, int street) {
  for (Block block{0}; block.first < tables.count; block.first += kWidth) {
    const Mask due = (block[tables.phase] == kBetting) & (block[tables.actor] == 0) &
                     (block[tables.street] == street);
    if (!any(due)) continue;
    Bytes winners = block[tables.live];
    Mask handed_back = block[tables.bet] > block[tables.limit];
    if (street == 7) {
      winners = best_lows(tables, block, setup.players, winners);
      handed_back = handed_back | several(winners);
    }
    const Mask played = due & ~handed_back;
    const Mask goes_on = played & several(winners);
    collect_bets(tables, setup, block, played, street);
    count_hands(tables, setup.players, block, played & ~goes_on, winners);
    block.set(tables.phase, due, pick(handed_back, kHandedBack, pick(goes_on, kDealing, kOver)));
    block.set(tables.street, goes_on, street + 1);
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

extern const Kernel kLanes{kWidth,          seed,      take<deal>, answer, take<bet>,
                           take<end_round>, take<pay>, describe,   find,   pack};

}  // namespace razz::detail::RAZZ_ISA
