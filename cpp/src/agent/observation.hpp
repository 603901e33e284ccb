#pragma once

// What a seat knows, as a row of numbers. The layout is version 1, which users' models depend on.
#include <cstddef>

#include "game/public_state.hpp"

namespace razz::detail {

constexpr std::size_t observation_size(int players) { return 10 + 21 * players; }

/// Fills `observation_size` numbers, and three flags for the actions that the seat may take. The
/// down cards are that seat's, whether or not it is to act.
void observe(const InfoState& info, int seat, std::uint32_t roll, float* observation, bool* legal);

}  // namespace razz::detail
