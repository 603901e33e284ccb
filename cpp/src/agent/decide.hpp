#pragma once

#include "agent/agent.hpp"

namespace razz::detail {

/// Any agent's legal action, from the view of the seat to act. It mixes by `random` if that is
/// given, else by the view's own if it has one, else by a new number.
Action decide(const Agent& agent, Snapshot view, std::optional<double> random);

}  // namespace razz::detail
