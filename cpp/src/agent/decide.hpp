#pragma once

#include "agent/agent.hpp"

namespace razz::detail {

/// Any agent's legal action, from the view of the seat to act. It mixes by `random` if that is
/// given, else by the view's own if it has one, else by a new number.
Action decide(const Agent& agent, Snapshot view, std::optional<double> random);

/// What a strategy or a built-in player would do at each of these decisions, which must still be
/// waiting. `watch` is called now and then, and may throw to stop the work.
void decide(const Agent& agent, const Columns& columns, Action* actions,
            const std::function<void()>& watch);

}  // namespace razz::detail
