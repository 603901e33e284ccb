#pragma once

// What a value network is told of the betting to come, and the games that the built-in ones cover.
#include <array>
#include <string>

#include "razz/rules.hpp"

namespace razz::detail::value {

inline constexpr std::size_t kChipInputs = 13;
/// In big bets. A network cannot tell deeper stacks apart.
inline constexpr int kDeepStack = 10;

struct ChipInputs {
  /// `stack` is the lesser of the two, and `opens` the chance that the player opens the next round.
  ChipInputs(const Rules& rules, Chips pot, Chips stack, double opens);

  std::array<float, kChipInputs> numbers{};
  /// What 1 from the network is worth, in chips. It is 0 once a player is all-in.
  double unit;
};

// The built-in networks were trained up to these.
inline constexpr int kMostDeadCards = 18;
inline constexpr int kLowestCap = 3;
inline constexpr int kMostRakeBps = 1000;

/// Why they cannot value the end of `street` with this pot, as a clause; or nothing if they can.
std::string gap_in_coverage(const Rules& rules, int street, Chips pot, int dead_cards);

}  // namespace razz::detail::value
