#include "train/course.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "razz/error.hpp"
#include "strategy/saved_strategy.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"
#include "train/duel.hpp"
#include "train/playouts.hpp"

namespace razz::detail {
namespace {

constexpr std::int64_t kDuelsInAJob = 8;
constexpr std::int64_t kPlayoutsInAJob = 64;
constexpr std::int64_t kPlayoutsInABatch = 1024;
constexpr std::size_t kChartsInAJob = 2048;

constexpr std::int64_t kPlayoutsToADuel = 32;  // in a lesson

// How much a pupil is held back. Against itself it must be, or it chases its own weaknesses in
// circles. Those for duels were chosen by exploitability, and the others set by analogy.
struct Manner {
  float last_bonus;
  float early_bonus;  // on top of that, at first
  float fades;
};
constexpr Manner kInDuels{0.008F, 0.03F, 0.02F};
constexpr Manner kInRings{0.004F, 0.02F, 0.01F};
constexpr Manner kAgainstAnother{0.002F, 0.01F, 0.005F};

constexpr std::string_view kSignature = "\x89razz training\r\n";
constexpr std::uint32_t kVersion = 1;
constexpr std::size_t kSavedChart = 2 * kLeansInAChart * sizeof(float);

std::int64_t parts_of(std::int64_t whole, std::int64_t size) { return (whole + size - 1) / size; }

}  // namespace

Schooling schooling_for(const TrainOptions& options, bool is_counter) {
  validate(options.rules);
  check_range("deals", options.deals, 1, Schooling::kMostDeals);
  check_range("threads", options.threads, 0, kMaxThreads);
  if (options.players.empty())
    throw Error("players must name at least one size of table, from 2 to 8");
  Schooling schooling{
      options.rules, {}, options.deals, options.seed ? *options.seed : new_seed(), is_counter};
  schooling.tables.add(1, !is_counter);
  for (const int players : options.players) {
    check_range("players", players, 2, kMaxSeats);
    schooling.tables.add(players - 1);
  }
  return schooling;
}

Course::Course(const Schooling& schooling, std::optional<Entrant> opponent)
    : opponent_(std::move(opponent)), pupil_(schooling) {
  // A duel needs the opponent's play for many hands at once, which only a book can tell.
  if (opponent_ && (schooling.knows_rings() || book_of(*opponent_) == nullptr)) {
    add_term(schooling.tables, false, 0);
    return;
  }
  add_term(Seats::of(1), true, 0);
  if (schooling.knows_rings()) add_term(schooling.tables.without(1), false, heads_up_charts());
}

void Course::add_term(Seats tables, bool is_duel, std::size_t first_chart) {
  const Schooling& schooling = pupil_.schooling();
  // Each step visits every chart, so a long run takes fewer and larger ones.
  const std::int64_t duels = std::clamp<std::int64_t>(schooling.deals / 12'000, 64, 1024);
  const std::int64_t size = is_duel ? duels : kPlayoutsToADuel * duels / tables.size();
  Term term{{},          is_duel,
            size,        parts_of(schooling.deals, size),
            first_chart, is_duel ? heads_up_charts() : all_charts()};
  for (const int others : tables) {
    // Its own deals: not those that a simulation with this seed would measure it on.
    const std::uint64_t seed =
        Stream::of_run(schooling.seed).of_hand(others, Stream::Use::training).start();
    term.tables.emplace_back(others + 1, schooling.rules,
                             default_stacks(schooling.rules, others + 1), seed, true);
  }
  lessons_ += term.lessons;
  terms_.push_back(std::move(term));
}

std::int64_t Course::deals() const {
  return pupil_.schooling().deals * pupil_.schooling().tables.size();
}

std::int64_t Course::deals_done() const {
  std::int64_t done = 0;
  for (std::int64_t left = lesson_; const Term& term : terms_) {
    const std::int64_t given = std::min(left, term.lessons);
    done +=
        std::min(given * term.deals_a_lesson, pupil_.schooling().deals) * std::ssize(term.tables);
    left -= given;
  }
  return done;
}

void Course::teach(int threads, const std::function<void()>& watch) {
  const bool is_first = lesson_ < terms_.front().lessons;
  const Term& term = is_first ? terms_.front() : terms_.back();
  const std::int64_t lesson = lesson_ - (is_first ? 0 : terms_.front().lessons);
  const std::int64_t begin = lesson * term.deals_a_lesson;
  const std::int64_t end = std::min(begin + term.deals_a_lesson, pupil_.schooling().deals);

  // The steps shrink to nothing, and a longer run can afford to begin with smaller ones.
  const auto lessons = static_cast<float>(term.lessons);
  const float left = 1 - static_cast<float>(lesson) / lessons;
  const float pace = 3 / std::sqrt(lessons + 16) * left;
  const Manner self_play = term.is_duel ? kInDuels : kInRings;
  const Manner manner = opponent_ ? kAgainstAnother : self_play;
  const float bonus = manner.last_bonus + manner.early_bonus * left * left;

  const Entrant* const opponent = opponent_ ? &*opponent_ : nullptr;
  const bool is_guest = opponent != nullptr && !is_native(*opponent);
  std::int64_t size =
      term.is_duel || (opponent != nullptr && is_slow(*opponent)) ? kDuelsInAJob : kPlayoutsInAJob;
  if (is_guest) size = kPlayoutsInABatch;
  const std::int64_t jobs = parts_of(end - begin, size);
  const auto job = [&](std::uint64_t index) {
    const Match& match = term.tables[index / jobs];
    const std::int64_t first = begin + static_cast<std::int64_t>(index % jobs) * size;
    const std::int64_t last = std::min(first + size, end);
    notes_.lend([&](Notes& notes) {
      if (!term.is_duel) {
        learn_from_playouts(match, first, last, opponent, term.first_chart,
                            {&pupil_, bonus, &notes});
        return;
      }
      for (std::int64_t deal = first; deal < last; ++deal) {
        learn_duel(match, deal, opponent != nullptr ? book_of(*opponent) : nullptr,
                   {&pupil_, bonus, &notes});
      }
    });
  };
  run_jobs(jobs * term.tables.size(), is_guest ? 1 : threads, job, is_guest ? nullptr : watch);

  const auto step = [&](std::uint64_t index) {
    const std::size_t first = term.first_chart + index * kChartsInAJob;
    pupil_.step(first, std::min(first + kChartsInAJob, term.end_chart), notes_.all(), pace,
                manner.fades);
  };
  run_jobs((term.end_chart - term.first_chart + kChartsInAJob - 1) / kChartsInAJob, threads, step);
  ++lesson_;
}

Strategy Course::strategy() const {
  return Strategy(std::make_shared<Mind>(std::make_shared<Book>(pupil_.book())));
}

std::string Course::checkpoint(std::string_view label) const {
  std::string contents;
  append_schooling(contents, pupil_.schooling());
  append_text(contents, label);
  append_number(contents, lesson_, 8);
  append_charts(contents, [this](std::size_t chart) {
    std::string bytes;
    if (!pupil_.has_met(chart)) return bytes;
    for (const ChartOf<float> numbers : {pupil_.leans(chart), pupil_.squares(chart)}) {
      for (const float number : numbers)
        append_number(bytes, std::bit_cast<std::uint32_t>(number), 4);
    }
    return bytes;
  });
  return sealed(kSignature, kVersion, contents);
}

Course::Saved::Saved(const ByteSource& source)
    : file_(source, kSignature, kVersion, longest_with_charts(kSavedChart)),
      heading_{schooling_in(file_), file_.text()} {}

void Course::resume(Saved& saved) {
  const std::uint64_t lesson = saved.file_.number(8);
  if (saved.heading_.schooling != pupil_.schooling() || std::cmp_greater(lesson, lessons_)) {
    throw Error("it is damaged, or of another run");
  }
  read_charts(saved.file_, kSavedChart, [this](std::size_t chart, std::string_view bytes) {
    for (const ChartOf<float> numbers : {pupil_.leans(chart), pupil_.squares(chart)}) {
      for (float& number : numbers) {
        number = std::bit_cast<float>(static_cast<std::uint32_t>(number_in(bytes.substr(0, 4))));
        bytes.remove_prefix(4);
      }
    }
    if (!pupil_.is_sound(chart)) throw Error("it is damaged: a number is out of range");
  });
  lesson_ = static_cast<std::int64_t>(lesson);
}

}  // namespace razz::detail

razz::Strategy razz::train(const TrainOptions& options) {
  std::optional<detail::Entrant> opponent;
  if (options.against)
    std::visit([&](const auto& player) { opponent.emplace(player); }, *options.against);
  detail::Course course(detail::schooling_for(options, opponent.has_value()), opponent);
  std::function<void()> watch;
  if (options.progress) watch = [&] { options.progress(course.deals_done(), course.deals()); };
  while (!course.is_over()) {
    course.teach(options.threads, watch);
    if (watch) watch();
  }
  return course.strategy();
}
