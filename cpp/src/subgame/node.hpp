#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "subgame/solved.hpp"

namespace razz::detail {

/// A decision, with what it takes to show it.
struct NodeInFull {
  SolutionNode node;
  std::string line;        // in its plainest spelling, as in "r c / c"
  std::string cards;       // the up-cards that the line has gone past
  double line_chance = 0;  // given those cards
  Chips to_call = 0;
  bool may_complete = false;         // on third street, whether a raise would be the first full bet
  std::array<int, 3> next_street{};  // by action: that of the next decision, or 0 for none
  std::vector<double> chances;       // by row: that the actor holds it, given the line
  std::vector<Low> lows;             // by row, on seventh street; 0 if it cannot be held
};

/// `watch` is as in cfr::Workers.
NodeInFull node_at(const Solved& solved, std::string_view line, std::string_view cards,
                   const std::function<void()>& watch);

}  // namespace razz::detail
