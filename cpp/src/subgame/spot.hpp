#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "cfr/game.hpp"
#include "razz/solve.hpp"

namespace razz::detail {

/// Two players at the start of a street's betting, checked.
struct Spot {
  struct Player {
    Holding board;            // its up-cards, which may have kNoSuit set
    HoleWeights weights{};    // 0 for hole cards that are gone
    std::optional<int> last;  // the rank of a seventh card that is known
  };

  int street = 0;
  Both<Player> players;
  ByRank deck{};  // all but the up-cards and the dead ones
  Chips pot = 0;
  Both<Chips> stacks{};
  Rules rules;
};

Spot spot_of(std::span<const std::string> hands, const SolveOptions& options);

/// Who opens with these up-cards. Where a tie would go by a suit that is not known, the first hand.
int opener_of(const Both<Holding>& boards, const Rules& rules);

}  // namespace razz::detail
