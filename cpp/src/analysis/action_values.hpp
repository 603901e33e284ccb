#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "razz/view.hpp"

namespace razz::detail {

/// A free fold is never advised: a check and then a fold would do as well.
inline LegalActions actions_to_value(LegalActions legal, Chips to_call) {
  return {legal.has(Action::fold) && to_call > 0, legal.has(Action::raise)};
}
inline LegalActions actions_to_value(const Snapshot& view) {
  return actions_to_value(view.legal_actions, view.to_call);
}

/// What the actions gain over giving up, in chips. Each array is by `Action`.
struct ActionValues {
  LegalActions legal;
  std::array<double, 3> values{};
  std::array<double, 3> ci95{};
  /// The least difference between two actions' values that is more than noise.
  std::array<std::array<double, 3>, 3> noise{};
  /// How many deals of equal weight would tell as much; 0 if it was solved.
  double deals = 0;
  /// The part of `ci95` that comes of a solution seldom taking the action. `noise` leaves it out.
  std::array<double, 3> if_seldom{};

  [[nodiscard]] double value(Action action) const { return values[static_cast<int>(action)]; }
  [[nodiscard]] double noise_between(Action a, Action b) const {
    return noise[static_cast<int>(a)][static_cast<int>(b)];
  }
  /// How far the difference between two actions' values may be out.
  [[nodiscard]] double ci95_between(Action a, Action b) const {
    return noise_between(a, b) +
           std::max(if_seldom[static_cast<int>(a)], if_seldom[static_cast<int>(b)]);
  }
  /// Of equal values, the call's counts as highest, and then the fold's.
  [[nodiscard]] Action best() const {
    Action found = Action::call;
    for (const Action action : {Action::fold, Action::raise}) {
      if (legal.has(action) && value(action) > value(found)) found = action;
    }
    return found;
  }
  /// Whether another legal action may be as good as the best.
  [[nodiscard]] bool is_close(Action action) const {
    return legal.has(action) && action != best() &&
           value(best()) - value(action) <= noise_between(best(), action);
  }
};

}  // namespace razz::detail
