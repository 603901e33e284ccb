#pragma once

// A run between any kinds of player.
#include <span>
#include <vector>

#include "agent/agent.hpp"
#include "razz/detail/sim/run.hpp"
#include "razz/hand.hpp"

namespace razz::detail {

/// Plays a run between entrants that are all native, on its threads.
Totals play_natively(const Match& match, const Run& run, std::span<const Entrant> entrants);

/// Plays the run on the calling thread. It need not be whole deals, but only those are totalled
/// rightly. If `kept` is given, each hand is added to it.
Totals play_with_guests(const Match& match, const Run& run, std::span<const Entrant> entrants,
                        std::vector<Hand>* kept);

}  // namespace razz::detail
