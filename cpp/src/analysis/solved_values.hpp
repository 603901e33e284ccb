#pragma once

// Values each action by solving the rest of the hand.
#include <optional>

#include "analysis/action_values.hpp"
#include "analysis/opponent_models.hpp"

namespace razz::detail {

/// Is shown solved values with the least noise that any have. Unless it says no, a second solve
/// measures theirs, which takes longer than the first.
using NeedsNoise = std::function<bool(ActionValues)>;

/// Whether sixth or seventh street began heads-up, between two policies that are near equilibrium.
bool can_be_solved(const PublicState& state, const Lineup& lineup);

/// The values for each of the actor's `holdings`, or none for one that the rival's range rules out.
/// `ranges` come as of the start of the street, and the two players' leave as the solution's
/// betting has narrowed them, before any read. Nothing is changed or returned for betting that a
/// history allows and the solver's rules do not.
std::vector<std::optional<ActionValues>> solved_values(const PublicState& state,
                                                       std::span<const DownCards> holdings,
                                                       BySeat<Range>& ranges, const Reads& reads,
                                                       const std::function<void()>& watch,
                                                       const NeedsNoise& needs_noise = {});

}  // namespace razz::detail
