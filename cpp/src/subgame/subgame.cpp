#include "subgame/subgame.hpp"

#include <algorithm>
#include <utility>

#include "cfr/convergence.hpp"
#include "razz/error.hpp"

namespace razz::detail {
namespace {

constexpr int kUsualCap = 4;
constexpr int kHighestExactCap = 5;
constexpr int kHighestAssumedCap = 8;

Spot with_ranges(Spot spot, const Both<HoleWeights>& ranges) {
  for (const int player : {0, 1}) spot.players[player].weights = ranges[player];
  widen_until_they_fit(spot);
  return spot;
}

}  // namespace

std::optional<int> first_solved_street(const PublicState& state) {
  if (state.street < 6 || state.live.size() != 2) return std::nullopt;
  int street = 6;
  for (const Decision decision : state.decisions) {
    if (decision.action == Action::fold) street = std::max(street, decision.street + 1);
  }
  return street <= state.street ? std::optional(street) : std::nullopt;
}

// A tree grows with the square of the cap, and few hands need more than four bets.
int cap_assumed(const Rules& rules, int made) {
  if (!rules.uncapped_heads_up && rules.max_bets <= kHighestExactCap) return rules.max_bets;
  const int allowed = rules.uncapped_heads_up ? kHighestCap : rules.max_bets;
  return std::min(std::max(kUsualCap, made + 1), allowed);
}

Spot spot_at(const PublicState& state, int street) {
  Spot spot{.street = street, .deck = state.unseen, .pot = state.pot, .rules = *state.rules};
  const int made = std::max<int>(state.raises_on[street - 3], state.raises());
  spot.rules.max_bets = std::min(cap_assumed(spot.rules, made), kHighestAssumedCap);
  spot.rules.uncapped_heads_up = false;
  for (int player = 0; const int seat : pair_in(state.live)) {
    for (const Card card : state.board(seat)) spot.players[player].board.push_back(card);
    // Both have chips left, so every wager on an earlier street was a full one.
    const int earlier = street < state.street ? state.raises_on[street - 3] : 0;
    const Chips since = state.bets[seat] + earlier * spot.rules.big_bet;
    spot.stacks[player++] = state.stacks[seat] + since;
    spot.pot -= since;
  }
  if (spot.pot < 1) throw Error("this view is damaged: its pot is less than its bets");
  return spot;
}

Subgame::Subgame(const Spot& spot, const Both<HoleWeights>& ranges)
    : game_(with_ranges(spot, ranges), [](auto) { return UnmergedRows(); }) {}

std::vector<PathStep> Subgame::steps_to(const PublicState& state) const {
  std::vector<PathStep> steps;
  PathStep step = first_step(game_);
  for (const Decision decision : state.decisions) {
    if (decision.street < game_.spot.street) continue;
    const int next = step.node().next[static_cast<int>(decision.action)];
    if (next == kNowhere) return {};
    steps.emplace_back(step).taken = decision.action;
    step.path.nodes.back() = next;
    deal_on(game_.game.tree, step, kNowhere);
  }
  const TreeNode& node = step.node();
  if (node.kind != TreeNode::Kind::decision || step.street != state.street ||
      pair_in(state.live)[node.actor] != state.actor) {
    return {};
  }
  steps.push_back(std::move(step));
  return steps;
}

void Subgame::solve(double accuracy,
                    const std::function<void(std::int64_t, std::int64_t)>& progress) {
  solver_ = std::make_unique<cfr::Solver>(game_.game, locks_, cfr::Precision::full, true);
  cfr::converge(*solver_, accuracy * pot(), 1, progress);
}

void Subgame::begin_after(std::span<const PathStep> steps, Both<std::vector<double>> reach) {
  solver_.reset();
  game_.game.reach = std::move(reach);
  for (const PathStep& step : steps) {
    ActionProbs always{};
    always[static_cast<int>(step.taken)] = 1;
    locks_.push_back({step.path, [always](std::size_t) { return always; }});
  }
}

void Subgame::set_strategies(const std::function<void(cfr::Solver&)>& write) {
  const auto precision = game_.spot.street == 5 ? cfr::Precision::half : cfr::Precision::full;
  solver_ = std::make_unique<cfr::Solver>(game_.game, locks_, precision, false);
  write(*solver_);
}

}  // namespace razz::detail
