#include "analysis/solved_values.hpp"

#include <algorithm>
#include <cmath>

#include "equity/holes.hpp"
#include "game/moves.hpp"
#include "system/weights.hpp"

namespace razz::detail {
namespace {

// As parts of the pot. Actions that a solution mixes come out a few times its accuracy apart.
constexpr double kAccuracy = 0.001;
constexpr double kFinerAccuracy = 0.00025;
constexpr double kLeastNoise = 0.005;
// A network's error in a value is much the same in any pot. This is a part of the big bet.
constexpr double kNetworkNoise = 0.06;
// Its error is also more than further iterations would take off.
constexpr double kNetworkAccuracy = 0.01;
// Any answer that deters an action is as good as another, so the value of one that is never taken
// is unsure by this part of the street's bet more; and by half of that if it is taken this seldom.
constexpr double kUntakenNoise = 0.5;
constexpr double kSeldom = 0.04;
// A line less likely than this counts for so little that a solution plays it roughly.
constexpr double kRare = 0.001;

constexpr HoleWeights kAnyHole = [] {
  HoleWeights weights{};
  weights.fill(1);
  return weights;
}();

using ByPlayerAndHand = Both<std::vector<double>>;

std::optional<Spot> spot_to_solve(const PublicState& state, const Lineup& lineup,
                                  const Reads& reads) {
  // Only sampling counts the cards that a folded seat is said to have held, which tell most early.
  for (const int seat : Seats::first(state.players) - state.live) {
    if (reads[seat] && state.street < 6) return std::nullopt;
  }
  for (const int seat : state.live) {
    const Policy* const policy = lineup[seat]->traits().policy;
    if (policy == nullptr || !policy->traits().is_near_equilibrium) return std::nullopt;
  }
  std::optional<Spot> spot = spot_at(state, state.street);
  return spot && is_covered(*spot) ? spot : std::nullopt;
}

// The actor may hold what its own read leaves out. Every such holding is let in, so that the
// solution does not depend on which, but together they weigh next to nothing.
void let_in_every_holding(HoleWeights& weights) {
  const double least = kLeastSolvedWeight * std::ranges::max(weights) / kHoles;
  for (double& held : weights) held = std::max(held, least);
}

// How likely the solution is to bet as each player did.
ByPlayerAndHand likelihoods_of(const Subgame& subgame, std::span<const PathStep> line) {
  const ByPlayerAndHand& at_first = subgame.spot_game().game.reach;
  ByPlayerAndHand found;
  for (const int player : {0, 1}) found[player].assign(at_first[player].size(), 1);
  for (const PathStep& step : line) {
    const std::vector<ActionProbs> probs = subgame.solver().strategy_at(step.path);
    const int player = step.node().actor;
    const auto action = static_cast<std::size_t>(step.taken);
    double here = 0;
    double acting = 0;
    for (std::size_t hand = 0; hand < probs.size(); ++hand) {
      const double reach = at_first[player][hand] * found[player][hand];
      here += reach;
      acting += reach * probs[hand][action];
    }
    // Which hands take an action that hardly any does is mere noise, and tells nothing.
    const bool tells = acting >= kRare * here;
    for (std::size_t hand = 0; hand < probs.size(); ++hand) {
      found[player][hand] *= std::max<double>(tells ? probs[hand][action] : 0, kLeastLikelihood);
    }
  }
  return found;
}

void add_deviations(ByPlayerAndHand& likelihoods, const SpotGame& game,
                    const DecisionToSolve& decision) {
  const BySeat<Range> modelled =
      ranges_after(decision.state.decisions.size(), decision.hand, decision.models);
  for (const int player : {0, 1}) {
    const int seat = pair_in(decision.state.live)[player];
    if (decision.reads[seat]) continue;
    const HoleWeights deviating = deviating_likelihoods(game.spot, player, modelled[seat]);
    for (std::size_t hand = 0; const std::size_t hole : game.labels.rows[player])
      likelihoods[player][hand++] += deviating[hole];
  }
}

struct LineEnd {
  ByPlayerAndHand reach;  // each player's sums to 1
  double chance = 1;
};

LineEnd line_end(const SpotGame& game, const ByPlayerAndHand& likelihoods) {
  LineEnd end{game.game.reach};
  for (const int player : {0, 1}) {
    std::vector<double>& reach = end.reach[player];
    std::ranges::transform(reach, likelihoods[player], reach.begin(), std::multiplies());
    end.chance *= normalise(reach);
  }
  return end;
}

// Leaves out what changes no network's solution, so that more spots are the same.
void simplify(Spot& spot) {
  const Chips deep = (value::kDeepStack + spot.rules.max_bets) * spot.rules.big_bet;
  for (Chips& stack : spot.stacks) stack = std::min(stack, deep);
  Spot plain = spot;
  for (Spot::Player& player : plain.players) {
    for (Card& card : player.board) card = card_of_rank(low_rank(card)) | kNoSuit;
  }
  if (plain.opener() == spot.opener()) spot = std::move(plain);
}

Range range_in(const SpotGame& game, int player, std::span<const double> likelihoods) {
  const std::vector<std::int16_t>& hands = game.labels.hands[player];
  Range range{std::vector<double>(hands.size())};
  for (std::size_t row = 0; row < hands.size(); ++row) {
    if (hands[row] == kNowhere) continue;
    range.weights[row] =
        game.spot.players[player].weight(row, hands.size()) * likelihoods[hands[row]];
  }
  return range;
}

// None if the rival can hold nothing beside these cards.
std::optional<std::array<double, 3>> values_against(const Range& rival, const Subgame& subgame,
                                                    const PathStep& now, const InfoState& info) {
  const SpotGame& game = subgame.spot_game();
  const int player = now.node().actor;
  const auto& hands = game.labels.hands;  // by player and row
  // Only the rows that the viewer's cards leave possible count, so that none can swamp them.
  const ByRank left = ranks_left(seen_in(info));
  std::vector<double> reach(game.labels.rows[1 - player].size());
  for (std::size_t row = 0; row < rival.weights.size(); ++row) {
    if (rival.weights[row] == 0 || ways_in_row(row, now.street, left) == 0) continue;
    reach[hands[1 - player][row]] +=
        rival.weights[row] * ways_in_row(row, now.street, game.spot.deck);
  }
  const int own = hands[player][row_of(info)];
  if (own == kNowhere || std::ranges::max(reach) == 0) return std::nullopt;
  normalise(reach);
  const double unblocked = subgame.solver().removal_at(now.path).unblocked(player, reach)[own];
  const std::array<double, 3> cfvalues =
      subgame.solver().cfvalues_at(now.path, reach, {1, {}})[own];
  return {{0, cfvalues[1] / unblocked, cfvalues[2] / unblocked}};
}

// An action that the solution seldom takes meets a rough answer. A finer solution shows how rough.
void set_noise(ActionValues& found, const std::array<double, 3>& finer, double least) {
  for (std::size_t a = 0; a < 3; ++a) {
    if (a > 0) found.ci95[a] = least + 2 * std::abs(found.values[a] - finer[a]);
    for (std::size_t b = 0; b < 3; ++b) {
      const double drift = (found.values[a] - found.values[b]) - (finer[a] - finer[b]);
      found.noise[a][b] = least + 2 * std::abs(drift);
    }
  }
}

class DecisionSolver {
 public:
  DecisionSolver(Spot spot, const DecisionToSolve& decision)
      : spot_(std::move(spot)), decision_(&decision) {
    if (!is_exact()) simplify(spot_);
  }

