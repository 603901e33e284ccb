#include "subgame/node.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "razz/error.hpp"
#include "subgame/path.hpp"
#include "system/weights.hpp"
#include "tree/line.hpp"

namespace razz::detail {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
// With less of the opponent's range left beside a hand, its values would be mostly rounding.
constexpr double kLeastLeft = 1e-3;

// The range's own weight, by row, where the cards can be held beside some hand of the opponent's.
std::vector<double> first_weights(const Solved& solved, const PathStep& step, int player) {
  const std::vector<double> any(step.deal->hands[1 - player].size(), 1);
  const std::vector<double> left = solved.solver.removal_at(step.path).unblocked(player, any);
  const std::vector<std::int16_t>& hands = step.labels->hands[player];
  std::vector<double> weights(hands.size());
  for (std::size_t row = 0; row < hands.size(); ++row) {
    if (hands[row] == kNowhere || left[hands[row]] == 0) continue;
    weights[row] = solved.problem->spot_game.spot.players[player].weight(row, hands.size());
  }
  return weights;
}

void narrow(std::vector<double>& weights, const PathStep& step, const cfr::Solver& solver) {
  const std::vector<ActionProbs> probs = solver.strategy_at(step.path);
  const std::vector<std::int16_t>& hands = step.labels->hands[step.node().actor];
  for (std::size_t row = 0; row < weights.size(); ++row) {
    if (weights[row] == 0) continue;
    weights[row] *= probs[hands[row * hands.size() / weights.size()]][static_cast<int>(step.taken)];
  }
}

// By row: the ways to deal it, at its weight in that `unit`.
std::vector<double> ways_of(std::vector<double> weights, double unit, const PathStep& step) {
  for (std::size_t row = 0; row < weights.size(); ++row) {
    if (weights[row] == 0) continue;
    weights[row] = weights[row] / unit * ways_in_row(row, step.street, step.deal->deck);
  }
  return weights;
}

// By row, if the other player held no cards.
std::vector<double> chances_of(const std::vector<double>& weights, const PathStep& step) {
  std::vector<double> chances = ways_of(weights, std::ranges::max(weights), step);
  normalise(chances);
  return chances;
}

std::vector<double> by_hand(const std::vector<double>& rows, const PathStep& step, int player) {
  std::vector<double> sums(step.deal->hands[player].size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row] > 0) sums[step.labels->hands[player][row]] += rows[row];
  }
  return sums;
}

// How often the two ranges meet, in units that depend only on the `first` weights.
double joint_reach(const Both<std::vector<double>>& weights, const Both<std::vector<double>>& first,
                   const PathStep& step, const cfr::CardRemoval& removal) {
  Both<std::vector<double>> sums;
  for (const int player : {0, 1}) {
    sums[player] =
        by_hand(ways_of(weights[player], std::ranges::max(first[player]), step), step, player);
  }
  return removal.fit(sums);
}

void tell_the_betting(const Tree& tree, const std::vector<PathStep>& steps, NodeInFull& full) {
  for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
    full.line.append(i == 0 ? "" : " ") += kActionLetters[static_cast<int>(steps[i].taken)];
    if (steps[i + 1].street != steps[i].street) full.line += " /";
    if (const auto& cards = steps[i + 1].labels->cards) full.cards = name_of(*cards);
  }
  const PathStep& step = steps.back();
  const TreeNode& node = step.node();
  full.node = {node.actor, step.street, node.pot,
               LegalActions(node.next[0] != kNowhere, node.next[2] != kNowhere)};
  full.to_call = node.to_call;
  for (int action = 0; action < 3; ++action) {
    if (node.next[action] == kNowhere) continue;
    const TreeNode& next = step.round->nodes[node.next[action]];
    if (next.kind == TreeNode::Kind::decision) full.next_street[action] = step.street;
    if (tree.has_betting_after(next)) full.next_street[action] = step.street + 1;
  }
}

