#include "advice/solving.hpp"

#include <algorithm>
#include <numeric>

#include "equity/holes.hpp"
#include "solve/converge.hpp"
#include "solve/endgame.hpp"

namespace razz::detail {
namespace {

// As parts of the pot. Actions that a solution mixes come out a few times its accuracy apart.
constexpr double kAccuracy = 0.001;
constexpr double kNoise = 0.005;

Spot spot_for(const View& view, const BySeat<Belief>& beliefs, const Reads& reads) {
  Spot spot = spot_at(view, view.street());
  spot.rules = rules_assumed(view, view.street());
  const Down own = down_of(view);
  for (int player = 0; const int seat : view.live()) {
    HoleWeights& weights = spot.players[player++].weights;
    // No last card has been bet on yet, so any row of two hole cards has their weight.
    const std::vector<double>& rows = beliefs[seat].weights;
    for (std::size_t hole = 0; hole < kHoles; ++hole) {
      weights[hole] = reads[seat] ? (*reads[seat])[hole]
                                  : std::max(rows[hole * rows.size() / kHoles], kLeastSolvedWeight);
    }
    if (seat != view.seat()) continue;
    double& held = weights[hole_of(own[0], own[1])];
    held = std::max(held, kLeastSolvedWeight * std::ranges::max(weights));
  }
  widen_until_they_fit(spot);
  return spot;
}

// The street's decisions, by node. It is empty unless the last is the one that the view waits for.
std::vector<int> nodes_to(const View& view, const Round& round) {
  std::vector<int> nodes{0};
  for (const Decision decision : view.decisions()) {
    if (decision.street < view.street()) continue;
    nodes.push_back(round.nodes[nodes.back()].next[static_cast<int>(decision.action)]);
    if (nodes.back() == kNowhere || round.nodes[nodes.back()].kind != TreeNode::Kind::decision)
      return {};
  }
  const TreeNode& node = round.nodes[nodes.back()];
  const bool agrees = pair_in(view.live())[node.actor] == view.seat() && node.pot == view.pot() &&
                      node.to_call == view.to_call() &&
                      (node.next[static_cast<int>(Action::raise)] != kNowhere) == view.can_raise();
  return agrees ? nodes : std::vector<int>();
}

}  // namespace

bool can_be_solved(const View& view, std::span<const Entrant> entrants) {
  if (!first_solved_street(view)) return false;
  return std::ranges::all_of(pair_in(view.live()), [&](int seat) {
    return std::holds_alternative<Strategy>(entrants[seat]);
  });
}

std::optional<Worth> solved_worth(const View& view, BySeat<Belief>& beliefs, const Reads& reads,
                                  const std::function<void()>& watch) {
  const Endgame endgame(spot_for(view, beliefs, reads), [](auto) { return Apart(); });
  const Round& round = endgame.game.tree.rounds.back();
  const std::vector<int> nodes = nodes_to(view, round);
  if (nodes.empty()) return std::nullopt;
  const auto pot = static_cast<double>(endgame.spot.pot);
  cfr::Solver solver(endgame.game, {}, cfr::Precision::full, true);
  cfr::converge(solver, kAccuracy * pot, 1, [&watch](auto...) { watch(); });

  const Both<int> seats = pair_in(view.live());
  const auto& hands = endgame.labels.hands;  // by player and row
  for (const int player : {0, 1}) {
    std::vector<double>& weights = beliefs[seats[player]].weights;
    for (std::size_t row = 0; row < weights.size(); ++row) {
      const double weight = endgame.spot.players[player].weights[row * kHoles / weights.size()];
      weights[row] = hands[player][row] == kNowhere ? 0 : weight;
    }
  }
  for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
    const TreeNode& node = round.nodes[nodes[i]];
    const auto action = std::ranges::find(node.next, nodes[i + 1]) - node.next.begin();
    const std::vector<Mix> mixes = solver.strategy_at({{}, {nodes[i]}});
    for (std::size_t row = 0; double& weight : beliefs[seats[node.actor]].weights) {
      const int hand = hands[node.actor][row++];
      if (hand != kNowhere) weight *= std::max<double>(mixes[hand][action], kLeastLikely);
    }
  }

  const int player = round.nodes[nodes.back()].actor;
  Belief& rival = beliefs[seats[1 - player]];
  // Only the rows that the viewer's cards leave possible count, so that they cannot be swamped.
  const ByRank left = ranks_left(seen_in(view));
  if (reads[seats[1 - player]]) rival.take_read(*reads[seats[1 - player]], left);
  std::vector<double> against(endgame.labels.rows[1 - player].size());
  for (std::size_t row = 0; row < rival.weights.size(); ++row) {
    if (rival.weights[row] == 0 || ways_in_row(row, view.street(), left) <= 0) continue;
    against[hands[1 - player][row]] +=
        rival.weights[row] * ways_in_row(row, view.street(), endgame.spot.deck);
  }
  const double all = std::accumulate(against.begin(), against.end(), 0.0);
  for (double& chance : against) chance /= all;

  const cfr::Path path{{}, {nodes.back()}};
  const int own = hands[player][row_of(down_of(view), view.street())];
  const double unblocked = solver.removal_at(path).unblocked(player, against)[own];
  const std::array<double, 3> values = solver.values_at(path, against, {1, {}})[own];
  Worth worth{view.legal_actions(), {0, values[1] / unblocked, values[2] / unblocked}};
  for (std::array<double, 3>& noise : worth.noise) noise.fill(kNoise * pot);
  return worth;
}

}  // namespace razz::detail
