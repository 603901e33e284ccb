#pragma once

// The decisions of a hand that has been played, each as things stood then.
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "razz/hand.hpp"

namespace razz::detail {

/// A hand as it waits for an action. It may hold hidden cards.
struct DecisionPoint {
  State state;
  std::vector<Decision> decisions;
  Log events;

  [[nodiscard]] View view(int seat, std::uint32_t roll = 0) const {
    return {state, seat, roll, decisions};
  }
};

DecisionPoint decision_point_of(const Hand& hand);

/// Calls `use(so_far, state, action)` before each action. A forfeit is none. In `state` the turn is
/// that of whoever took it, even where a room broke a tie to open in its own way.
void for_each_decision(const Hand& hand,
                       const std::function<void(const Hand&, const State&, Action)>& use);

/// What the seat knew at each of its decisions, and what it did.
std::vector<std::pair<Snapshot, Action>> views_in(const Hand& hand, int seat);

}  // namespace razz::detail
