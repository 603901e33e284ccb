#include "analysis/solved_values.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "cfr/convergence.hpp"
#include "equity/holes.hpp"
#include "subgame/spot_game.hpp"
#include "system/weights.hpp"

namespace razz::detail {
namespace {

// As parts of the pot. Actions that a solution mixes come out a few times its accuracy apart.
constexpr double kAccuracy = 0.001;
constexpr double kFinerAccuracy = 0.00025;
constexpr double kLeastNoise = 0.005;
// A line less likely than this counts for so little that a solution plays it roughly.
constexpr double kRare = 0.001;

Spot spot_for(const View& view, const BySeat<Range>& ranges, const Reads& reads) {
  Spot spot = spot_at(view, view.street());
  spot.rules = rules_assumed(view, view.street());
  const Down own = down_of(view);
  for (int player = 0; const int seat : view.live()) {
    HoleWeights& weights = spot.players[player++].weights;
    // No last card has been bet on yet, so any row of two hole cards has their weight.
    const std::vector<double>& rows = ranges[seat].weights;
    for (std::size_t hole = 0; hole < kHoles; ++hole) {
      weights[hole] = std::max(rows[hole * rows.size() / kHoles], kLeastSolvedWeight);
    }
    weights = reads[seat].value_or(weights);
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

// A solution of the street, and the way to the view's decision in it.
class Ending {
 public:
  Ending(const Spot& spot, const View& view, const std::function<void()>& watch)
      : spot_game_(spot, [](auto) { return Apart(); }),
        nodes_(nodes_to(view, round())),
        watch_(&watch) {}

  [[nodiscard]] bool reaches_the_view() const { return !nodes_.empty(); }
  [[nodiscard]] double pot() const { return static_cast<double>(spot_game_.spot.pot); }

  void solve(double accuracy) {
    solver_ = std::make_unique<cfr::Solver>(spot_game_.game, locks_, cfr::Precision::full, true);
    cfr::converge(*solver_, accuracy * pot(), 1, [this](auto...) { (*watch_)(); });
  }

  // By player and hand: how likely the solution is to bet as the player did.
  [[nodiscard]] Both<std::vector<double>> likelihoods() const {
    Both<std::vector<double>> found;
    for (const int player : {0, 1}) found[player].assign(spot_game_.labels.rows[player].size(), 1);
    for (std::size_t step = 0; step + 1 < nodes_.size(); ++step) {
      const std::vector<ActionProbs> probs = solver_->strategy_at({{}, {nodes_[step]}});
      const int player = round().nodes[nodes_[step]].actor;
      const std::size_t action = taken_at(step);
      double here = 0;
      double acting = 0;
      for (std::size_t hand = 0; hand < probs.size(); ++hand) {
        const double chance = spot_game_.game.reach[player][hand] * found[player][hand];
        here += chance;
        acting += chance * probs[hand][action];
      }
      // Which hands take an action that hardly any does is mere noise, and tells nothing.
      const bool tells = acting >= kRare * here;
      for (std::size_t hand = 0; hand < probs.size(); ++hand) {
        found[player][hand] *= std::max<double>(tells ? probs[hand][action] : 0, kLeastLikely);
      }
    }
    return found;
  }

  // If the line is rare, later solutions begin at its end, with the ranges that get there.
  bool begin_after_if_rare(const Both<std::vector<double>>& likelihoods) {
    Both<std::vector<double>> chances = spot_game_.game.reach;
    double line = 1;
    for (const int player : {0, 1}) {
      std::ranges::transform(chances[player], likelihoods[player], chances[player].begin(),
                             std::multiplies());
      line *= normalise(chances[player]);
    }
    if (line >= kRare) return false;
    solver_.reset();
    spot_game_.game.reach = std::move(chances);
    for (std::size_t step = 0; step + 1 < nodes_.size(); ++step) {
      ActionProbs always{};
      always[taken_at(step)] = 1;
      locks_.push_back({{{}, {nodes_[step]}}, [always](std::size_t) { return always; }});
    }
    return true;
  }

  [[nodiscard]] Range belief_of(int player, std::span<const double> likelihoods) const {
    const std::vector<std::int16_t>& hands = spot_game_.labels.hands[player];
    Range range{std::vector<double>(hands.size())};
    for (std::size_t row = 0; row < hands.size(); ++row) {
      if (hands[row] == kNowhere) continue;
      range.weights[row] = spot_game_.spot.players[player].weights[row * kHoles / hands.size()] *
                           likelihoods[hands[row]];
    }
    return range;
  }

  [[nodiscard]] std::array<double, 3> values(const View& view, const Range& rival) const {
    const int player = round().nodes[nodes_.back()].actor;
    const auto& hands = spot_game_.labels.hands;  // by player and row
    // Only the rows that the viewer's cards leave possible count, so that none can swamp them.
    const ByRank left = ranks_left(seen_in(view));
    std::vector<double> against(spot_game_.labels.rows[1 - player].size());
    for (std::size_t row = 0; row < rival.weights.size(); ++row) {
      if (rival.weights[row] == 0 || ways_in_row(row, view.street(), left) == 0) continue;
      against[hands[1 - player][row]] +=
          rival.weights[row] * ways_in_row(row, view.street(), spot_game_.spot.deck);
    }
    normalise(against);
    const cfr::NodePath path{{}, {nodes_.back()}};
    const int own = hands[player][row_of(down_of(view), view.street())];
    const double unblocked = solver_->removal_at(path).unblocked(player, against)[own];
    const std::array<double, 3> sums = solver_->cfvalues_at(path, against, {1, {}})[own];
    return {0, sums[1] / unblocked, sums[2] / unblocked};
  }

 private:
  [[nodiscard]] const Round& round() const { return spot_game_.game.tree.rounds.back(); }
  [[nodiscard]] std::size_t taken_at(std::size_t step) const {
    const std::array<int, 3>& next = round().nodes[nodes_[step]].next;
    return std::ranges::find(next, nodes_[step + 1]) - next.begin();
  }

  SpotGame spot_game_;
  std::vector<int> nodes_;
  const std::function<void()>* watch_;
  std::vector<cfr::Lock> locks_;
  std::unique_ptr<cfr::Solver> solver_;
};

}  // namespace

bool can_be_solved(const View& view, std::span<const Entrant> entrants) {
  if (!first_solved_street(view)) return false;
  return std::ranges::all_of(pair_in(view.live()), [&](int seat) {
    return std::holds_alternative<Strategy>(entrants[seat]);
  });
}

std::optional<ActionValues> solved_values(const View& view, BySeat<Range>& ranges,
                                          const Reads& reads, const std::function<void()>& watch) {
  Ending ending(spot_for(view, ranges, reads), view, watch);
  if (!ending.reaches_the_view()) return std::nullopt;
  ending.solve(kAccuracy);
  const Both<std::vector<double>> likelihoods = ending.likelihoods();
  for (int player = 0; const int seat : view.live()) {
    ranges[seat] = ending.belief_of(player, likelihoods[player]);
    ++player;
  }
  const int rival = view.live().without(view.seat()).front();
  if (const auto& read = reads[rival]) ranges[rival].take_read(*read, ranks_left(seen_in(view)));
  if (ending.begin_after_if_rare(likelihoods)) ending.solve(kAccuracy);
  ActionValues values{view.legal_actions(), ending.values(view, ranges[rival])};

  // An action that the solution seldom takes meets a rough answer. A finer solution shows how
  // rough.
  ending.solve(kFinerAccuracy);
  const std::array<double, 3> finer = ending.values(view, ranges[rival]);
  for (std::size_t a = 0; a < 3; ++a) {
    if (a > 0)
      values.ci95[a] = kLeastNoise * ending.pot() + 2 * std::abs(values.values[a] - finer[a]);
    for (std::size_t b = 0; b < 3; ++b) {
      const double drift = (values.values[a] - values.values[b]) - (finer[a] - finer[b]);
      values.noise[a][b] = kLeastNoise * ending.pot() + 2 * std::abs(drift);
    }
  }
  return values;
}

}  // namespace razz::detail
