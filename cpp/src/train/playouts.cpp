#include "train/playouts.hpp"

#include <algorithm>
#include <vector>

#include "agent/scheduler.hpp"

namespace razz::detail {
namespace {

// A playout's rewards are far larger than those of a range traversal's many hands.
constexpr float kPlayoutWeight = 1.0F / 64;

// The parameters at one decision, with what their gradient needs.
struct ForwardPass {
  ForwardPass(const Parameters& parameters, const InfoState& info) {
    const PublicState& state = *info.public_state;
    const int rival = rival_of(state, state.actor);
    choices = parameters.config().choices(state, state.legal);
    buckets = Bucketer(state, state.actor, rival)(down_ranks(info));
    charts = charts_for(state, state.actor, rival, parameters.config());
    for_each_logit(charts, buckets, [&](std::size_t chart, std::size_t place) {
      fold += parameters.logits(chart)[place];
      raise += parameters.logits(chart)[place + 1];
    });
    if (!choices.has(Action::fold)) fold = kMaskedLogit;
    if (!choices.has(Action::raise)) raise = kMaskedLogit;
    probs = softmax(fold, raise);
  }

  LegalActions choices;
  Buckets buckets{};
  Charts charts;
  float fold = 0;  // its logit
  float raise = 0;
  ActionProbs probs{};
};

// The parameters as they stand, with exploration.
class LearnerPolicy final : public Policy {
 public:
  explicit LearnerPolicy(const Parameters& parameters)
      : Policy({.reads_decisions = false}), parameters_(&parameters) {}

  void probs(std::span<const InfoState> infos, std::span<ActionProbs> out) const override {
    for (std::size_t i = 0; i < infos.size(); ++i) {
      const ForwardPass pass(*parameters_, infos[i]);
      for (std::size_t action = 0; action < out[i].size(); ++action) {
        const bool is_choice = pass.choices.has(static_cast<Action>(action));
        out[i][action] = is_choice ? with_exploration(pass.probs[action], pass.choices) : 0;
      }
    }
  }

 private:
  const Parameters* parameters_;
};

// One of the learner's decisions in a deal's first playing.
struct Visit {
  ForwardPass pass;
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

Lineup lineup_for(const Parameters& parameters, const std::optional<AnyPlayer>& opponent,
                  int players) {
  const AnyPlayer learner(std::make_shared<LearnerPolicy>(parameters));
  std::vector<AnyPlayer> seated(players, opponent.value_or(learner));
  seated.front() = learner;
  return Lineup(seated);
}

class Playouts {
 public:
  Playouts(const Match& match, const Parameters& parameters,
           const std::optional<AnyPlayer>& opponent)
      : match_(&match),
        parameters_(&parameters),
        is_alone_(opponent.has_value()),
        lineup_(lineup_for(parameters, opponent, match.players())) {}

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

    branch_hands_.reserve(played.size() * 8);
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
    for (const Visit& visit : visits_) {
      const ForwardPass& pass = visit.pass;
      const std::array<float, 2> gradient =
          policy_gradient(pass.probs, visit.advantages, pass.fold, pass.raise,
                          minibatch.entropy_bonus * static_cast<float>(visit.pot));
      const std::array fixed{Gradients::in_fixed_point(gradient[0] * scale),
                             Gradients::in_fixed_point(gradient[1] * scale)};
      for_each_logit(pass.charts, pass.buckets, [&](std::size_t chart, std::size_t place) {
        if (chart < first_chart) return;
        const ChartOf<std::uint32_t> sums = minibatch.gradients->on(chart);
        sums[place] += fixed[0];
        sums[place + 1] += fixed[1];
      });
    }
  }

 private:
  void branch_from(const Episode& played) {
    Stream rng = Stream::of_run(match_->seed()).of_hand(played.number, Stream::Use::training);
    const BySeat<Chips> payoffs = payoffs_of(played);
    Episode::Keeps keeps = lineup_.keeps();
    keeps.public_state = true;
    Episode hand(*match_, played.number, keeps);
    for (const Decision taken : played.decisions()) {
      if (!is_alone_ || hand.player() == 0) branch_at(hand, taken, payoffs[taken.seat], rng);
      hand.act(taken.action);
    }
  }

  // Importance sampling: an unlikely action is tried only now and then, and then counts for more.
  void branch_at(Episode& hand, Decision taken, Chips result, Stream& rng) {
    const Betting& betting = hand.state().betting();
    Visit& visit = visits_.emplace_back(
        Visit{{*parameters_, hand.info_state()}, taken.seat, betting.pot(), result});
    visit.advantages[0] = static_cast<float>(-betting.paid(taken.seat) - result);
    for (const Action action : {Action::call, Action::raise}) {
      if (action == taken.action || !visit.pass.choices.has(action)) continue;
      const float chance =
          std::min(0.02F + 8 * visit.pass.probs[static_cast<std::size_t>(action)], 1.0F);
      if (!bernoulli(chance, rng)) continue;
      branches_.push_back({visits_.size() - 1, action, 1 / chance});
      branch_hands_.emplace_back(hand).act(action);
    }
  }

  const Match* match_;
  const Parameters* parameters_;
  bool is_alone_;
  Lineup lineup_;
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
