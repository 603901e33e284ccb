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
// Room for every two door cards of a heads-up game, among the later streets' spots.
constexpr std::size_t kSolutionsToKeep = 600;

// A history does not say where its room caps the betting, so no raise is missed past the usual cap.
LegalActions choices_in(const Snapshot& view, Action taken) {
  const bool is_offered = taken == Action::raise || view.wagers < cap_assumed(view.rules, 0);
  const LegalActions choices = actions_to_value(view);
  return {choices.has(Action::fold), choices.has(Action::raise) && is_offered};
}

// By a seat's place among those dealt in: a table with the player's own strategy there.
using Lineups = std::vector<Lineup>;
using Solutions = LruCache<Spot, Subgame>;

Lineups lineups_for(const Strategy& own, const AnyPlayer& opponents) {
  Lineups lineups;
  for (int place = 0; place < kMaxSeats; ++place) {
    std::vector<AnyPlayer> players(kMaxSeats, opponents);
    players[place] = own;
    lineups.emplace_back(players);
  }
  return lineups;
}

// One decision's action values, against one opponent model.
class ValueEstimator {
 public:
  ValueEstimator(const Choice& choice, const Lineups& lineups, Solutions& solutions,
                 const Stop& stop)
      : models_{&lineups[place_among(seats_dealt_in(*choice.view), choice.view->seat)], choice.seed,
                [&stop] { stop.check(); }, &solutions},
        analysis_(*choice.view, models_, Reads(), true,
                  [&choice](ActionValues values) {
                    values.legal = choices_in(*choice.view, choice.action);
                    return values.best() != choice.action && !values.is_close(choice.action);
                  }),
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
  OpponentModels models_;
  Analysis analysis_;
  Sampling sampling_;
};

Action best_of(LegalActions legal, Action taken, ValueEstimator& estimator) {
  Action best = taken;
  for (const std::int64_t deals : kDealsToChoose) {
    const ActionValues values = estimator.values(legal, deals);
    if (estimator.is_solved()) return values.is_close(taken) ? taken : values.best();
    best = values.best();
    if (!values.is_close(Action::fold) && !values.is_close(Action::call) &&
        !values.is_close(Action::raise))
      break;
    // A raise takes half of the playouts, so one that is clearly worse is tried no more.
    if (best != Action::raise && !values.is_close(Action::raise))
      legal = {legal.has(Action::fold), false};
  }
  return best;
}

// It must win by more than noise, since a loss that cannot be shown is no ground to list one.
bool wins_over(Action better, Action taken, ValueEstimator& estimator) {
  const auto is_either = [&](Action action) { return action == better || action == taken; };
  for (const std::int64_t deals : kDealsToChoose) {
    const ActionValues values = estimator.values({true, is_either(Action::raise)}, deals);
    const double gain = values.value(better) - values.value(taken);
    if (std::abs(gain) > values.noise_between(better, taken)) return gain > 0;
  }
  return false;
}

// The first of `models` is of the opponents, and the rest are the alternatives.
Grade grade_of(const Choice& choice, const Policy& own, std::span<const Lineups> models,
               Solutions& solutions, const Stop& stop) {
  const Action taken = choice.action;
  const LegalActions legal = choices_in(*choice.view, taken);
  ValueEstimator estimator(choice, models.front(), solutions, stop);
  Grade grade{.best = best_of(legal, taken, estimator), .faces_a_bet = legal.has(Action::fold)};
  const ActionProbs mix = as_allowed(own.probs_at(estimator.info_state()), legal);
  const bool is_best = grade.best == taken;
  if (is_best && mix[static_cast<int>(taken)] == 1) return grade;

  // The best of some noisy values is too high, so its gain is measured afresh.
  const bool raise_counts = mix[2] > 0 || taken == Action::raise || grade.best == Action::raise;
  const ActionValues values = estimator.values({legal.has(Action::fold), raise_counts},
                                               is_best ? kDealsBesideOwn : kDealsToMeasure);
  for (const Action action : {Action::fold, Action::call, Action::raise})
    grade.beside_own +=
        mix[static_cast<int>(action)] * (values.value(action) - values.value(taken));
  if (is_best) return grade;
  grade.loss = values.value(grade.best) - values.value(taken);
  grade.ci95 = values.ci95_between(grade.best, taken);
  if (grade.loss <= grade.ci95) return grade;
  grade.is_robust = std::ranges::all_of(models.subspan(1), [&](const Lineups& lineups) {
    ValueEstimator other(choice, lineups, solutions, stop);
    return wins_over(grade.best, taken, other);
  });
  return grade;
}

}  // namespace

std::vector<GradeOrReason> grade(std::span<const Choice> choices, const GradingModels& models,
                                 int threads, const std::function<void()>& watch) {
  std::vector<GradeOrReason> outcomes(choices.size());
  std::vector<Lineups> lineups;
  lineups.push_back(lineups_for(models.own, models.opponents));
  for (const AnyPlayer& other : models.alternatives)
    lineups.push_back(lineups_for(models.own, other));
  Solutions solutions(kSolutionsToKeep);
  const auto job = [&](std::uint64_t index, const Stop& stop) {
    if (lacks_a_card(*choices[index].view)) return;
    try {
      outcomes[index] =
          grade_of(choices[index], *parts_of(models.own).policy, lineups, solutions, stop);
    } catch (const Error& error) {
      outcomes[index] = std::string(error.what());
    }
  };
  run_long_jobs(choices.size(), threads, job, watch);
  return outcomes;
}

}  // namespace razz::detail
