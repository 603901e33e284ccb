#include "analysis/grade.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/analysis.hpp"
#include "game/log.hpp"
#include "policy/chart_policy.hpp"
#include "razz/error.hpp"
#include "subgame/subgame.hpp"
#include "system/threads.hpp"

namespace razz::detail {
namespace {

// Most choices are plain after a few deals. Each round has deals of its own.
constexpr std::array<std::int64_t, 3> kDealsToChoose{100, 400, 1600};
constexpr std::int64_t kDealsToMeasure = 2000;
constexpr std::int64_t kDealsBesideOwn = 200;

// A history does not say where its room caps the betting, so no raise is missed past the usual cap.
LegalActions choices_in(const Snapshot& view, Action taken) {
  const bool is_offered = taken == Action::raise || view.wagers < cap_assumed(view.rules, 0);
  const LegalActions choices = actions_to_value(view);
  return {choices.has(Action::fold), choices.has(Action::raise) && is_offered};
}

// One decision against one kind of opponent.
class Valuer {
 public:
  Valuer(const Choice& choice, const Strategy& own, const AnyPlayer& opponents, const Stop& stop)
      : lineup_(seated(*choice.view, own, opponents)),
        models_{&lineup_, choice.seed, [&stop] { stop.check(); }},
        analysis_(*choice.view, models_, Reads()),
        sampling_{.watch = [&stop](std::int64_t) { stop.check(); }} {}

  [[nodiscard]] bool is_solved() const { return analysis_.solved.has_value(); }
  [[nodiscard]] InfoState info_state() const { return analysis_.decision.info_state(); }

  // From so many new deals, unless it is solved.
  ActionValues values(LegalActions legal, std::int64_t deals) {
    sampling_.first += std::exchange(sampling_.count, deals);
    ActionValues found = analysis_.solved ? *analysis_.solved : analysis_.sample(legal, sampling_);
    found.legal = legal;
    return found;
  }

 private:
  static Lineup seated(const Snapshot& view, const Strategy& own, const AnyPlayer& opponents) {
    std::vector<AnyPlayer> players(kMaxSeats, opponents);
    players[place_among(seats_dealt_in(view), view.seat)] = own;
    return Lineup(players);
  }

  Lineup lineup_;
  OpponentModels models_;
  Analysis analysis_;
  Sampling sampling_;
};

Action best_of(LegalActions legal, Action taken, Valuer& valuer) {
  Action best = taken;
  for (const std::int64_t deals : kDealsToChoose) {
    const ActionValues values = valuer.values(legal, deals);
    if (valuer.is_solved()) return values.is_close(taken) ? taken : values.best();
    best = values.best();
    if (!values.is_close(Action::fold) && !values.is_close(Action::call) &&
        !values.is_close(Action::raise))
      break;
  }
  return best;
}

// It must win by more than noise, since a loss that cannot be shown is no ground to list one.
bool wins_over(Action better, Action taken, Valuer& valuer) {
  const auto is_either = [&](Action action) { return action == better || action == taken; };
  for (const std::int64_t deals : kDealsToChoose) {
    const ActionValues values = valuer.values({true, is_either(Action::raise)}, deals);
    const double gain = values.value(better) - values.value(taken);
    if (std::abs(gain) > values.noise_between(better, taken)) return gain > 0;
  }
  return false;
}

Grade grade_of(const Choice& choice, const GradingModels& models, const Stop& stop) {
  const Action taken = choice.action;
  const LegalActions legal = choices_in(*choice.view, taken);
  Valuer valuer(choice, models.own, models.opponents, stop);
  Grade grade{best_of(legal, taken, valuer)};
  const ActionProbs mix =
      as_allowed(parts_of(models.own).policy->probs_at(valuer.info_state()), legal);
  const bool is_best = grade.best == taken;
  if (is_best && mix[static_cast<int>(taken)] == 1) return grade;

  // The best of some noisy values is too high, so its gain is measured afresh.
  const ActionValues values = valuer.values(legal, is_best ? kDealsBesideOwn : kDealsToMeasure);
  for (const Action action : {Action::fold, Action::call, Action::raise})
    grade.beside_own +=
        mix[static_cast<int>(action)] * (values.value(action) - values.value(taken));
  if (is_best) return grade;
  grade.loss = values.value(grade.best) - values.value(taken);
  grade.ci95 = values.noise_between(grade.best, taken);
  if (grade.loss <= grade.ci95) return grade;
  grade.is_robust = std::ranges::all_of(models.doubts, [&](const AnyPlayer& opponents) {
    Valuer other(choice, models.own, opponents, stop);
    return wins_over(grade.best, taken, other);
  });
  return grade;
}

}  // namespace

std::vector<GradeOrReason> grade(std::span<const Choice> choices, const GradingModels& models,
                                 int threads, const std::function<void()>& watch) {
  std::vector<GradeOrReason> outcomes(choices.size());
  const auto job = [&](std::uint64_t index, const Stop& stop) {
    if (lacks_a_card(*choices[index].view)) return;
    try {
      outcomes[index] = grade_of(choices[index], models, stop);
    } catch (const Error& error) {
      outcomes[index] = std::string(error.what());
    }
  };
  run_long_jobs(choices.size(), threads, job, watch);
  return outcomes;
}

}  // namespace razz::detail
