#pragma once

#include <cstdint>
#include <vector>

#include "razz/rules.hpp"

namespace razz {

/// What a simulation can sort its hands by: all that player 0 sees before any action. Ranks are
/// from 1 for the ace to 13 for the king.
enum class GroupBy : std::uint8_t {
  hole,         // the place of its two hole cards among the kHoles
  door,         // a rank
  low,          // the highest rank of its three cards, or 14 if they pair
  position,     // 0 for the bring-in, and then in order of acting
  lower_doors,  // how many opponents show a lower rank
  outs          // the unseen cards that would give it a new rank up to the eight
};

/// Player 0's part in the hands that have one key.
struct Group {
  std::vector<int> key;  // a number for each GroupBy
  std::int64_t hands = 0;
  Chips net = 0;
  double big_bets_per_100 = 0;
  double ci95 = 0;
  std::int64_t entered = 0;
  std::int64_t reached_showdown = 0;
  std::int64_t won = 0;

  friend bool operator==(const Group&, const Group&) = default;
};

}  // namespace razz
