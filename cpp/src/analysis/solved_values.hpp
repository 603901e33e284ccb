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

/// Where this street's betting between two players began, if both play by policies that are near
/// equilibrium, and it can be solved.
std::optional<Spot> spot_to_solve(const PublicState& state, const Lineup& lineup);

/// Gives the spot's players their reads, or else their `ranges`.
void set_ranges(Spot& spot, Seats live, const BySeat<Range>& ranges, const Reads& reads);

/// `Subgame::steps_to`, or none if the state's price is not the subgame's.
std::vector<PathStep> steps_at_same_price(const Subgame& subgame, const PublicState& state);

/// The values for each of the actor's `holdings`, or none for one that the rival's range rules out.
/// `ranges` come as of the spot, and the two players' leave as the solution's
/// betting has narrowed them, before any read. Nothing is changed or returned for betting that a
/// history allows and the solver's rules do not.
std::vector<std::optional<ActionValues>> solved_values(Spot spot, const PublicState& state,
                                                       std::span<const DownCards> holdings,
                                                       BySeat<Range>& ranges, const Reads& reads,
                                                       const std::function<void()>& watch,
                                                       const NeedsNoise& needs_noise = {});

}  // namespace razz::detail
