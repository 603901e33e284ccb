#pragma once

#include <cstdint>

#include "razz/detail/sim/match.hpp"
#include "train/pupil.hpp"

namespace razz::detail {

/// Learns from one heads-up deal: one pair of boards, with many hands behind each. The pupil plays
/// both seats, or if there is an `opponent`, each seat on every other deal.
void learn_duel(const Match& match, std::int64_t deal, const Book* opponent, Lesson lesson);

}  // namespace razz::detail