NodeInFull node_after(const Solved& solved, const std::vector<PathStep>& steps,
                      const std::function<void()>& watch) {
  const cfr::Solver& solver = solved.solver;
  const PathStep& step = steps.back();
  NodeInFull full;
  tell_the_betting(solver.game().tree, steps, full);
  const std::optional<MultiwayBetting>& multiway = solved.problem->spot_game.spot.multiway;
  full.may_complete = step.street == 3 && full.line.find('r') == std::string::npos &&
                      (!multiway || std::ranges::count(multiway->actions, Action::raise) == 0);
  SolutionNode& node = full.node;
  const int actor = node.actor;

  for (const int player : {0, 1}) node.ranges[player] = first_weights(solved, step, player);
  const Both<std::vector<double>> first = node.ranges;
  const std::vector<double>& held = first[actor];
  for (const PathStep& passed : std::span(steps).first(steps.size() - 1)) {
    narrow(node.ranges[passed.node().actor], passed, solver);
  }
  const cfr::CardRemoval& removal = solver.removal_at(step.path);
  const double all = joint_reach(first, first, step, removal);
  full.line_chance = all > 0 ? joint_reach(node.ranges, first, step, removal) / all : 0;

  const std::vector<double> against =
      by_hand(chances_of(node.ranges[1 - actor], step), step, 1 - actor);
  const std::vector<double> left = removal.unblocked(actor, against);
  const std::vector<ActionProbs> probs = solver.strategy_at(step.path);
  const auto values = solver.cfvalues_at(step.path, against, {1, watch});

  node.strategy = node.action_values = ActionGrid(held.size(), {kNan, kNan, kNan});
  full.chances = chances_of(node.ranges[actor], step);
  full.lows.resize(step.street == 7 ? held.size() : 0);
  for (std::size_t row = 0; row < held.size(); ++row) {
    if (held[row] == 0) continue;
    const int hand = step.labels->hands[actor][row];
    node.strategy[row] = probs[hand];
    full.chances[row] *= left[hand];
    if (step.street == 7) full.lows[row] = step.deal->hands[actor][hand].low;
    for (int action = 0; action < 3; ++action) {
      if (step.node().next[action] == kNowhere || left[hand] < kLeastLeft) continue;
      node.action_values[row][action] = static_cast<float>(values[hand][action] / left[hand]);
    }
  }
  normalise(full.chances);
  return full;
}

// The next street, between the ranges that get to a leaf. It multiplies `chance` by the leaf's.
std::unique_ptr<const Problem> problem_after(const Solved& solved, const Walk& walked,
                                             UpCards cards, double& chance) {
  const Problem& problem = *solved.problem;
  std::optional<Spot> spot = problem.spot_game.spot.dealt(cards);
  if (!spot) refuse_up_cards(cards, problem.spot_game.spot.street + 1);
  spot->pot = walked.end->pot;
  spot->stacks = walked.end->stacks;

  const PathStep& last = walked.steps.back();
  const Both<std::vector<double>> first{first_weights(solved, last, 0),
                                        first_weights(solved, last, 1)};
  Both<std::vector<double>> ranges = first;
  for (const PathStep& step : walked.steps) narrow(ranges[step.node().actor], step, solved.solver);
  const cfr::CardRemoval& removal = solved.solver.removal_at(last.path);
  chance *= joint_reach(ranges, first, last, removal) / joint_reach(first, first, last, removal);
  for (const int player : {0, 1}) {
    if (std::ranges::max(ranges[player]) == 0) {
      throw Error("the locks let none of hand " + std::to_string(player + 1) + "'s range get to " +
                  street_name(spot->street) + " that way");
    }
    std::ranges::copy(ranges[player], spot->players[player].weights.begin());
    const auto is_held = [&](std::size_t row) {
      return ranges[player][row] > 0 && ways_in_row(row, spot->street, spot->deck) > 0;
    };
    bool is_any_held = false;
    for (std::size_t row = 0; row < kHoles; ++row) is_any_held = is_any_held || is_held(row);
    if (!is_any_held) refuse_up_cards(cards, spot->street);
  }
  const SolveOptions options{
      .accuracy = problem.options.accuracy,
      .threads = 1,
      .method = spot->street <= 5 ? SolveMethod::network : SolveMethod::exact};
  return std::make_unique<Problem>(problem.hands, options, *spot, "");
}

}  // namespace

NodeInFull node_at(const Solved& solved, std::string_view line, std::string_view cards,
                   const std::function<void()>& watch) {
  const SpotGame& first = solved.problem->spot_game;
  Walk walked = walk_with(first, line, cards);
  const std::vector<UpCards> dealt = parse_up_cards(cards, first.spot.street);
  const auto progress = [&watch](auto...) {
    if (watch) watch();
  };

  // A network's solution has one street, so each that the line goes on to is solved now.
  const Solved* current = &solved;
  std::shared_ptr<const Solved> later;
  std::string earlier_line;
  std::string earlier_cards;
  double chance = 1;
  for (std::size_t streets = 0, done = 0; !walked.is_whole; ++streets) {
    if (streets == dealt.size()) ask_for_up_cards(line, walked.steps.back().street);
    for (const PathStep& step : walked.steps)
      (earlier_line += kActionLetters[static_cast<int>(step.taken)]) += ' ';
    earlier_line += "/ ";
    earlier_cards.append(streets == 0 ? "" : " ") += name_of(dealt[streets]);
    done += walked.steps.size();
    std::unique_ptr<const Problem> next = problem_after(*current, walked, dealt[streets], chance);
    walked = walk(next->spot_game, line, kNowhere, done);
    later = solve_problem(std::move(next), progress);
    current = later.get();
  }

  NodeInFull full = node_after(*current, walked.steps, watch);
  if (!later) return full;
  full.line = earlier_line + full.line;
  if (full.line.back() == ' ') full.line.pop_back();
  full.cards = earlier_cards;
  full.line_chance *= chance;
  return full;
}

}  // namespace razz::detail
