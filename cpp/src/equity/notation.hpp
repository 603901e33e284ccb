#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "equity/holes.hpp"
#include "equity/question.hpp"

namespace razz::detail {

/// One item of a range, such as "[A-8][A-8]!@0.5".
struct Alternative {
  HoleSet holes;
  double weight = 1;
  std::string_view text;

  [[nodiscard]] bool has(int a, int b) const { return holes[hole_of(a, b)]; }
};

/// Reads "A23", "(xx)8", "([A-8][A-8]!)5" and the like. `items`, if given, gets those of the range.
Holdings parse_hand(std::string_view text, std::vector<Alternative>* items = nullptr);

/// Of a hand's first two cards, whether they are a range, known or unseen.
HoleWeights hole_weights(const Holdings& hand);

/// Reads a range by itself, behind a door card that may be kUnseen.
Range parse_bare_range(std::string_view text, Card door);

}  // namespace razz::detail
