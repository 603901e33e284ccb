#pragma once

#include <cstdint>
#include <optional>

#include "razz/any_player.hpp"
#include "train/games.hpp"
#include "train/gradients.hpp"

namespace razz::detail {

/// Adds the gradients of some deals, at a table of any size. Each is played
/// once, and then again from each of the learner's decisions with another action. If there is an
/// `opponent`, it has every seat but one.
void learn_from_playouts(const Games& games, std::int64_t begin, std::int64_t end,
                         const std::optional<AnyPlayer>& opponent, bool only_ring_charts,
                         Minibatch minibatch);

}  // namespace razz::detail
