#include "advice/grade.hpp"

#include "advice/counsel.hpp"
#include "razz/error.hpp"
#include "record/behind.hpp"
#include "system/threads.hpp"

namespace razz::detail {
namespace {

// Most choices are plain after a few deals. Each round has deals of its own.
constexpr std::array<std::int64_t, 3> kDealsToChoose{100, 400, 1600};
constexpr std::int64_t kDealsToMeasure = 2000;

// A history does not say where its room caps the betting, so no raise is missed past the usual cap.
LegalActions choices_in(const Snapshot& view, Action taken) {
  const bool is_offered = taken == Action::raise || view.wagers < cap_assumed(view.rules, 0);
  const LegalActions choices = worth_weighing(view);
  return {choices.has(Action::fold), choices.has(Action::raise) && is_offered};
}

Grade grade_of(const Choice& choice, const Counsel& counsel, const Stop& stop) {
  const LegalActions legal = choices_in(*choice.view, choice.action);
  if (counsel.solved) {
    Worth worth = *counsel.solved;
    worth.legal = legal;
    if (worth.best() == choice.action || worth.is_close(choice.action)) return {choice.action};
    return {worth.best(), worth.value(worth.best()) - worth.value(choice.action),
            worth.noise_between(worth.best(), choice.action)};
  }
  Sampling sampling{.watch = [&stop](std::int64_t) { stop.check(); }};
  const auto sample = [&](std::int64_t deals) {
    sampling.first += std::exchange(sampling.count, deals);
    return counsel.sample(legal, sampling);
  };
  Action best = choice.action;
  for (const std::int64_t deals : kDealsToChoose) {
    const Worth worth = sample(deals);
    best = worth.best();
    if (!worth.is_close(Action::fold) && !worth.is_close(Action::call) &&
        !worth.is_close(Action::raise))
      break;
  }
  if (best == choice.action) return {best};
  // The best of some noisy values is too high, so its gain is measured afresh.
  const Worth worth = sample(kDealsToMeasure);
  return {best, worth.value(best) - worth.value(choice.action),
          worth.noise_between(best, choice.action)};
}

}  // namespace

std::vector<Verdict> grade(std::span<const Choice> choices, const Strategy& strategy, int threads,
                           const std::function<void()>& watch) {
  const std::vector<Entrant> entrants(kMaxSeats, strategy);
  std::vector<Verdict> verdicts(choices.size());
  const auto job = [&](std::uint64_t index, const Stop& stop) {
    const Choice& choice = choices[index];
    if (lacks_a_card(*choice.view)) return;
    const Company company{entrants, choice.seed, [&stop] { stop.check(); }};
    try {
      verdicts[index] = grade_of(choice, Counsel(*choice.view, company, Reads()), stop);
    } catch (const Error& error) {
      verdicts[index] = std::string(error.what());
    }
  };
  run_long_jobs(choices.size(), threads, job, watch);
  return verdicts;
}

}  // namespace razz::detail
