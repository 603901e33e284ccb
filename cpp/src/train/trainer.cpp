#include "train/trainer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "agent/agent.hpp"
#include "razz/error.hpp"
#include "system/cpus.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"
#include "train/optimiser.hpp"
#include "train/playouts.hpp"
#include "train/range_traversal.hpp"

namespace razz::detail {
namespace {

constexpr std::int64_t kTraversalsInAJob = 8;
constexpr std::int64_t kFewestPlayoutsInAJob = 64;
constexpr std::int64_t kMostPlayoutsInAJob = 256;
constexpr std::int64_t kPlayoutsInABatch = 1024;
constexpr std::size_t kChartsInAJob = 2048;

constexpr std::int64_t kPlayoutsToATraversal = 32;  // in a minibatch

// Whether the start has played heads-up in all that this run will meet.
bool has_learned_heads_up(const TrainingConfig& config) {
  if (!config.start || !config.start->tables.has(1)) return false;
  Coverage after = config.coverage();
  after.tables = config.start->tables;
  return after == config.start;
}

std::int64_t parts_of(std::int64_t whole, std::int64_t size) { return (whole + size - 1) / size; }

}  // namespace

TrainingConfig config_for(const TrainOptions& options) {
  const bool is_counter = options.against.has_value();
  check_range("deals", options.deals, 1, TrainingConfig::kMostDeals);
  check_range("threads", options.threads, 0, kMaxThreads);
  if (options.players.empty())
    throw Error("players must name at least one size of table, from 2 to 8");
  TrainingConfig config{
      .rules = options.spread.empty() ? std::vector{options.rules} : options.spread,
      .stacks = options.stacks,
      .deals = options.deals,
      .seed = options.seed ? *options.seed : new_seed(),
      .is_counter = is_counter};
  if (options.start) config.start = parts_of(*options.start).charts->coverage();
  for (const int players : options.players) {
    check_range("players", players, 2, kMaxSeats);
    config.tables.add(players - 1);
  }
  config.check_games();
  config.tables.add(1, !is_counter && !has_learned_heads_up(config));
  return config;
}

Trainer::Trainer(const TrainingConfig& config, const std::optional<AnyPlayer>& opponent,
                 const std::optional<Strategy>& start)
    : opponent_(opponent), parameters_(config) {
  if (start) parameters_.begin_as(*parts_of(*start).charts);
  const Seats rings = config.tables.without(1);
  const Policy* const policy = opponent ? agent_of(*opponent)->traits().policy : nullptr;
  const bool has_quick_ranges =
      policy != nullptr && policy->traits().has_quick_ranges && !policy->traits().reads_decisions;
  if (opponent && (!rings.empty() || !has_quick_ranges)) {
    add_phase(config.tables, false, false);
    return;
  }
  if (config.tables.has(1)) add_phase(Seats::of(1), true, false);
  if (!rings.empty()) add_phase(rings, false, true);
}

void Trainer::add_phase(Seats tables, bool traverses_ranges, bool only_ring_charts) {
  const TrainingConfig& config = parameters_.config();
  // Each step visits every chart, so a long run takes fewer and larger ones.
  const std::int64_t traversals = std::clamp<std::int64_t>(config.deals / 12'000, 64, 1024);
  const std::int64_t size =
      traverses_ranges ? traversals : kPlayoutsToATraversal * traversals / tables.size();
  TrainingPhase phase{{}, traverses_ranges, size, parts_of(config.deals, size), only_ring_charts};
  phase.hyperparameters = hyperparameters_for(config, tables, traverses_ranges);
  for (const int others : tables) phase.tables.emplace_back(config, others + 1);
  steps_ += phase.steps;
  phases_.push_back(std::move(phase));
}

std::int64_t Trainer::deals() const {
  return parameters_.config().deals * parameters_.config().tables.size();
}

std::int64_t Trainer::deals_done() const {
  std::int64_t done = 0;
  for (std::int64_t left = steps_done_; const TrainingPhase& phase : phases_) {
    const std::int64_t done_here = std::min(left, phase.steps);
    done += std::min(done_here * phase.batch_deals, parameters_.config().deals) *
            std::ssize(phase.tables);
    left -= done_here;
  }
  return done;
}

void Trainer::step(int threads, const std::function<void()>& watch) {
  const bool is_first = steps_done_ < phases_.front().steps;
  const TrainingPhase& phase = is_first ? phases_.front() : phases_.back();
  const std::int64_t minibatch = steps_done_ - (is_first ? 0 : phases_.front().steps);
  const std::int64_t begin = minibatch * phase.batch_deals;
  const std::int64_t end = std::min(begin + phase.batch_deals, parameters_.config().deals);

  // The steps shrink to nothing, and a longer run can afford to begin with smaller ones.
  const auto steps = static_cast<float>(phase.steps);
  const float left = 1 - static_cast<float>(minibatch) / steps;
  const Hyperparameters& hyperparameters = phase.hyperparameters;
  const float learning_rate = std::min(hyperparameters.learning_rate / std::sqrt(steps + 16),
                                       hyperparameters.highest_learning_rate) *
                              left;
  const float entropy_bonus =
      hyperparameters.last_entropy_bonus + hyperparameters.early_entropy_bonus * left * left;

  const Agent::Traits* const opponent = opponent_ ? &agent_of(*opponent_)->traits() : nullptr;
  const bool on_this_thread = opponent != nullptr && !opponent->is_thread_safe;
  const bool is_slow = opponent != nullptr && opponent->cost != Cost::microseconds;
  // Large jobs fill the vectors, but every thread needs some. The sums are the same either way.
  const std::int64_t playouts =
      std::clamp<std::int64_t>((end - begin) * std::ssize(phase.tables) /
                                   (2 * std::int64_t{threads != 0 ? threads : usable_cpus()}),
                               kFewestPlayoutsInAJob, kMostPlayoutsInAJob);
  std::int64_t size = phase.traverses_ranges || is_slow ? kTraversalsInAJob : playouts;
  if (on_this_thread) size = kPlayoutsInABatch;
  const std::int64_t jobs = parts_of(end - begin, size);
  const auto job = [&](std::uint64_t index) {
    const Games& games = phase.tables[index / jobs];
    const std::int64_t first = begin + static_cast<std::int64_t>(index % jobs) * size;
    const std::int64_t last = std::min(first + size, end);
    gradients_.lend([&](Gradients& gradients) {
      if (!phase.traverses_ranges) {
        learn_from_playouts(games, first, last, opponent_, phase.only_ring_charts,
                            {&parameters_, entropy_bonus, &gradients});
        return;
      }
      for (std::int64_t deal = first; deal < last; ++deal) {
        traverse_ranges(*games.match_of(deal), deal,
                        opponent != nullptr ? opponent->policy : nullptr,
                        {&parameters_, entropy_bonus, &gradients});
      }
    });
  };
  run_jobs(jobs * phase.tables.size(), on_this_thread ? 1 : threads, job,
           on_this_thread ? nullptr : watch);

  const auto update = [&](std::uint64_t index) {
    const std::size_t first = index * kChartsInAJob;
    rmsprop_step(parameters_, first, std::min(first + kChartsInAJob, all_charts()),
                 gradients_.all(),
                 {learning_rate, hyperparameters.epsilon, hyperparameters.weight_decay});
  };
  run_jobs((all_charts() + kChartsInAJob - 1) / kChartsInAJob, threads, update);
  ++steps_done_;
}

}  // namespace razz::detail

razz::Strategy razz::train(const TrainOptions& options) {
  detail::Trainer trainer(detail::config_for(options), options.against, options.start);
  std::function<void()> watch;
  if (options.progress) watch = [&] { options.progress(trainer.deals_done(), trainer.deals()); };
  while (!trainer.is_over()) {
    trainer.step(options.threads, watch);
    if (watch) watch();
  }
  return trainer.strategy();
}