  // Narrows the two players' ranges. Returns false if the solver's rules do not allow the betting.
  bool solve(BySeat<Range>& ranges) {
    const PublicState& state = decision_->state;
    auto* const shared = is_exact() ? nullptr : decision_->models.solutions;
    if (shared != nullptr) subgame_ = shared->find(spot_);
    if (!subgame_) begin_again();
    steps_ = steps_at_same_price(*subgame_, state);
    if (steps_.empty()) return false;
    if (own_) solve_to(accuracy());
    if (own_ && shared != nullptr) shared->keep(spot_, own_);

    ByPlayerAndHand likelihoods = likelihoods_of(*subgame_, line());
    if (!is_exact()) add_deviations(likelihoods, subgame_->spot_game(), *decision_);
    for (const int player : {0, 1}) {
      ranges[pair_in(state.live)[player]] =
          range_in(subgame_->spot_game(), player, likelihoods[player]);
    }
    end_ = line_end(subgame_->spot_game(), likelihoods);
    if (end_.chance < (is_exact() ? kRare : 3 * kDeviating)) {
      begin_again();
      steps_ = subgame_->steps_to(state);
      own_->begin_after(line(), end_.reach);
      end_.chance = 1;
      solve_to(accuracy());
    }
    return true;
  }

  // Returns false if that would say nothing of the noise.
  bool solve_finer() {
    if (is_exact()) solve_to(kFinerAccuracy);
    return is_exact();
  }

  [[nodiscard]] std::optional<std::array<double, 3>> values_of(const DownCards& down,
                                                               const BySeat<Range>& ranges) const {
    const InfoState info{&decision_->state, down};
    const int rival = decision_->state.live.without(decision_->state.actor).front();
    Range range = ranges[rival];
    if (const auto& read = decision_->reads[rival]) range.take_read(*read, deck_of(rival, info));
    return values_against(range, *subgame_, steps_.back(), info);
  }

