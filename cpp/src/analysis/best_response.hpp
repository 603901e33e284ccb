#pragma once

// The exact response to a player, from one street of one heads-up hand.
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "razz/detail/game/state.hpp"
#include "subgame/spot.hpp"

namespace razz::detail {

/// A hand as the rail sees it: every down card is unseen.
struct Railed {
  State state;
  std::vector<Decision> decisions;
};

/// Fills in how the actor would play some rows of their grid.
using ReadPlayer =
    std::function<void(const Railed&, std::span<const std::uint16_t>, std::span<ActionProbs>)>;

/// What the two seats' exact responses win between them, less what they have yet to put in. The
/// hand is at the start of a street, with these ranges.
double responses_to(const ReadPlayer& read, Railed hand, const Both<HoleWeights>& ranges);

}  // namespace razz::detail
