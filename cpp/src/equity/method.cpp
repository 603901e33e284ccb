// Chooses between counting and sampling, and turns either's outcomes into equities.
#include "equity/method.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <limits>
#include <mutex>
#include <string>

#include "equity/exact.hpp"
#include "equity/runouts.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"

namespace razz::detail {
namespace {

// In the units of `estimated_work`. A step costs more once its table outgrows the caches.
constexpr double kWorkForASecond = 6e6;
constexpr double kWorkForAMinute = 5e7;
// A study of many matchups may take this many times as long as one.
constexpr double kStudyAllowance = 5;
// The estimate leaves out the players' orders, which at a full table can multiply the work many
// times over. So `auto` gives up counting once it has cost this much.
constexpr double kCostOfASecond = 1.1e9;
// These two bound `exact` in the same way. The states of two ranks then fill under 1.5 GB.
constexpr double kMostWorkPerEstimate = 12;
constexpr std::size_t kMostStates = 8'000'000;

constexpr std::int64_t kMaxSamples = 1'000'000'000'000'000;
constexpr double kSamples = 1e6;
constexpr double kSamplesInAStudy = 1e5;
constexpr double kProposalsPerSample = 30;  // beyond which the default is fewer samples
constexpr double kProposalsPerJob = 1 << 15;

using Answers = std::vector<std::optional<MatchupEquity>>;

// `places` says where each player stands in the outcomes. With no samples, they are exact.
std::optional<MatchupEquity> summarise(const Outcomes& outcomes, std::span<const int> places,
                                       std::int64_t samples) {
  const std::size_t sets = std::size_t{1} << places.size();
  const double all = std::accumulate(outcomes.begin(), outcomes.begin() + sets, 0.0);
  if (all == 0) return std::nullopt;

  MatchupEquity answer{{.samples = samples}, samples == 0 ? all : 0};
  Equity& result = answer.equity;
  for (std::size_t seat = 0; seat < places.size(); ++seat) {
    double squares = 0;
    for (unsigned winners = 1; winners < sets; ++winners) {
      if ((winners >> places[seat] & 1) == 0) continue;
      const double chance = outcomes[winners] / all;
      const double share = 1.0 / std::popcount(winners);
      (share == 1 ? result.win : result.tie)[seat] += chance;
      result.equity[seat] += chance * share;
      squares += chance * share * share;
    }
    if (samples == 0) continue;
    // Never less than one sample's worth: a result that no sample met may still be possible.
    const double variance = std::max(0.0, squares - result.equity[seat] * result.equity[seat]);
    result.standard_error[seat] = std::max(std::sqrt(variance / std::max(all - 1, 1.0)), 1 / all);
  }
  return answer;
}

// The order of the players must not change an answer, even in its last digit.
struct SortedMatchup {
  explicit SortedMatchup(Matchup original)
      : matchup(std::move(original)), places(sort_players(matchup)) {}

  [[nodiscard]] std::optional<MatchupEquity> answer(const Outcomes& outcomes,
                                                    std::int64_t samples) const {
    return summarise(outcomes, std::span(places).first(matchup.players.size()), samples);
  }

