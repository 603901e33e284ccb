#pragma once

#include "equity/track.hpp"

namespace razz::detail {

/// A sweep of two players who have no ranges. It adds the same terms as any other, in the same
/// order, but its states are few enough to have a place each, and its steps to be looked up.
void sweep_duel(const Track& first, const Track& second, const ByRank& left, double scale,
                Outcomes& outcomes);

}  // namespace razz::detail
