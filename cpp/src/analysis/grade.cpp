#include "analysis/grade.hpp"

#include "analysis/analysis.hpp"
#include "razz/error.hpp"
#include "subgame/subgame.hpp"
#include "system/threads.hpp"

namespace razz::detail {
namespace {

// Most choices are plain after a few deals. Each round has deals of its own.
constexpr std::array<std::int64_t, 3> kDealsToChoose{100, 400, 1600};
constexpr std::int64_t kDealsToMeasure = 2000;

// A history does not say where its room caps the betting, so no raise is missed past the usual cap.
LegalActions choices_in(const Snapshot& view, Action taken) {
  const bool is_offered = taken == Action::raise || view.wagers < cap_assumed(view.rules, 0);
  const LegalActions choices = actions_to_value(view);
  return {choices.has(Action::fold), choices.has(Action::raise) && is_offered};
}

Grade grade_of(const Choice& choice, const Analysis& analysis, const Stop& stop) {
  const LegalActions legal = choices_in(*choice.view, choice.action);
  if (analysis.solved) {
    ActionValues values = *analysis.solved;
    values.legal = legal;
    if (values.best() == choice.action || values.is_close(choice.action)) return {choice.action};
    return {values.best(), values.value(values.best()) - values.value(choice.action),
            values.noise_between(values.best(), choice.action)};
  }
  Sampling sampling{.watch = [&stop](std::int64_t) { stop.check(); }};
  const auto sample = [&](std::int64_t deals) {
    sampling.first += std::exchange(sampling.count, deals);
    return analysis.sample(legal, sampling);
  };
  Action best = choice.action;
  for (const std::int64_t deals : kDealsToChoose) {
    const ActionValues values = sample(deals);
    best = values.best();
    if (!values.is_close(Action::fold) && !values.is_close(Action::call) &&
        !values.is_close(Action::raise))
      break;
  }
  if (best == choice.action) return {best};
  // The best of some noisy values is too high, so its gain is measured afresh.
  const ActionValues values = sample(kDealsToMeasure);
  return {best, values.value(best) - values.value(choice.action),
          values.noise_between(best, choice.action)};
}

}  // namespace

std::vector<GradeOrReason> grade(std::span<const Choice> choices, const Strategy& strategy,
                                 int threads, const std::function<void()>& watch) {
  const Lineup lineup(std::vector<AnyPlayer>(kMaxSeats, strategy));
  std::vector<GradeOrReason> outcomes(choices.size());
  const auto job = [&](std::uint64_t index, const Stop& stop) {
    const Choice& choice = choices[index];
    if (lacks_a_card(*choice.view)) return;
    const OpponentModels models{&lineup, choice.seed, [&stop] { stop.check(); }};
    try {
      outcomes[index] = grade_of(choice, Analysis(*choice.view, models, Reads()), stop);
    } catch (const Error& error) {
      outcomes[index] = std::string(error.what());
    }
  };
  run_long_jobs(choices.size(), threads, job, watch);
  return outcomes;
}

}  // namespace razz::detail
