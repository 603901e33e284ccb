#pragma once

#include <functional>

#include "agent/episode.hpp"
#include "policy/policy.hpp"

namespace razz::detail {

/// What the two seats' best responses to a policy win between them, less what they have yet to put
/// in. The policy has played the heads-up hand to the start of a street. `watch` is called often,
/// and may throw to stop the work.
double best_response_values(const Policy& policy, Episode& hand,
                            const std::function<void()>& watch);

}  // namespace razz::detail
