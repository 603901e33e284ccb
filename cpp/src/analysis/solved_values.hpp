#pragma once

// Values each action by solving: the rest of the hand from sixth street, and before it one street.
#include <optional>

#include "analysis/action_values.hpp"
#include "analysis/opponent_models.hpp"
#include "subgame/subgame.hpp"

namespace razz::detail {

/// Is shown solved values with the least noise that any have. Unless it says no, a second solve
/// measures theirs, which takes longer than the first.
using NeedsNoise = std::function<bool(ActionValues)>;

/// Gives the spot's players their reads, or else their `ranges`.
void set_ranges(Spot& spot, Seats live, const BySeat<Range>& ranges, const Reads& reads);

/// `Subgame::steps_to`, or none if the state's price is not the subgame's.
std::vector<PathStep> steps_at_same_price(const Subgame& subgame, const PublicState& state);

/// A decision, and all that its solution depends on.
struct DecisionToSolve {
  const PublicState& state;
  const Hand& hand;
  const OpponentModels& models;
  const Reads& reads;
};

/// The values for each of the actor's `holdings`, or none for one that the rival's range rules out.
/// It sets `ranges`, with the two players' as the solution's betting has narrowed them, before any
/// read. Nothing is returned unless both play by policies that are near equilibrium, and the
/// solver's rules and the networks cover the spot.
std::vector<std::optional<ActionValues>> solved_values(const DecisionToSolve& decision,
                                                       std::span<const DownCards> holdings,
                                                       BySeat<Range>& ranges,
                                                       const NeedsNoise& needs_noise = {});

}  // namespace razz::detail
