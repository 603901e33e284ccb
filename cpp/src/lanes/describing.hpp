#pragma once

// The facts of decisions, for a policy that takes rows.
#include "lanes/lane_group.hpp"
#include "policy/decision_rows.hpp"
#include "system/simd_words.hpp"

namespace razz::detail::RAZZ_ISA {

/// What a street's matched bets come to, over all the seats.
struct Matched {
  Bytes bets = 0;
  Bytes bring_ins = 0;

  RAZZ_INLINE void add(Bytes amount) {
    bets = bets + (amount >> 1);
    bring_ins = bring_ins + (amount & 1);
  }
};

/// As `DecisionFacts::pot`. Doubles hold these numbers exactly, and never round a quotient of them
/// up to the next whole one.
RAZZ_INLINE Bytes pot_in_quarters(const Setup& setup, Mask is_big, Matched small, Bytes big) {
  using Doubles = double __attribute__((vector_size(kWidth)));
  const Bytes by_small =
      min(lookup(setup.dead_quarters, small.bring_ins) + (min(small.bets, 32) << 2), 127);
  if (!any(is_big)) return by_small;
  // A number below 2^52 that is added to this is in the low bits of the sum.
  constexpr double kShift = 0x1p52;
  const auto as_doubles = [](Bytes bytes, size_t byte) __attribute__((always_inline)) {
    return reinterpret_cast<Doubles>(widen<U64>(bytes, byte) | 0x4330'0000'0000'0000) - kShift;
  };
  U64 quarters{};
#pragma GCC unroll 8
  for (size_t byte = 0; byte < 8; ++byte) {
    const Doubles chips =
        static_cast<double>(setup.ante * setup.players) +
        as_doubles(small.bring_ins, byte) * static_cast<double>(setup.chips[0][1]) +
        as_doubles(small.bets, byte) * static_cast<double>(setup.chips[0][2]);
    const Doubles exact = 4 * chips / static_cast<double>(setup.chips[1][2]);
    const Doubles capped = exact < 127 ? exact : Doubles{} + 127;
    const Doubles nearest = capped + kShift;
    const U64 whole =
        reinterpret_cast<U64>(nearest) + reinterpret_cast<U64>(nearest - kShift > capped);
    quarters |= (whole & 255) << 8 * byte;
  }
  return pick(is_big, min(Bytes::of(quarters) + (min(big, 32) << 2), 127), by_small);
}

/// Writes the facts that no row of the tables holds, each in its table's place.
RAZZ_INLINE void write_facts(const Tables& tables, const Setup& setup, LaneGroup group, Bytes actor,
                             DecisionRows& out) {
  const int players = setup.players;
  const Bytes street = only(actor != 0, group[tables.street]);
  group.set(out.down[0], group.of(actor, tables.cards[0], players));
  group.set(out.down[1], group.of(actor, tables.cards[1], players));
  if (any(street == 7)) group.set(out.down[2], group.of(actor, tables.cards[6], players));

  // With nobody all-in, a seat that is not level with the actor is one turn ahead.
  Bytes own_turns = group.of(actor, tables.turns, players);
  own_turns = own_turns | own_turns >> 1;
  own_turns = own_turns | own_turns >> 2;
  own_turns = own_turns | own_turns >> 4;
  Bytes acted = 0;
  Bytes ahead = 0;
  Bytes leaders = 0;
  for (int seat = 0; seat < players; ++seat) {
    const Bytes turns = group[tables.turns[seat]];
    acted = acted | only(turns != 1, bit(seat));
    ahead = ahead | only(share(turns, ~own_turns), bit(seat));
    leaders = leaders | only(has(turns, 1), bit(seat));
  }
  group.set(out.acted, acted);
  group.set(out.ahead, ahead);
  group.set(out.leaders, leaders & acted);
  group.set(out.bring_in, only((street > 3) | (acted != 0), group[tables.bring_in]));

  Bytes led = 0;
  for (int past = 0; past < lanes::kStreets && any(street > past + 2); ++past) {
    const Mask is_over = street > past + 3;
    Bytes bet = group[tables.bet];
    if (any(is_over)) {
      bet = pick(is_over, group[tables.past_bet[past]], bet);
      led = led | only(has(group.of(actor, tables.past_turns[past], players), 1), bit(past));
    }
    group.set(out.raises[past], bet >> 1);
  }
  group.set(out.led, led);

  // A strategy may take even a heads-up table for a ring, if it knows no other.
  const Mask is_big = street > 4;
  Matched small;
  Matched big;
  for (int seat = 0; seat < players; ++seat) {
    const Bytes bet = group[tables.bets[seat]];
    small.add(group[tables.small_bets[seat]] + only(~is_big, bet));
    big.add(group[tables.big_bets[seat]] + bet);
  }
  group.set(out.pot, pot_in_quarters(setup, is_big, small, big.bets));
}

inline bool describe_decisions(Tables& tables, const Setup& setup, uint8_t seats,
                               DecisionRows& out) {
  bool found = false;
  for (LaneGroup group{0}; group.first < tables.count; group.first += kWidth) {
    const Bytes actor = group[tables.actor] & seats;
    group.set(tables.asked, only(actor != 0, 1));
    if (!any(actor != 0)) continue;
    write_facts(tables, setup, group, actor, out);
    group.set(tables.next_roll, group.of(actor, tables.roll, setup.players));
    found = true;
  }
  return found;
}

}  // namespace razz::detail::RAZZ_ISA
