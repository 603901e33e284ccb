#include "train/playouts.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "agent/scheduler.hpp"
#include "train/forward_pass.hpp"
#include "train/policy_gradient.hpp"

namespace razz::detail {
namespace {

// A playout's rewards are far larger than those of a range traversal's many hands.
constexpr float kPlayoutWeight = 1.0F / 64;

constexpr std::size_t kUsualVisits = 4;  // of one seat, in a deal

// One of the learner's decisions in a deal's first playing.
struct Visit {
  std::size_t deal;  // among those of the job
  Action taken;
  Chips result = 0;                   // of the deal as it was played
  std::array<float, 3> advantages{};  // over that, by action
};

// Another action at a visit.
struct Branch {
  std::size_t visit;
  Action action;
  float weight;
};

BySeat<Chips> payoffs_of(const Episode& hand) {
  BySeat<Chips> payoffs{};
  hand.payoffs(payoffs.data());
  return payoffs;
}

Lineup lineup_for(const AnyPlayer& learner, const std::optional<AnyPlayer>& opponent, int players) {
  std::vector<AnyPlayer> seated(players, opponent.value_or(learner));
  seated.front() = learner;
  return Lineup(seated);
}

class Playouts {
 public:
  Playouts(const Games& games, const Parameters& parameters,
           const std::optional<AnyPlayer>& opponent)
      : games_(&games),
        learner_(std::make_shared<LearnerPolicy>(parameters)),
        is_alone_(opponent.has_value()),
        lineup_(lineup_for(AnyPlayer(learner_), opponent, games.players())) {}

  void play(std::span<const std::int64_t> deals) {
    const int players = games_->players();
    std::vector<Episode> played;
    std::vector<Stream> rngs;
    played.reserve(deals.size());
    std::shared_ptr<const Match> match;
    for (const std::int64_t deal : deals) {
      const std::int64_t number = deal * players + deal % players;
      match = games_->match_of(deal);
      played.emplace_back(*match, number, lineup_.keeps());
      rngs.push_back(Stream::of_run(match->seed()).of_hand(number, Stream::Use::training));
    }
    Scheduler scheduler(lineup_, error_handler_for(*match));
    visited_.reserve(played.size() * kUsualVisits * (is_alone_ ? 1 : players));
    scheduler.play(played, [&](const Episode& hand, Action taken) {
      if (is_alone_ && hand.player() != 0) return;
      visits_.push_back({static_cast<std::size_t>(&hand - played.data()), taken});
      visited_.push_back(hand);
    });

    find_passes();
    std::vector<BySeat<Chips>> payoffs(played.size());
    std::ranges::transform(played, payoffs.begin(), payoffs_of);
    branch_hands_.reserve(2 * visits_.size());
    for (std::size_t i = 0; i < visits_.size(); ++i)
      branch_at(i, payoffs[visits_[i].deal], rngs[visits_[i].deal]);
    scheduler.play(branch_hands_);
    for (std::size_t i = 0; i < branches_.size(); ++i) {
      Visit& visit = visits_[branches_[i].visit];
      const Chips advantage =
          payoffs_of(branch_hands_[i])[visited_[branches_[i].visit].actor()] - visit.result;
      visit.advantages[static_cast<std::size_t>(branches_[i].action)] =
          static_cast<float>(advantage) * branches_[i].weight;
    }
  }

  void add_gradients(bool only_ring_charts, Minibatch minibatch) const {
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      const Betting& betting = visited_[i].state().betting();
      const float scale = kPlayoutWeight * per_chip(betting.rules());
      const auto pot = static_cast<float>(betting.pot());
      const auto [fold, call, raise] = visits_[i].advantages;
      const ForwardPass& pass = passes_[i];
      // Where it may not raise, it calls instead.
      const FoldAndRaise<float> gradient = policy_gradient(
          {pass.probs[0], pass.probs[2]}, {fold - call, betting.can_raise() ? raise - call : 0},
          {pass.fold, pass.raise}, minibatch.entropy_bonus * pot);
      const std::array fixed{in_fixed_point(gradient.fold * scale),
                             in_fixed_point(gradient.raise * scale)};
      for (const std::size_t place : pass.places) {
        if (only_ring_charts && !is_for_rings(scope_of(place / kLogitsInAChart))) continue;
        const ChartOf<std::uint32_t> sums = minibatch.gradients->on(place / kLogitsInAChart);
        sums[place % kLogitsInAChart] += fixed[0];
        sums[place % kLogitsInAChart + 1] += fixed[1];
      }
    }
  }

 private:
  void find_passes() {
    passes_.reserve(visited_.size());
    if (lineup_.keeps().record) {
      learner_->forward(*chart_kernel(), visited_, passes_);
      return;
    }
    for (Episode& hand : visited_) passes_.push_back(learner_->forward(hand.info_state()));
  }

  // Importance sampling: an unlikely action is tried only now and then, and then counts for more.
  void branch_at(std::size_t index, const BySeat<Chips>& payoffs, Stream& rng) {
    const Episode& hand = visited_[index];
    const ForwardPass& pass = passes_[index];
    Visit& visit = visits_[index];
    visit.result = payoffs[hand.actor()];
    visit.advantages[0] =
        static_cast<float>(-hand.state().betting().paid(hand.actor()) - visit.result);
    const LegalActions legal = hand.state().betting().legal_actions();
    const ActionProbs probs = as_allowed(pass.probs, legal);
    for (const Action action : {Action::call, Action::raise}) {
      if (action == visit.taken || !pass.choices.has(action) || !legal.has(action)) continue;
      const float chance = std::min(0.02F + 8 * probs[static_cast<std::size_t>(action)], 1.0F);
      if (!bernoulli(chance, rng)) continue;
      branches_.push_back({index, action, 1 / chance});
      branch_hands_.emplace_back(hand).act(action);
    }
  }

  const Games* games_;
  std::shared_ptr<const LearnerPolicy> learner_;
  bool is_alone_;
  Lineup lineup_;
  std::vector<Visit> visits_;
  std::vector<Episode> visited_;     // by visit: the hand as it stood
  std::vector<ForwardPass> passes_;  // likewise
  std::vector<Branch> branches_;
  std::vector<Episode> branch_hands_;
};

}  // namespace

void learn_from_playouts(const Games& games, std::int64_t begin, std::int64_t end,
                         const std::optional<AnyPlayer>& opponent, bool only_ring_charts,
                         Minibatch minibatch) {
  std::vector<std::int64_t> deals(end - begin);
  std::iota(deals.begin(), deals.end(), begin);
  // A batch of columns or observations has one set of rules.
  const bool mixes = !opponent || agent_of(*opponent)->traits().policy != nullptr;
  const auto group_of = [&](std::int64_t deal) { return mixes ? 0 : games.rules_of(deal); };
  if (!mixes)
    std::ranges::sort(deals, {},
                      [&](std::int64_t deal) { return std::pair(group_of(deal), deal); });
  for (auto first = deals.begin(); first != deals.end();) {
    const auto last = std::ranges::upper_bound(first, deals.end(), group_of(*first), {}, group_of);
    Playouts playouts(games, *minibatch.parameters, opponent);
    playouts.play({first, last});
    playouts.add_gradients(only_ring_charts, minibatch);
    first = last;
  }
}

}  // namespace razz::detail