  Matchup matchup;
  BySeat<int> places;
};

std::optional<Answers> try_exact(const std::vector<SortedMatchup>& matchups,
                                 const EquitySettings& options) {
  const bool heads_up = matchups.front().matchup.players.size() == 2;
  const bool insist = options.method == EquityMethod::exact;
  const double allowance = matchups.size() > 1 ? kStudyAllowance : 1;
  const double most = insist ? kWorkForAMinute : allowance * kWorkForASecond;

  std::vector<ExactPlan> plans;
  plans.reserve(matchups.size());
  double work = 0;
  for (const SortedMatchup& sorted : matchups) {
    plans.emplace_back(sorted.matchup);
    if (heads_up) continue;
    work += plans.back().estimated_work();
    if (work > most) return std::nullopt;
  }

  constexpr double kNoLimit = std::numeric_limits<double>::infinity();
  std::function<void()> watch;
  if (options.progress) watch = [&options] { options.progress(0, 0); };
  Budget budget{.work = heads_up || !insist ? kNoLimit : most * kMostWorkPerEstimate,
                .cost = heads_up || insist ? kNoLimit : allowance * kCostOfASecond,
                .states = kMostStates,
                .watch = &watch};
  Answers answers;
  try {
    for (std::size_t i = 0; i < matchups.size(); ++i) {
      answers.push_back(matchups[i].answer(plans[i].solve(budget), 0));
    }
  } catch (const OverBudget&) {
    return std::nullopt;
  }
  return answers;
}

Outcomes sample(const Matchup& matchup, const HoleDealer& holes, std::int64_t samples,
                const EquitySettings& options) {
  // The split into jobs depends on the matchup alone, and each job has a stream of its own.
  const auto per_job = static_cast<std::int64_t>(std::ceil(kProposalsPerJob * holes.acceptance()));
  const Stream run = Stream::of_run(options.seed);
  WinCounts counts{};
  std::mutex counts_mutex;
  std::atomic<std::int64_t> done = 0;
  const auto play = [&](std::uint64_t job) {
    WinCounts own{};
    const std::int64_t before = static_cast<std::int64_t>(job) * per_job;
    const std::int64_t count = std::min(per_job, samples - before);
    Runouts(matchup, &holes, run.of_hand(job, Stream::Use::equity)).play(count, own);
    done += count;
    const std::scoped_lock lock(counts_mutex);
    std::ranges::transform(counts, own, counts.begin(), std::plus());
  };
  std::function<void()> watch;
  if (options.progress) watch = [&] { options.progress(done, samples); };
  run_jobs((samples + per_job - 1) / per_job, options.threads, play, watch);

  Outcomes outcomes{};
  std::ranges::transform(counts, outcomes.begin(),
                         [](std::int64_t n) { return static_cast<double>(n); });
  return outcomes;
}

Answers sample_all(const std::vector<SortedMatchup>& matchups, const EquitySettings& options) {
  std::vector<HoleDealer> dealers;
  double acceptance = 1;
  for (const SortedMatchup& sorted : matchups) {
    const HoleDealer& dealer = dealers.emplace_back(sorted.matchup);
    if (dealer.acceptance() > 0) acceptance = std::min(acceptance, dealer.acceptance());
    if (options.progress) options.progress(0, 0);
  }
  const double usual = matchups.size() > 1 ? kSamplesInAStudy : kSamples;
  const std::int64_t samples = options.samples.value_or(static_cast<std::int64_t>(
      std::clamp(usual * kProposalsPerSample * acceptance, 100.0, usual)));

  Answers answers(matchups.size());
  for (std::size_t i = 0; i < matchups.size(); ++i) {
    if (dealers[i].acceptance() == 0) continue;
    answers[i] =
        matchups[i].answer(sample(matchups[i].matchup, dealers[i], samples, options), samples);
    if (options.progress) options.progress(samples, samples);
  }
  return answers;
}

}  // namespace

void refuse_ranges() {
  throw Error(
      "no deal fits all the ranges at once, or too few to sample: together they need more of some "
      "rank than is left");
}

Answers equities_of(std::span<const Matchup> matchups, const EquitySettings& options) {
  check_range("samples", options.samples.value_or(1), 1, kMaxSamples);
  const std::vector<SortedMatchup> sorted(matchups.begin(), matchups.end());
  if (options.method != EquityMethod::sample) {
    if (std::optional<Answers> answers = try_exact(sorted, options)) return *answers;
    if (options.method == EquityMethod::exact) {
      throw Error("counting every deal for these " +
                  std::to_string(matchups.front().players.size()) +
                  " hands would take over a minute or 2 GB, as too many cards are unknown; use the "
                  "method 'sample' or 'auto'");
    }
  }
  return sample_all(sorted, options);
}

Equity equity(const EquityQuery& query, const EquitySettings& options) {
  const Matchup matchup = matchup_of(query);
  const std::optional<MatchupEquity> answer = equities_of({&matchup, 1}, options).front();
  if (!answer) refuse_ranges();
  return answer->equity;
}

}  // namespace razz::detail
