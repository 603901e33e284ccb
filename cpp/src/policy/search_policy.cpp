#include "policy/search_policy.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "policy/range_tracker.hpp"
#include "subgame/subgame.hpp"
#include "system/cpus.hpp"

namespace razz::detail {
namespace {

// A solution says little about a hand that it would hardly ever have played this way.
constexpr float kLeastOwnReach = 1e-4F;

// By hand: how likely the solution is to play as the last step's actor has.
std::vector<float> own_reach(const Subgame& subgame, std::span<const PathStep> steps) {
  const int player = steps.back().node().actor;
  std::vector<float> reach(steps.front().labels->rows[player].size(), 1);
  for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
    const PathStep& step = steps[i];
    if (step.node().actor == player) {
      const std::vector<ActionProbs> probs = subgame.solver().strategy_at(step.path);
      for (std::size_t hand = 0; hand < probs.size(); ++hand)
        reach[hand] *= probs[hand][static_cast<int>(step.taken)];
    }
    if (steps[i + 1].street == step.street) continue;
    // A seventh-street hand is as likely to be here as the likeliest hole cards that make it.
    const cfr::Deal& seventh = *steps[i + 1].deal;
    std::vector<float> later(seventh.hands[player].size());
    for (const cfr::Link& link : seventh.links[player])
      later[link.to] = std::max(later[link.to], reach[link.from]);
    reach = std::move(later);
  }
  return reach;
}

bool are_all_legal(const TreeNode& node, LegalActions legal) {
  return std::ranges::all_of(std::array{Action::fold, Action::raise}, [&](Action action) {
    return node.next[static_cast<int>(action)] == kNowhere || legal.has(action);
  });
}

}  // namespace

// All that a solution depends on.
struct SearchPolicy::Key {
  Rules rules;
  int cap_assumed;
  int street;
  Chips pot;
  BySeat<Chips> stacks;  // those of seats that have folded tell on the ranges
  BySeat<std::array<Card, 4>> boards;
  std::vector<Decision> decisions;

  friend bool operator==(const Key&, const Key&) = default;
};

struct SearchPolicy::Cached {
  Cached(Key asked, const Spot& spot) : key(std::move(asked)), subgame(spot, Depth::hand) {}

  Key key;
  Subgame subgame;
};

void SearchPolicy::probs(std::span<const InfoState> infos, std::span<ActionProbs> out) const {
  blueprint_->probs(infos, out);
  for (std::size_t i = 0; i < infos.size(); ++i) {
    const std::uint16_t row = row_of(infos[i]);
    refine(*infos[i].public_state, {&row, 1}, out.subspan(i, 1));
  }
}

void SearchPolicy::range_probs(const PublicState& state, std::span<const std::uint16_t> rows,
                               std::span<ActionProbs> out) const {
  blueprint_->range_probs(state, rows, out);
  refine(state, rows, out);
}

void SearchPolicy::search(const PublicState& state,
                          const std::function<void(std::int64_t, std::int64_t)>& progress) const {
  if (const std::optional<int> first = first_solved_street(state)) {
    std::ignore = solved(state, *first, progress);
  }
}

std::shared_ptr<const SearchPolicy::Cached> SearchPolicy::solved(
    const PublicState& state, int street,
    const std::function<void(std::int64_t, std::int64_t)>& progress) const {
  Spot spot = *spot_at(state, street);
  Key key{*state.rules, spot.rules.max_bets, street, spot.pot, state.stacks, state.boards, {}};
  const auto [first, second] = pair_in(state.live);
  std::tie(key.stacks[first], key.stacks[second]) = std::pair(spot.stacks[0], spot.stacks[1]);
  for (const Decision decision : state.decisions) {
    if (decision.street < street) key.decisions.push_back(decision);
  }
  {
    const std::scoped_lock lock(mutex_);
    const auto found =
        std::ranges::find_if(recent_, [&](const auto& one) { return one->key == key; });
    if (found != recent_.end()) return *found;
  }

  RangeTracker tracker(state.exposed);
  tracker.follow(state, street, *blueprint_);
  spot.players[0].weights = tracker.ranges()[first].to_solve();
  spot.players[1].weights = tracker.ranges()[second].to_solve();
  auto cached = std::make_shared<Cached>(std::move(key), spot);
  cached->subgame.solve(accuracy_, progress);

  const std::scoped_lock lock(mutex_);
  recent_.push_front(cached);
  if (std::ssize(recent_) > kMostHandsSolved + 2 * allowed_cpus()) recent_.pop_back();
  return cached;
}

void SearchPolicy::refine(const PublicState& state, std::span<const std::uint16_t> rows,
                          std::span<ActionProbs> probs) const {
  const std::optional<int> first = first_solved_street(state);
  if (!first) return;
  const std::shared_ptr<const Cached> cached = solved(state, *first);
  const std::vector<PathStep> steps = cached->subgame.steps_to(state);
  if (steps.empty() || !are_all_legal(steps.back().node(), state.legal)) return;

  const PathStep& now = steps.back();
  const std::vector<float> reach = own_reach(cached->subgame, steps);
  const std::vector<ActionProbs> solution = cached->subgame.solver().strategy_at(now.path);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int hand = now.labels->hands[now.node().actor][rows[i]];
    if (hand != kNowhere && reach[hand] >= kLeastOwnReach) probs[i] = solution[hand];
  }
}

}  // namespace razz::detail
