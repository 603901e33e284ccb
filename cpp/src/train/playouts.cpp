#include "train/playouts.hpp"

#include <algorithm>
#include <vector>

#include "agent/episode.hpp"
#include "agent/scheduler.hpp"

namespace razz::detail {
namespace {

// A playout's gains are far larger than those of a duel's many hands.
constexpr float kWeight = 1.0F / 64;

// How the pupil sees one decision.
struct Thought {
  Thought(const Parameters& parameters, const View& view) {
    const PublicState scene = scene_of(view);
    const int rival = rival_of(scene, view.seat());
    choices = parameters.config().choices(scene, view.legal_actions());
    buckets = Bucketer(scene, view.seat(), rival)(down_of(view));
    charts = charts_for(scene, view.seat(), rival, parameters.config());
    for_each_logit(charts, buckets, [&](std::size_t chart, std::size_t place) {
      fold += parameters.logits(chart)[place];
      raise += parameters.logits(chart)[place + 1];
    });
    if (!choices.has(Action::fold)) fold = kNever;
    if (!choices.has(Action::raise)) raise = kNever;
    mix = mix_of(fold, raise);
  }

  [[nodiscard]] Action action(std::uint32_t roll) const {
    ActionProbs played{};
    for (const Action action : {Action::fold, Action::call, Action::raise}) {
      const auto number = static_cast<std::size_t>(action);
      if (choices.has(action)) played[number] = with_exploration(mix[number], choices);
    }
    return action_for(played, roll);
  }

  LegalActions choices;
  Buckets buckets{};
  Charts charts;
  float fold = 0;
  float raise = 0;
  ActionProbs mix{};
};

// One of the pupil's decisions in a deal's first playing.
struct Fork {
  Thought thought;
  int seat;
  Chips pot;
  Chips result;                  // of the deal as it was played
  std::array<float, 3> gains{};  // over that, by action
};

// Another action at a fork.
struct Branch {
  std::size_t fork;
  Action action;
  float weight;
};

BySeat<Chips> payoffs_of(const Episode& hand) {
  BySeat<Chips> payoffs{};
  hand.results(payoffs.data());
  return payoffs;
}

class Playouts {
 public:
  Playouts(const Match& match, const Parameters& parameters, const Entrant* opponent)
      : match_(&match), parameters_(&parameters), is_alone_(opponent != nullptr) {
    const AskNative ask = [&parameters](const View& view) {
      return Thought(parameters, view).action(roll_of(view));
    };
    entrants_.assign(match.players(), opponent != nullptr ? *opponent : Entrant(ask));
    entrants_.front() = ask;
  }

  void play(std::int64_t begin, std::int64_t end) {
    const int players = match_->players();
    std::vector<Episode> played;
    played.reserve(end - begin);
    for (std::int64_t deal = begin; deal < end; ++deal) {
      played.emplace_back(*match_, deal * players + deal % players, kKeeps);
    }
    Scheduler<Episode> on_state(entrants_);
    on_state.play(played);
    branch_hands_.reserve(played.size() * 8);
    for (const Episode& hand : played) branch_from(hand);
    on_state.play(branch_hands_);
    for (std::size_t i = 0; i < branches_.size(); ++i) {
      Fork& fork = forks_[branches_[i].fork];
      const Chips gain = payoffs_of(branch_hands_[i])[fork.seat] - fork.result;
      fork.gains[static_cast<std::size_t>(branches_[i].action)] =
          static_cast<float>(gain) * branches_[i].weight;
    }
  }

  void write(std::size_t first_chart, Minibatch minibatch) const {
    const float scale = kWeight * per_chip(match_->rules());
    for (const Fork& fork : forks_) {
      const Thought& thought = fork.thought;
      const std::array<float, 2> gains =
          gains_of(thought.mix, fork.gains, thought.fold, thought.raise,
                   minibatch.entropy_bonus * static_cast<float>(fork.pot));
      const std::array gradients{Gradients::note_of(gains[0] * scale),
                                 Gradients::note_of(gains[1] * scale)};
      for_each_logit(thought.charts, thought.buckets, [&](std::size_t chart, std::size_t place) {
        if (chart < first_chart) return;
        const ChartOf<std::uint32_t> sums = minibatch.gradients->on(chart);
        sums[place] += gradients[0];
        sums[place + 1] += gradients[1];
      });
    }
  }

 private:
  static constexpr Episode::Keeps kKeeps{.decisions = true};

  void branch_from(const Episode& played) {
    Stream rng = Stream::of_run(match_->seed()).of_hand(played.number(), Stream::Use::training);
    const BySeat<Chips> payoffs = payoffs_of(played);
    Episode hand(*match_, played.number(), kKeeps);
    for (const Decision taken : played.decisions()) {
      if (!is_alone_ || hand.player() == 0) fork_at(hand, taken, payoffs[taken.seat], rng);
      hand.act(taken.action);
    }
  }

  // An unlikely action is tried only now and then, and counts for more when it is.
  void fork_at(const Episode& hand, Decision taken, Chips result, Stream& rng) {
    const Betting& betting = hand.state().betting();
    Fork& fork =
        forks_.emplace_back(Fork{{*parameters_, hand.view()}, taken.seat, betting.pot(), result});
    fork.gains[0] = static_cast<float>(-betting.paid(taken.seat) - result);
    for (const Action action : {Action::call, Action::raise}) {
      if (action == taken.action || !fork.thought.choices.has(action)) continue;
      const float chance =
          std::min(0.02F + 8 * fork.thought.mix[static_cast<std::size_t>(action)], 1.0F);
      if (!happens(chance, rng)) continue;
      branches_.push_back({forks_.size() - 1, action, 1 / chance});
      branch_hands_.emplace_back(hand).act(action);
    }
  }

  const Match* match_;
  const Parameters* parameters_;
  bool is_alone_;
  std::vector<Entrant> entrants_;
  std::vector<Fork> forks_;
  std::vector<Branch> branches_;
  std::vector<Episode> branch_hands_;
};

}  // namespace

void learn_from_playouts(const Match& match, std::int64_t begin, std::int64_t end,
                         const Entrant* opponent, std::size_t first_chart, Minibatch minibatch) {
  Playouts playouts(match, *minibatch.parameters, opponent);
  playouts.play(begin, end);
  playouts.write(first_chart, minibatch);
}

}  // namespace razz::detail
