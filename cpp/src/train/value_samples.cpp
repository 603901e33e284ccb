#include "train/value_samples.hpp"

#include <limits>

#include "equity/holes.hpp"
#include "system/weights.hpp"
#include "tree/line.hpp"

namespace razz::detail {

NetworkInputs::NetworkInputs(const value::EquityTables& tables, const Situation& situation)
    : chips{
          value::ChipInputs(situation.rules, situation.pot, situation.stack, situation.opens),
          value::ChipInputs(situation.rules, situation.pot, situation.stack, 1 - situation.opens)} {
  Both<value::Row> chances{};
  for (const int player : {0, 1}) {
    HoleWeights reach = situation.ranges[player];
    for (std::size_t hole = 0; hole < kHoles; ++hole)
      reach[hole] *= kHoleRanks[hole].ways(tables.deck);
    normalise(reach);
    for (std::size_t hole = 0; hole < kHoles; ++hole)
      chances[player].at[hole] = static_cast<float>(reach[hole]);
  }
  for (const int player : {0, 1})
    ranges[player].set(tables, player, chances[player], chances[1 - player]);
}

HoleWeights holding_values(const Subgame& subgame, int player) {
  const SpotGame& game = subgame.spot_game();
  const std::vector<double> cfvalues = subgame.solver().cfvalues(player, {1, {}});
  const std::vector<double> left = subgame.solver()
                                       .removal_at(first_step(game).path)
                                       .unblocked(player, game.game.reach[1 - player]);
  HoleWeights values{};
  values.fill(std::numeric_limits<double>::quiet_NaN());
  for (std::size_t hand = 0; const std::size_t hole : game.labels.rows[player]) {
    if (left[hand] > 0) values[hole] = cfvalues[hand] / left[hand];
    ++hand;
  }
  return values;
}

std::vector<LineOfStreet> lines_of(const Subgame& subgame) {
  const SpotGame& game = subgame.spot_game();
  const std::vector<TreeNode>& nodes = game.game.tree.rounds.back().nodes;
  std::vector<std::string> letters(nodes.size());
  std::vector<LineOfStreet> lines;
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    const TreeNode& node = nodes[place];
    if (game.game.tree.has_betting_after(node)) lines.push_back({letters[place], &node, {}});
    if (node.kind != TreeNode::Kind::decision) continue;
    for (std::size_t action = 0; action < 3; ++action) {
      if (node.next[action] != kNowhere)
        letters[node.next[action]] = letters[place] + kActionLetters[action];
    }
    const std::vector<ActionProbs> probs =
        subgame.solver().strategy_at({{}, {static_cast<int>(place)}});
    ActionGrid grid(kHoles);
    for (std::size_t hand = 0; hand < probs.size(); ++hand)
      grid[game.labels.rows[node.actor][hand]] = probs[hand];
    lines.push_back({letters[place], &node, std::move(grid)});
  }
  return lines;
}

}  // namespace razz::detail
