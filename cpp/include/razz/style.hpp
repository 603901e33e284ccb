#pragma once

#include <array>

namespace razz {

/// How a strategy departs from what it learned. With all 0 it does not.
struct Style {
  /// From third street to seventh. One number stands for all five.
  struct ByStreet : std::array<double, 5> {
    // NOLINTNEXTLINE(*-explicit-constructor): so that `{.noise = 0.2}` reads as it should
    constexpr ByStreet(double each = 0) : ByStreet(each, each, each, each, each) {}
    constexpr ByStreet(double third, double fourth, double fifth, double sixth, double seventh)
        : array{third, fourth, fifth, sixth, seventh} {}
  };

  ByStreet looseness = {};   // from -1 to 1: it folds less
  ByStreet aggression = {};  // from -1 to 1: it bets and raises more
  ByStreet noise = {};       // from 0 to 1: it errs more, and at 1 ignores its cards

  friend bool operator==(const Style&, const Style&) = default;
};

}  // namespace razz
