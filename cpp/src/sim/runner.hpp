#pragma once

#include <vector>

#include "agent/lineup.hpp"
#include "razz/detail/sim/run.hpp"
#include "razz/hand.hpp"

namespace razz::detail {

/// Plays a run between any agents: in lanes for as long as that pays, and otherwise on State.
/// Unless the lineup is thread-safe, it all happens on the calling thread.
Totals play_run(const Match& match, const Run& run, const Lineup& lineup);

/// The same on the calling thread, with each hand added to `kept`. The run need not be whole deals,
/// but only those are totalled rightly.
Totals play_and_keep(const Match& match, const Run& run, const Lineup& lineup,
                     std::vector<Hand>& kept);

}  // namespace razz::detail
