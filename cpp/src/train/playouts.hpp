#pragma once

#include <cstdint>

#include "agent/agent.hpp"
#include "razz/detail/game/match.hpp"
#include "train/parameters.hpp"

namespace razz::detail {

/// Learns from some deals of a duplicate match, at a table of any size. Each is played once, and
/// then again from each of the pupil's decisions with another action. If there is an `opponent`, it
/// has every seat but one. Only the charts from `first_chart` on get notes.
void learn_from_playouts(const Match& match, std::int64_t begin, std::int64_t end,
                         const Entrant* opponent, std::size_t first_chart, Minibatch minibatch);

}  // namespace razz::detail
