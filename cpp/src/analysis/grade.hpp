#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "razz/any_player.hpp"

namespace razz::detail {

/// A decision that was made, and the seed to grade it with.
struct Choice {
  const Snapshot* view;
  Action action;
  std::uint64_t seed;
};

/// Whom grading takes to be at the table. All have policies, or are built in.
struct GradingModels {
  Strategy own;  // plays the graded seat's later turns
  AnyPlayer opponents;
  /// Other ways in which they might play, against each of which a mistake must be one too.
  std::vector<AnyPlayer> alternatives;
};

/// In chips. Noise may leave a loss below 0.
struct Grade {
  Action best;
  double loss = 0;
  double ci95 = 0;
  bool is_robust = true;  // false if the loss is more than noise, but not against every alternative
  double beside_own = 0;  // the loss to the mix that `own` would play
  bool faces_a_bet = false;
};

/// Nothing for a view that lacks a card. For any other that cannot be graded, the reason.
using GradeOrReason = std::variant<std::monostate, Grade, std::string>;

std::vector<GradeOrReason> grade(std::span<const Choice> choices, const GradingModels& models,
                                 int threads, const std::function<void()>& watch);

}  // namespace razz::detail
