#pragma once

#include <cstdint>

#include "razz/detail/game/match.hpp"
#include "train/gradients.hpp"

namespace razz::detail {

/// Adds the gradients of one heads-up deal: one pair of boards, with many hands behind each. The
/// learner plays both seats, or if there is an `opponent`, each seat on every other deal.
void traverse_ranges(const Match& match, std::int64_t deal, const Policy* opponent,
                     Minibatch minibatch);

}  // namespace razz::detail
