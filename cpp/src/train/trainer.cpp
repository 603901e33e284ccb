#include "train/trainer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "formats/strategy.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"
#include "train/playouts.hpp"
#include "train/range_traversal.hpp"

namespace razz::detail {
namespace {

constexpr std::int64_t kDuelsInAJob = 8;
constexpr std::int64_t kPlayoutsInAJob = 64;
constexpr std::int64_t kPlayoutsInABatch = 1024;
constexpr std::size_t kChartsInAJob = 2048;

constexpr std::int64_t kPlayoutsToADuel = 32;  // in a minibatch

// How much a pupil is held back. Against itself it must be, or it chases its own weaknesses in
// circles. Those for duels were chosen by exploitability, and the others set by analogy.
struct Hyperparameters {
  float last_bonus;
  float early_bonus;  // on top of that, at first
  float weight_decay;
};
constexpr Hyperparameters kInDuels{0.008F, 0.03F, 0.02F};
constexpr Hyperparameters kInRings{0.004F, 0.02F, 0.01F};
constexpr Hyperparameters kAgainstAnother{0.002F, 0.01F, 0.005F};

constexpr std::string_view kSignature = "\x89razz training\r\n";
constexpr std::uint32_t kVersion = 1;
constexpr std::size_t kSavedChart = 2 * kLogitsInAChart * sizeof(float);

std::int64_t parts_of(std::int64_t whole, std::int64_t size) { return (whole + size - 1) / size; }

}  // namespace

TrainingConfig config_for(const TrainOptions& options, bool is_counter) {
  validate(options.rules);
  check_range("deals", options.deals, 1, TrainingConfig::kMostDeals);
  check_range("threads", options.threads, 0, kMaxThreads);
  if (options.players.empty())
    throw Error("players must name at least one size of table, from 2 to 8");
  TrainingConfig config{
      options.rules, {}, options.deals, options.seed ? *options.seed : new_seed(), is_counter};
  config.tables.add(1, !is_counter);
  for (const int players : options.players) {
    check_range("players", players, 2, kMaxSeats);
    config.tables.add(players - 1);
  }
  return config;
}

Trainer::Trainer(const TrainingConfig& config, std::optional<Entrant> opponent)
    : opponent_(std::move(opponent)), parameters_(config) {
  // A duel needs the opponent's play for many hands at once, which only a book can tell.
  if (opponent_ && (config.knows_rings() || book_of(*opponent_) == nullptr)) {
    add_phase(config.tables, false, 0);
    return;
  }
  add_phase(Seats::of(1), true, 0);
  if (config.knows_rings()) add_phase(config.tables.without(1), false, heads_up_charts());
}

void Trainer::add_phase(Seats tables, bool is_duel, std::size_t first_chart) {
  const TrainingConfig& config = parameters_.config();
  // Each step visits every chart, so a long run takes fewer and larger ones.
  const std::int64_t duels = std::clamp<std::int64_t>(config.deals / 12'000, 64, 1024);
  const std::int64_t size = is_duel ? duels : kPlayoutsToADuel * duels / tables.size();
  TrainingPhase phase{{},          is_duel,
                      size,        parts_of(config.deals, size),
                      first_chart, is_duel ? heads_up_charts() : all_charts()};
  for (const int others : tables) {
    // Its own deals: not those that a simulation with this seed would measure it on.
    const std::uint64_t seed =
        Stream::of_run(config.seed).of_hand(others, Stream::Use::training).start();
    phase.tables.emplace_back(others + 1, config.rules, default_stacks(config.rules, others + 1),
                              seed, true);
  }
  minibatches_ += phase.minibatches;
  phases_.push_back(std::move(phase));
}

std::int64_t Trainer::deals() const {
  return parameters_.config().deals * parameters_.config().tables.size();
}

std::int64_t Trainer::deals_done() const {
  std::int64_t done = 0;
  for (std::int64_t left = minibatch_; const TrainingPhase& phase : phases_) {
    const std::int64_t given = std::min(left, phase.minibatches);
    done += std::min(given * phase.deals_a_lesson, parameters_.config().deals) *
            std::ssize(phase.tables);
    left -= given;
  }
  return done;
}

void Trainer::step(int threads, const std::function<void()>& watch) {
  const bool is_first = minibatch_ < phases_.front().minibatches;
  const TrainingPhase& phase = is_first ? phases_.front() : phases_.back();
  const std::int64_t minibatch = minibatch_ - (is_first ? 0 : phases_.front().minibatches);
  const std::int64_t begin = minibatch * phase.deals_a_lesson;
  const std::int64_t end = std::min(begin + phase.deals_a_lesson, parameters_.config().deals);

  // The steps shrink to nothing, and a longer run can afford to begin with smaller ones.
  const auto minibatches = static_cast<float>(phase.minibatches);
  const float left = 1 - static_cast<float>(minibatch) / minibatches;
  const float learning_rate = 3 / std::sqrt(minibatches + 16) * left;
  const Hyperparameters self_play = phase.is_duel ? kInDuels : kInRings;
  const Hyperparameters hyperparameters = opponent_ ? kAgainstAnother : self_play;
  const float entropy_bonus =
      hyperparameters.last_bonus + hyperparameters.early_bonus * left * left;

  const Entrant* const opponent = opponent_ ? &*opponent_ : nullptr;
  const bool is_guest = opponent != nullptr && !is_native(*opponent);
  std::int64_t size =
      phase.is_duel || (opponent != nullptr && is_slow(*opponent)) ? kDuelsInAJob : kPlayoutsInAJob;
  if (is_guest) size = kPlayoutsInABatch;
  const std::int64_t jobs = parts_of(end - begin, size);
  const auto job = [&](std::uint64_t index) {
    const Match& match = phase.tables[index / jobs];
    const std::int64_t first = begin + static_cast<std::int64_t>(index % jobs) * size;
    const std::int64_t last = std::min(first + size, end);
    gradients_.lend([&](Gradients& gradients) {
      if (!phase.is_duel) {
        learn_from_playouts(match, first, last, opponent, phase.first_chart,
                            {&parameters_, entropy_bonus, &gradients});
        return;
      }
      for (std::int64_t deal = first; deal < last; ++deal) {
        traverse_ranges(match, deal, opponent != nullptr ? book_of(*opponent) : nullptr,
                        {&parameters_, entropy_bonus, &gradients});
      }
    });
  };
  run_jobs(jobs * phase.tables.size(), is_guest ? 1 : threads, job, is_guest ? nullptr : watch);

  const auto step = [&](std::uint64_t index) {
    const std::size_t first = phase.first_chart + index * kChartsInAJob;
    parameters_.step(first, std::min(first + kChartsInAJob, phase.end_chart), gradients_.all(),
                     learning_rate, hyperparameters.weight_decay);
  };
  run_jobs((phase.end_chart - phase.first_chart + kChartsInAJob - 1) / kChartsInAJob, threads,
           step);
  ++minibatch_;
}

Strategy Trainer::strategy() const {
  return Strategy(std::make_shared<Mind>(std::make_shared<ChartPolicy>(parameters_.book())));
}

std::string Trainer::checkpoint(std::string_view label) const {
  std::string contents;
  append_config(contents, parameters_.config());
  append_text(contents, label);
  append_number(contents, minibatch_, 8);
  append_charts(contents, [this](std::size_t chart) {
    std::string bytes;
    if (!parameters_.has_met(chart)) return bytes;
    for (const ChartOf<float> numbers : {parameters_.logits(chart), parameters_.squares(chart)}) {
      for (const float number : numbers)
        append_number(bytes, std::bit_cast<std::uint32_t>(number), 4);
    }
    return bytes;
  });
  return checksummed(kSignature, kVersion, contents);
}

Trainer::Saved::Saved(const ByteSource& source)
    : file_(source, kSignature, kVersion, longest_with_charts(kSavedChart)),
      heading_{config_in(file_), file_.text()} {}

void Trainer::resume(Saved& saved) {
  const std::uint64_t minibatch = saved.file_.number(8);
  if (saved.heading_.config != parameters_.config() || std::cmp_greater(minibatch, minibatches_)) {
    throw Error("it is damaged, or of another run");
  }
  read_charts(saved.file_, kSavedChart, [this](std::size_t chart, std::string_view bytes) {
    for (const ChartOf<float> numbers : {parameters_.logits(chart), parameters_.squares(chart)}) {
      for (float& number : numbers) {
        number = std::bit_cast<float>(static_cast<std::uint32_t>(number_in(bytes.substr(0, 4))));
        bytes.remove_prefix(4);
      }
    }
    if (!parameters_.is_sound(chart)) throw Error("it is damaged: a number is out of range");
  });
  minibatch_ = static_cast<std::int64_t>(minibatch);
}

}  // namespace razz::detail

razz::Strategy razz::train(const TrainOptions& options) {
  std::optional<detail::Entrant> opponent;
  if (options.against)
    std::visit([&](const auto& player) { opponent.emplace(player); }, *options.against);
  detail::Trainer trainer(detail::config_for(options, opponent.has_value()), opponent);
  std::function<void()> watch;
  if (options.progress) watch = [&] { options.progress(trainer.deals_done(), trainer.deals()); };
  while (!trainer.is_over()) {
    trainer.step(options.threads, watch);
    if (watch) watch();
  }
  return trainer.strategy();
}
