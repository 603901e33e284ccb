#pragma once

// Values each action by solving the rest of the hand.
#include <optional>

#include "advice/inference.hpp"
#include "advice/worth.hpp"

namespace razz::detail {

/// Whether sixth or seventh street began heads-up, between two strategies.
bool can_be_solved(const View& view, std::span<const Entrant> entrants);

/// The user's own read of each seat, where there is one.
using Reads = BySeat<std::optional<HoleWeights>>;

/// `beliefs` come as of the start of the street, and the two players' leave as the solution's
/// betting has narrowed them. Nothing is changed or returned for betting that a history allows and
/// the solver's rules do not.
std::optional<Worth> solved_worth(const View& view, BySeat<Belief>& beliefs, const Reads& reads,
                                  const std::function<void()>& watch);

}  // namespace razz::detail
