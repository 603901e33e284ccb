// Kuhn poker through the solver's game interface, with nothing of Razz: three cards, one each, an
// ante of 1 and one bet of 1. Prints the verdict, and how often each card bets or calls.
#include <exception>
#include <iostream>

#include "cfr/convergence.hpp"

namespace {

using namespace razz::detail;
using Kind = TreeNode::Kind;

Round betting() {
  const auto decision = [](int actor, razz::Chips pot, Both<razz::Chips> stacks,
                           std::array<int, 3> next) {
    return TreeNode{.actor = actor, .pot = pot, .stacks = stacks, .next = next};
  };
  const auto showdown = [](razz::Chips bet) {
    const auto half = static_cast<double>(1 + bet);
    return TreeNode{.kind = Kind::exit,
                    .pot = 2 + 2 * bet,
                    .stacks = {1 - bet, 1 - bet},
                    .prize = 2 + 2 * bet,
                    .split = {half, half}};
  };
  const auto fold = [](Both<razz::Chips> stacks) {
    return TreeNode{.kind = Kind::fold, .pot = 2, .stacks = stacks};
  };
  Round round{{decision(0, 2, {1, 1}, {kNowhere, 1, 6}), decision(1, 2, {1, 1}, {kNowhere, 2, 3}),
               showdown(0), decision(0, 3, {1, 0}, {4, 5, kNowhere}), fold({1, 3}), showdown(1),
               decision(1, 3, {0, 1}, {7, 8, kNowhere}), fold({3, 1}), showdown(1)}};
  round.index();
  return round;
}

}  // namespace

int main() try {
  cfr::Game game{.tree = {{betting()}}, .deal = {.deck = {1, 1, 1}}};
  for (const int player : {0, 1}) {
    for (std::uint8_t card = 0; card < 3; ++card) {
      game.deal.hands[player].push_back({{card, cfr::kBlank, cfr::kBlank}, card});
      game.reach[player].push_back(1.0 / 3);
    }
  }
  cfr::Solver solver(game, {}, cfr::Precision::full, true);
  const cfr::Convergence convergence = converge(solver, 2e-5, 1, {});
  std::cout << convergence.values[0] << ' ' << convergence.exploitability;
  for (const auto& [node, action] : {std::pair{0, 2}, {1, 2}, {6, 1}}) {
    for (const ActionProbs& probs : solver.strategy_at({{}, {node}}))
      std::cout << ' ' << probs[action];
  }
  std::cout << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
