#pragma once

// The parts of a group's key, as sim/groups.cpp has them.
#include "lanes/boards.hpp"

namespace razz::detail::RAZZ_ISA {

RAZZ_INLINE Bytes part_of_key(const Tables& tables, int players, LaneGroup group, int by,
                              int seat) {
  const auto rank = [&](int whose, int index) {
    return rank_of(group[tables.cards[index][whose]]);
  };
  const Bytes lower = min(rank(seat, 0), rank(seat, 1));
  const Bytes higher = max(rank(seat, 0), rank(seat, 1));
  const Bytes door = rank(seat, 2);
  switch (by) {
    case lanes::kByHole: {
      static constexpr uint8_t kPairs[16]{0, 0, 13, 25, 36, 46, 55, 63, 70, 76, 81, 85, 88, 90};
      return lookup(kPairs, lower) + higher - lower;
    }
    case lanes::kByDoor: return door;
    case lanes::kByLow:
      return pick((lower == higher) | (door == lower) | (door == higher), kNoRank,
                  max(higher, door));
    case lanes::kByPosition: {
      const Bytes first =
          count_bits(highest_up_card(tables, group, players, (1 << players) - 1) - 1);
      return seat - first + only(first > seat, players);
    }
    case lanes::kByLowerDoors: {
      Bytes found = 0;
      for (int other = 0; other < players; ++other) found = add_one(rank(other, 2) < door, found);
      return found;
    }
    default: {
      Outs outs(8);
      for (int index = 0; index < 3; ++index) outs.hold(rank(seat, index));
      for (int other = 0; other < players; ++other) outs.see(rank(other, 2));
      return outs.count();
    }
  }
}

inline void read_key(const Tables& tables, const Setup& setup, int by, int seat, Row& out) {
  for (LaneGroup group{0}; group.first < tables.count; group.first += kWidth)
    group.set(out, part_of_key(tables, setup.players, group, by, seat));
}

}  // namespace razz::detail::RAZZ_ISA
