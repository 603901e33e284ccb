#include "policy/search_policy.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "policy/range_tracker.hpp"
#include "system/cpus.hpp"
#include "system/threads.hpp"
#include "system/weights.hpp"

namespace razz::detail {
namespace {

// A solution says little about a hand that it would hardly ever have played this way.
constexpr float kLeastOwnReach = 1e-4F;
// An opponent need not play as the solution would, so none of its holdings is quite ruled out.
constexpr float kLeastCarriedLikelihood = 0.02F;
// Beside the earlier streets' searches, an exact one takes so little time that it is this much
// finer.
constexpr double kFinerAfterNetworks = 5;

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

// The player's range once it has taken these steps, after which the blueprint's is `modelled`.
Range range_after(const Subgame& subgame, std::span<const PathStep> steps, int player,
                  const Range& modelled) {
  const SpotGame& game = subgame.spot_game();
  Range range;
  for (const PathStep& step : steps) {
    if (step.node().actor != player) continue;
    const std::vector<ActionProbs> probs = subgame.solver().strategy_at(step.path);
    for (std::size_t hand = 0; const std::size_t hole : game.labels.rows[player]) {
      range.weights[hole] *=
          std::max(probs[hand++][static_cast<int>(step.taken)], kLeastCarriedLikelihood);
    }
  }
  const HoleWeights deviating = deviating_likelihoods(game.spot, player, modelled);
  for (std::size_t hole = 0; hole < kHoles; ++hole)
    range.weights[hole] =
        game.spot.players[player].weights[hole] * (range.weights[hole] + deviating[hole]);
  rescale(range.weights);
  return range;
}

// Only the two live seats can have been dealt any since.
BySeat<std::array<Card, 4>> boards_on(int street, const PublicState& state) {
  BySeat<std::array<Card, 4>> boards = state.boards;
  for (const int seat : state.live)
    std::fill(boards[seat].begin() + std::min(street - 2, 4), boards[seat].end(), kUnseen);
  return boards;
}

std::uint64_t exposed_on(int street, const PublicState& state) {
  std::uint64_t exposed = state.exposed;
  for (const int seat : state.live) {
    for (int index = 0; const Card card : state.board(seat)) {
      if (index++ >= street - 2) exposed &= ~card_bit(card);
    }
  }
  return exposed;
}

bool are_all_legal(const TreeNode& node, LegalActions legal) {
  return std::ranges::all_of(std::array{Action::fold, Action::raise}, [&](Action action) {
    return node.next[static_cast<int>(action)] == kNowhere || legal.has(action);
  });
}

}  // namespace

SearchPolicy::SearchPolicy(std::shared_ptr<const Policy> blueprint, double accuracy, int street)
    : Policy({.cost = street < 6 ? Cost::networks : Cost::solve, .is_near_equilibrium = true}),
      blueprint_(std::move(blueprint)),
      accuracy_(accuracy),
      street_(street),
      recent_(static_cast<std::size_t>(street < 6 ? 2 : 1) *
              (kMostHandsSolved + 2 * allowed_cpus())) {}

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
  std::ignore = solved(state, progress);
}

std::shared_ptr<const Subgame> SearchPolicy::solved(const PublicState& state,
                                                    const Progress& progress) const {
  if (auto found = solved_from(std::min(state.street, 6), state, progress)) return found;
  return state.street == 7 ? solved_from(7, state, progress) : nullptr;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the streets
std::shared_ptr<const Subgame> SearchPolicy::solved_from(int street, const PublicState& state,
                                                         const Progress& progress) const {
  std::optional<Spot> spot = street < street_ ? std::nullopt : spot_at(state, street);
  // One that begins on the last streets waits for one of them to begin heads-up.
  if (!spot || (spot->multiway && street_ >= 6)) return nullptr;
  const std::span<const Decision> before = state.decisions.first(decisions_before(*spot, state));
  Key key{*state.rules,
          spot->rules.max_bets,
          street,
          spot->pot,
          state.stacks,
          boards_on(street, state),
          {before.begin(), before.end()}};
  const auto [first, second] = pair_in(state.live);
  std::tie(key.stacks[first], key.stacks[second]) = std::pair(spot->stacks[0], spot->stacks[1]);
  if (auto kept = recent_.find(key)) return kept;
  if (!is_covered(*spot)) return nullptr;

  set_ranges(*spot, state, progress);
  auto subgame = std::make_shared<Subgame>(*spot, depth_in_play(street));
  const double accuracy = street >= 6 && street_ < 6 ? accuracy_ / kFinerAfterNetworks : accuracy_;
  subgame->solve(accuracy, [&progress](std::int64_t done, std::int64_t total) {
    check_for_stop();
    if (progress) progress(done, total);
  });
  recent_.keep(std::move(key), subgame);
  return subgame;
}

void SearchPolicy::set_ranges(Spot& spot, const PublicState& state,
                              const Progress& progress) const {
  // Later cards must not tell, or a solution would depend on when it was made.
  RangeTracker tracker(exposed_on(spot.street, state));
  tracker.follow(state, decisions_before(spot, state), *blueprint_);
  const std::shared_ptr<const Subgame> earlier = solved_from(spot.street - 1, state, progress);
  std::vector<PathStep> steps;
  if (earlier) steps = earlier->steps_of_first_street(state);
  for (int player = 0; const int seat : state.live) {
    const Range& modelled = tracker.ranges()[seat];
    set_range(spot, player,
              steps.empty() ? modelled : range_after(*earlier, steps, player, modelled));
    ++player;
  }
}
// NOLINTEND(misc-no-recursion)

void SearchPolicy::refine(const PublicState& state, std::span<const std::uint16_t> rows,
                          std::span<ActionProbs> probs) const {
  const std::shared_ptr<const Subgame> subgame = solved(state, {});
  if (!subgame) return;
  const std::vector<PathStep> steps = subgame->steps_to(state);
  if (steps.empty() || !are_all_legal(steps.back().node(), state.legal)) return;

  const PathStep& now = steps.back();
  const std::vector<float> reach = own_reach(*subgame, steps);
  const std::vector<ActionProbs> solution = subgame->solver().strategy_at(now.path);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int hand = now.labels->hands[now.node().actor][rows[i]];
    if (hand != kNowhere && reach[hand] >= kLeastOwnReach) probs[i] = solution[hand];
  }
}

}  // namespace razz::detail
