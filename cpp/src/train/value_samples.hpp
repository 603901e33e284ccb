#pragma once

// What training the value networks needs of the core: their inputs, and each holding's solved
// value.
#include <string>
#include <vector>

#include "subgame/subgame.hpp"

namespace razz::detail {

/// The ranges and the chips where a round of betting begins or ends.
struct Situation {
  Both<HoleWeights> ranges{};
  Rules rules;
  Chips pot = 0;
  Chips stack = 0;   // the lesser
  double opens = 0;  // the chance that the first player opens the next round
};

struct NetworkInputs {
  NetworkInputs(const value::EquityTables& tables, const Situation& situation);

  Both<value::RangeInputs> ranges;
  Both<value::ChipInputs> chips;
};

/// By holding: the chips that it expects to win, less what it has yet to put in. NaN if it cannot
/// be held. The subgame is solved, and begins before seventh street.
HoleWeights holding_values(const Subgame& subgame, int player);

/// A line of the first street's betting that leads to a decision, or to the next street.
struct LineOfStreet {
  std::string letters;
  const TreeNode* node;
  ActionGrid strategy;  // of a decision; 0 for a holding that cannot be held
};
std::vector<LineOfStreet> lines_of(const Subgame& subgame);

}  // namespace razz::detail
