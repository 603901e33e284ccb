#pragma once

#include "policy/softmax.hpp"

namespace razz::detail {

/// What a style does on one street. A logit is the charts' sum times `scale`, plus its shift.
struct LogitMap {
  /// The shifts for a looseness and an aggression of 1.
  static constexpr double kFoldShift = -6;
  static constexpr double kRaiseShift = 4;

  static constexpr LogitMap of(double looseness, double aggression, double noise) {
    return {static_cast<float>((1 - noise) * (1 - noise) / kLogitUnit),
            static_cast<float>(kFoldShift * looseness),
            static_cast<float>(kRaiseShift * aggression)};
  }

  /// The derivative of `scale`.
  static constexpr double scale_by_noise(double noise) { return -2 * (1 - noise) / kLogitUnit; }

  friend constexpr bool operator==(const LogitMap&, const LogitMap&) = default;

  float scale;
  float fold_shift;
  float raise_shift;
};

}  // namespace razz::detail
