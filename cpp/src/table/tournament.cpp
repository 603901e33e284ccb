#include "table/tournament.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <mutex>
#include <string>
#include <utility>

#include "agent/scheduler.hpp"
#include "analysis/prize_model.hpp"
#include "razz/detail/sim/run.hpp"
#include "sim/win_rate.hpp"
#include "system/cpus.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"

namespace razz::detail {
namespace {

constexpr std::int64_t kMostInAJob = 64;

// From a handler, whose exception is nested in the one thrown.
[[noreturn]] void blame(const Structure& structure, std::int64_t number, int player,
                        const std::exception& cause) {
  std::throw_with_nested(PlayerError("player " + std::to_string(player) + " failed in tournament " +
                                         std::to_string(number) + " of seed " +
                                         std::to_string(structure.seed) + ": " + cause.what(),
                                     player, structure.seed, number));
}

// `Decisions` is DecisionLog or NoLog, and `decide(player, view, state)` asks the right player.
template <class Decisions, class Decide>
void play_to_the_end(const Structure& structure, std::int64_t number, const Decide& decide,
                     const Stop& stop, Standings& standings) {
  Freezeout game(structure, number);
  const Stream run = Stream::of_run(game.seed());
  NoLog no_log;
  while (!game.is_over()) {
    stop.check();
    State state(game.rules(), game.stacks(), Antes::from(game.rules()), no_log);
    const int players = state.betting().players();
    Dealer dealer(run.of_hand(game.hands(), Stream::Use::cards));
    DecisionRng rng(run.of_hand(game.hands(), Stream::Use::choices), players);
    [[maybe_unused]] Decisions log;  // NOLINT(*-member-init)
    try {
      play_betting(state, dealer, rng, log, [&](int seat, const View& view) {
        return decide(game.players()[seat], view, state);
      });
    } catch (const std::exception& cause) {
      blame(structure, number, game.players()[state.betting().actor()], cause);
    }
    game.settle(state, standings);
  }
}

[[gnu::flatten]] void play_built_ins(const Structure& structure, std::int64_t number,
                                     std::span<const Player> players, const Stop& stop,
                                     Standings& standings) {
  const auto decide = [players](int player, const View& view, const State& /*state*/) {
    return decide_unchecked(players[player], view);
  };
  play_to_the_end<NoLog>(structure, number, decide, stop, standings);
}

void play_inlined(const Structure& structure, std::int64_t number, const Lineup& lineup,
                  const Stop& stop, Standings& standings) {
  const auto decide = [&lineup](int player, const View& view, const State& state) {
    return ask([&](const View& own) { return lineup[player]->act_on(own); }, view, state);
  };
  lineup.built_ins().empty()
      ? play_to_the_end<DecisionLog>(structure, number, decide, stop, standings)
      : play_built_ins(structure, number, lineup.built_ins(), stop, standings);
}

// Several go on side by side, hand for hand, so that an agent has a batch. `watch` is told how many
// are over.
Standings play_in_batches(const Structure& structure, std::int64_t first, std::int64_t runs,
                          const Lineup& lineup, const std::function<void(std::int64_t)>& watch) {
  Scheduler scheduler(lineup, [&structure](const Episode& hand, const std::exception& cause) {
    blame(structure, hand.number, hand.player(), cause);
  });
  // Columns and observations are of one level and one number of players. Policies take any mixture,
  // so a new tournament can begin as soon as one ends.
  const bool mixes = lineup.is_thread_safe();
  const auto kind_of = [mixes](const Freezeout& game) { return mixes ? 0 : game.stacks().size(); };
  const auto order = [&](const Freezeout& game) { return std::pair(kind_of(game), game.number()); };
  Standings standings;
  std::vector<Freezeout> games;
  std::vector<Episode> hands;
  for (std::int64_t begun = 0; begun < runs || !games.empty();) {
    if (games.empty() || mixes) {
      while (begun < runs && std::ssize(games) < lineup.hands_at_once())
        games.emplace_back(structure, first + begun++);
    }
    if (!std::ranges::is_sorted(games, {}, order)) std::ranges::sort(games, {}, order);
    for (auto game = games.begin(); game != games.end();) {
      hands.clear();
      for (auto next = game; next != games.end() && kind_of(*next) == kind_of(*game); ++next) {
        Episode& hand =
            hands.emplace_back(next->rules(), next->stacks(), Stream::of_run(next->seed()),
                               next->hands(), lineup.keeps());
        hand.number = next->number();
        std::ranges::transform(next->players(), hand.players.begin(),
                               [](int player) { return static_cast<std::uint8_t>(player); });
      }
      scheduler.play(hands);
      for (const Episode& hand : hands) (game++)->settle(hand.state(), standings);
    }
    std::erase_if(games, [](const Freezeout& game) { return game.is_over(); });
    if (watch) watch(begun - std::ssize(games));
  }
  return standings;
}

std::int64_t runs_per_job(const Series& series, const Lineup& lineup) {
  if (lineup.cost() != Cost::microseconds) return 1;
  if (lineup.hands_at_once() == 1)
    return std::clamp<std::int64_t>(series.runs / 1024, 1, kMostInAJob);
  // A job's batches dwindle as it ends, so each thread has only a few jobs, and all as many.
  const std::int64_t threads = series.threads > 0 ? series.threads : usable_cpus();
  const std::int64_t jobs = threads * (1 + series.runs / (threads * 8 * lineup.hands_at_once()));
  return (series.runs + jobs - 1) / jobs;
}

}  // namespace

Standings play_series(const Structure& structure, const Series& series, const Lineup& lineup) {
  if (!lineup.is_thread_safe())
    return play_in_batches(structure, series.first, series.runs, lineup, series.watch);
  const std::int64_t size = runs_per_job(series, lineup);
  Standings standings;
  std::mutex mutex;
  std::atomic<std::int64_t> done = 0;
  const auto job = [&](std::uint64_t index, const Stop& stop) {
    const std::int64_t first = series.first + static_cast<std::int64_t>(index) * size;
    const std::int64_t runs = std::min(size, series.first + series.runs - first);
    Standings own;
    std::int64_t reported = 0;
    if (lineup.takes_only_views()) {
      for (std::int64_t run = 0; run < runs; ++run)
        play_inlined(structure, first + run, lineup, stop, own);
    } else {
      own = play_in_batches(structure, first, runs, lineup, [&](std::int64_t over) {
        done += over - std::exchange(reported, over);
        stop.check();
      });
    }
    const std::scoped_lock lock(mutex);
    standings += own;
    done += runs - reported;
  };
  std::function<void()> watch;
  if (series.watch) watch = [&] { series.watch(done); };
  run_long_jobs((series.runs + size - 1) / size, series.threads, job, watch);
  return standings;
}

TournamentResult result_of(const Structure& structure, std::int64_t runs,
                           const Standings& standings, std::span<const double> prizes) {
  TournamentResult result{.runs = runs, .seed = structure.seed, .hands = standings.hands};
  const auto count = static_cast<double>(runs);
  const auto [least, most] = std::ranges::minmax(prizes);
  const double spread = most - (std::ssize(prizes) < structure.players ? 0 : least);
  const double allowance = std::min(count, 5.0) * spread;
  for (int player = 0; player < structure.players; ++player) {
    const auto mean_of = [&](const auto& of_prize) {
      double sum = 0;
      for (int place = 0; place < structure.players; ++place) {
        double pool = 0;
        for (int others = 0; place + others < structure.players; ++others) {
          pool += place + others < std::ssize(prizes) ? prizes[place + others] : 0;
          sum += static_cast<double>(standings.shares[player][place][others]) *
                 of_prize(pool / (others + 1));
        }
      }
      return sum / count;
    };
    const double mean = mean_of([](double prize) { return prize; });
    const double variance =
        mean_of([mean](double prize) { return (prize - mean) * (prize - mean); });
    result.places.emplace_back(standings.places[player].begin(),
                               standings.places[player].begin() + structure.players);
    result.prize.push_back(mean);
    result.ci95.push_back(
        runs == 1 ? std::numeric_limits<double>::infinity()
                  : at_least(kZ95 * std::sqrt(variance / (count - 1)), allowance, count));
  }
  return result;
}

}  // namespace razz::detail

razz::TournamentResult razz::tournament(const TournamentOptions& options) {
  using namespace detail;
  check_range("the number of players", std::ssize(options.players), 2, kMaxSeats);
  if (options.stack != 0 && !options.stacks.empty())
    throw Error("give stack or stacks, but not both");
  const Structure structure{
      static_cast<int>(options.players.size()),
      options.stacks.empty() ? std::vector(options.players.size(), options.stack) : options.stacks,
      options.levels, options.hands_per_level, options.seed ? *options.seed : new_seed()};
  structure.check();
  check_range("runs", options.runs, 1, Structure::kMostRuns);
  const std::vector<double> prizes = options.prizes.empty() ? std::vector{1.0} : options.prizes;
  check_prizes(prizes, structure.players);
  Series series{.runs = options.runs, .threads = options.threads};
  if (options.progress)
    series.watch = [&](std::int64_t done) { options.progress(done, series.runs); };
  const Standings standings = play_series(structure, series, Lineup(options.players));
  if (series.watch) series.watch(series.runs);
  return result_of(structure, options.runs, standings, prizes);
}
