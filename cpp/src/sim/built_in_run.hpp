#pragma once

// The scalar loop for a table of built-in players, in which all is inlined.
#include "razz/detail/sim/run.hpp"

namespace razz::detail {

void play_built_ins(const Match& match, const Run& run, std::int64_t number,
                    std::span<const Player> players, Tally& tally);

}  // namespace razz::detail
