#pragma once

#include "equity/rank_automaton.hpp"

namespace razz::detail {

/// A sweep of two players who have no ranges. It adds the same terms as any other, in the same
/// order, but its states are few enough to have a place each, and its steps to be looked up.
void sweep_heads_up(const RankAutomaton& first, const RankAutomaton& second, const ByRank& left,
                    double scale, Outcomes& outcomes);

}  // namespace razz::detail