  [[nodiscard]] double least_noise() const {
    const double of_network = kNetworkNoise * static_cast<double>(spot_.rules.big_bet);
    return kLeastNoise * subgame_->pot() + (is_exact() ? 0 : of_network);
  }

  // By action: what a value is unsure by besides, where no finer solution measures it.
  [[nodiscard]] std::array<double, 3> noise_if_seldom_taken() const {
    std::array<double, 3> noise{};
    if (is_exact()) return noise;
    const std::vector<ActionProbs> probs = subgame_->solver().strategy_at(steps_.back().path);
    const std::vector<double>& reach = end_.reach[steps_.back().node().actor];
    const auto bet = static_cast<double>(chips_at(2, spot_.street, spot_.rules));
    for (const std::size_t action : {1U, 2U}) {
      double taken = 0;
      for (std::size_t hand = 0; hand < probs.size(); ++hand)
        taken += reach[hand] * probs[hand][action];
      const double times = end_.chance * taken / kSeldom;
      noise[action] = kUntakenNoise * bet / (1 + times * times);
    }
    return noise;
  }

 private:
  [[nodiscard]] bool is_exact() const { return depth_in_play(spot_.street) == Depth::hand; }
  [[nodiscard]] double accuracy() const { return is_exact() ? kAccuracy : kNetworkAccuracy; }
  [[nodiscard]] std::span<const PathStep> line() const {
    return std::span(steps_).first(steps_.size() - 1);
  }
  void begin_again() {
    subgame_ = own_ = std::make_shared<Subgame>(spot_, depth_in_play(spot_.street));
  }
  void solve_to(double part_of_pot) {
    own_->solve(part_of_pot, [&watch = decision_->models.watch](auto...) {
      if (watch) watch();
    });
  }

  Spot spot_;
  const DecisionToSolve* decision_;
  std::shared_ptr<const Subgame> subgame_;
  std::shared_ptr<Subgame> own_;  // the same, unless another decision solved it
  std::vector<PathStep> steps_;
  LineEnd end_;
};

}  // namespace

void set_ranges(Spot& spot, Seats live, const BySeat<Range>& ranges, const Reads& reads) {
  for (int player = 0; const int seat : live) {
    const std::optional<HoleWeights>& read = reads[seat];
    Range range = ranges[seat];
    // A read replaces what the betting says of the hole cards, but not of the last card.
    if (read) range.take_read(kAnyHole, spot.deck);
    set_range(spot, player, range);
    if (read) spot.players[player].weights = *read;
    ++player;
  }
}

std::vector<PathStep> steps_at_same_price(const Subgame& subgame, const PublicState& state) {
  std::vector<PathStep> steps = subgame.steps_to(state);
  if (steps.empty()) return steps;
  const TreeNode& node = steps.back().node();
  const bool may_raise = node.next[static_cast<int>(Action::raise)] != kNowhere;
  if (node.pot != state.pot || node.to_call != state.to_call ||
      may_raise != state.legal.has(Action::raise)) {
    steps.clear();
  }
  return steps;
}

std::vector<std::optional<ActionValues>> solved_values(const DecisionToSolve& decision,
                                                       std::span<const DownCards> holdings,
                                                       BySeat<Range>& ranges,
                                                       const NeedsNoise& needs_noise) {
  const PublicState& state = decision.state;
  std::optional<Spot> spot = spot_to_solve(state, *decision.models.lineup, decision.reads);
  if (!spot) return {};
  ranges = ranges_after(decisions_before(*spot, state), decision.hand, decision.models);
  set_ranges(*spot, state.live, ranges, decision.reads);
  let_in_every_holding(spot->players[place_among(state.live, state.actor)].weights);
  DecisionSolver solver(std::move(*spot), decision);
  if (!solver.solve(ranges)) return {};

  std::vector<std::optional<ActionValues>> found(holdings.size());
  const std::array<double, 3> if_seldom = solver.noise_if_seldom_taken();
  bool is_needed = false;
  for (std::size_t i = 0; i < holdings.size(); ++i) {
    const auto values = solver.values_of(holdings[i], ranges);
    if (!values) continue;
    ActionValues& own = found[i].emplace(ActionValues{state.legal, *values});
    set_noise(own, *values, solver.least_noise());
    own.if_seldom = if_seldom;
    std::ranges::transform(own.ci95, if_seldom, own.ci95.begin(), std::plus());
    is_needed = is_needed || !needs_noise || needs_noise(own);
  }
  if (!is_needed || !solver.solve_finer()) return found;
  for (std::size_t i = 0; i < holdings.size(); ++i) {
    std::optional<ActionValues>& own = found[i];
    if (const auto finer = solver.values_of(holdings[i], ranges); finer && own)
      set_noise(*own, *finer, solver.least_noise());
  }
  return found;
}

}  // namespace razz::detail
