#pragma once

// Values each action by solving the rest of the hand.
#include <optional>

#include "analysis/action_values.hpp"
#include "analysis/opponent_models.hpp"

namespace razz::detail {

/// Whether sixth or seventh street began heads-up, between two policies that are near equilibrium.
bool can_be_solved(const PublicState& state, const Lineup& lineup);

/// The values for each of the actor's `holdings`, or none for one that the rival's range rules out.
/// `ranges` come as of the start of the street, and the two players' leave as the solution's
/// betting has narrowed them, before any read. Nothing is changed or returned for betting that a
/// history allows and the solver's rules do not.
std::vector<std::optional<ActionValues>> solved_values(const PublicState& state,
                                                       std::span<const DownCards> holdings,
                                                       BySeat<Range>& ranges, const Reads& reads,
                                                       const std::function<void()>& watch);

}  // namespace razz::detail
