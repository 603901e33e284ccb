#pragma once

#include "game/pending_decision.hpp"
#include "razz/hand.hpp"

namespace razz::detail {

/// A hand that the view could be of, with made-up hidden cards. No player can tell one such from
/// another.
inline Hand determinize(const PendingDecision& decision) { return sample(decision.view(), 0); }

}  // namespace razz::detail
