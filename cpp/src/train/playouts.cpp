#include "train/playouts.hpp"

#include <algorithm>
#include <vector>

#include "agent/scheduler.hpp"
#include "train/forward_pass.hpp"

namespace razz::detail {
namespace {

// A playout's rewards are far larger than those of a range traversal's many hands.
constexpr float kPlayoutWeight = 1.0F / 64;

// One of the learner's decisions in a deal's first playing.
struct Visit {
  int seat;
  Chips pot;
  Chips result;                       // of the deal as it was played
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
  Playouts(const Match& match, const Parameters& parameters,
           const std::optional<AnyPlayer>& opponent)
      : match_(&match),
        learner_(std::make_shared<LearnerPolicy>(parameters)),
        is_alone_(opponent.has_value()),
        lineup_(lineup_for(AnyPlayer(learner_), opponent, match.players())) {}

  void play(std::int64_t begin, std::int64_t end) {
    const int players = match_->players();
    Episode::Keeps keeps = lineup_.keeps();
    keeps.decisions = true;
    std::vector<Episode> played;
    played.reserve(end - begin);
    for (std::int64_t deal = begin; deal < end; ++deal) {
      played.emplace_back(*match_, deal * players + deal % players, keeps);
    }
    Scheduler scheduler(lineup_, error_handler_for(*match_));
    scheduler.play(played);

    find_passes(played);
    branch_hands_.reserve(2 * passes_.size());
    for (const Episode& hand : played) branch_from(hand);
    scheduler.play(branch_hands_);
    for (std::size_t i = 0; i < branches_.size(); ++i) {
      Visit& visit = visits_[branches_[i].visit];
      const Chips advantage = payoffs_of(branch_hands_[i])[visit.seat] - visit.result;
      visit.advantages[static_cast<std::size_t>(branches_[i].action)] =
          static_cast<float>(advantage) * branches_[i].weight;
    }
  }

  void add_gradients(std::size_t first_chart, Minibatch minibatch) const {
    const float scale = kPlayoutWeight * per_chip(match_->rules());
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      const Visit& visit = visits_[i];
      const ForwardPass& pass = passes_[i];
      const std::array<float, 2> gradient =
          policy_gradient(pass.probs, visit.advantages, pass.fold, pass.raise,
                          minibatch.entropy_bonus * static_cast<float>(visit.pot));
      const std::array fixed{Gradients::in_fixed_point(gradient[0] * scale),
                             Gradients::in_fixed_point(gradient[1] * scale)};
      for (const std::size_t place : pass.places) {
        if (place / kLogitsInAChart < first_chart) continue;
        const ChartOf<std::uint32_t> sums = minibatch.gradients->on(place / kLogitsInAChart);
        sums[place % kLogitsInAChart] += fixed[0];
        sums[place % kLogitsInAChart + 1] += fixed[1];
      }
    }
  }

 private:
  // Plays a hand again, and calls `use(hand, taken)` at each of the learner's decisions.
  template <class Use>
  void replay(const Episode& played, Episode::Keeps keeps, const Use& use) const {
    Episode hand(*match_, played.number, keeps);
    for (const Decision taken : played.decisions()) {
      if (!is_alone_ || hand.player() == 0) use(hand, taken);
      hand.act(taken.action);
    }
  }

  void find_passes(std::span<const Episode> played) {
    const ChartKernel* const kernel = chart_kernel();
    std::vector<DecisionRecord> records;
    for (const Episode& hand : played) {
      replay(hand, {.public_state = kernel == nullptr, .record = kernel != nullptr},
             [&](Episode& then, Decision /*taken*/) {
               if (kernel != nullptr) {
                 then.write(records.emplace_back());
               } else {
                 passes_.push_back(learner_->forward(then.info_state()));
               }
             });
    }
    if (kernel == nullptr) return;
    const std::size_t count = records.size();
    records.resize(count + kWidest);
    passes_.reserve(count);
    learner_->forward(*kernel, std::span(records).first(count), match_->players(), passes_);
  }

  void branch_from(const Episode& played) {
    Stream rng = Stream::of_run(match_->seed()).of_hand(played.number, Stream::Use::training);
    const BySeat<Chips> payoffs = payoffs_of(played);
    replay(played, lineup_.keeps(), [&](const Episode& hand, Decision taken) {
      branch_at(hand, taken, payoffs[taken.seat], rng);
    });
  }

  // Importance sampling: an unlikely action is tried only now and then, and then counts for more.
  void branch_at(const Episode& hand, Decision taken, Chips result, Stream& rng) {
    const Betting& betting = hand.state().betting();
    const ForwardPass& pass = passes_[visits_.size()];
    Visit& visit = visits_.emplace_back(Visit{taken.seat, betting.pot(), result});
    visit.advantages[0] = static_cast<float>(-betting.paid(taken.seat) - result);
    for (const Action action : {Action::call, Action::raise}) {
      if (action == taken.action || !pass.choices.has(action)) continue;
      const float chance = std::min(0.02F + 8 * pass.probs[static_cast<std::size_t>(action)], 1.0F);
      if (!bernoulli(chance, rng)) continue;
      branches_.push_back({visits_.size() - 1, action, 1 / chance});
      branch_hands_.emplace_back(hand).act(action);
    }
  }

  const Match* match_;
  std::shared_ptr<const LearnerPolicy> learner_;
  bool is_alone_;
  Lineup lineup_;
  std::vector<ForwardPass> passes_;  // by visit
  std::vector<Visit> visits_;
  std::vector<Branch> branches_;
  std::vector<Episode> branch_hands_;
};

}  // namespace

void learn_from_playouts(const Match& match, std::int64_t begin, std::int64_t end,
                         const std::optional<AnyPlayer>& opponent, std::size_t first_chart,
                         Minibatch minibatch) {
  Playouts playouts(match, *minibatch.parameters, opponent);
  playouts.play(begin, end);
  playouts.add_gradients(first_chart, minibatch);
}

}  // namespace razz::detail
