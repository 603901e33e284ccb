#include "table/tournament.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <mutex>
#include <string>
#include <utility>

#include "agent/episode.hpp"
#include "agent/scheduler.hpp"
#include "sim/win_rate.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"

namespace razz::detail {
namespace {

constexpr std::int64_t kMostInAJob = 64;
constexpr double kMostPrize = 1e18;

// From a handler, whose exception is nested in the one thrown.
[[noreturn]] void blame(const Structure& structure, const Freezeout& game, int player,
                        const std::exception& cause) {
  std::throw_with_nested(PlayerError("player " + std::to_string(player) + " failed in tournament " +
                                         std::to_string(game.number()) + " of seed " +
                                         std::to_string(structure.seed) + ": " + cause.what(),
                                     player, structure.seed, game.number()));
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
    Dealer dealer(run.of_hand(game.hands(), Stream::Use::cards), players);
    DecisionRng rng(run.of_hand(game.hands(), Stream::Use::choices), players);
    [[maybe_unused]] Decisions log;  // NOLINT(*-member-init)
    try {
      play_betting(state, dealer, rng, log, [&](int seat, const View& view) {
        return decide(game.players()[seat], view, state);
      });
    } catch (const std::exception& cause) {
      blame(structure, game, game.players()[state.betting().actor()], cause);
    }
    game.settle(state, standings);
  }
}

[[gnu::flatten]] void play_built_ins(const Structure& structure, std::int64_t number,
                                     std::span<const Entrant> entrants, const Stop& stop,
                                     Standings& standings) {
  const auto decide = [entrants](int player, const View& view, const State& /*state*/) {
    return decide_unchecked(*std::get_if<Player>(&entrants[player]), view);
  };
  play_to_the_end<NoLog>(structure, number, decide, stop, standings);
}

void play_natively(const Structure& structure, std::int64_t number,
                   std::span<const Entrant> entrants, const Stop& stop, Standings& standings) {
  if (std::ranges::any_of(entrants, reads_decisions)) {
    const auto decide = [entrants](int player, const View& view, const State& state) {
      return ask_native(entrants[player], view, state);
    };
    play_to_the_end<DecisionLog>(structure, number, decide, stop, standings);
  } else {
    play_built_ins(structure, number, entrants, stop, standings);
  }
}

Standings play_on_threads(const Structure& structure, const Series& series,
                          std::span<const Entrant> entrants) {
  const std::int64_t size = std::ranges::any_of(entrants, is_slow)
                                ? 1
                                : std::clamp<std::int64_t>(series.runs / 1024, 1, kMostInAJob);
  Standings standings;
  std::mutex mutex;
  std::atomic<std::int64_t> done = 0;
  const auto job = [&](std::uint64_t index, const Stop& stop) {
    const std::int64_t begin = static_cast<std::int64_t>(index) * size;
    const std::int64_t end = std::min(begin + size, series.runs);
    Standings own;
    for (std::int64_t run = begin; run < end; ++run) {
      play_natively(structure, series.first + run, entrants, stop, own);
    }
    const std::scoped_lock lock(mutex);
    standings += own;
    done += end - begin;
  };
  std::function<void()> watch;
  if (series.watch) watch = [&] { series.watch(done); };
  run_long_jobs((series.runs + size - 1) / size, series.threads, job, watch);
  return standings;
}

// Plays one hand in each of some tournaments, which are at one level and have as many players left.
void play_a_hand(const Structure& structure, std::span<Freezeout> games,
                 std::span<const Entrant> entrants, Standings& standings) {
  const Episode::Keeps keeps = keeps_for(entrants);
  std::vector<Match> matches;
  std::vector<Episode> hands;
  matches.reserve(games.size());
  hands.reserve(games.size());
  for (const Freezeout& game : games) {
    const std::span<const Chips> stacks = game.stacks();
    matches.emplace_back(std::ssize(stacks), game.rules(),
                         std::vector(stacks.begin(), stacks.end()), game.seed(), false);
    hands.emplace_back(matches.back(), game.hands(), keeps).seat(game.players());
  }
  try {
    Scheduler<Episode>(entrants).play(hands);
  } catch (const PlayerError& error) {
    try {
      std::rethrow_if_nested(error);
    } catch (const std::exception& cause) {
      blame(structure, *std::ranges::find(games, error.seed(), &Freezeout::seed), error.player(),
            cause);
    }
    throw;
  }
  for (std::size_t i = 0; i < games.size(); ++i) games[i].settle(hands[i].state(), standings);
}

// Many go on side by side, hand for hand, so that a batch player has a batch.
Standings play_with_guests(const Structure& structure, const Series& series,
                           std::span<const Entrant> entrants) {
  const auto players_left = [](const Freezeout& game) { return game.stacks().size(); };
  Standings standings;
  std::vector<Freezeout> games;
  for (std::int64_t begun = 0; begun < series.runs || !games.empty();) {
    if (games.empty()) {
      const std::int64_t end = std::min(series.runs, begun + hands_at_once(entrants));
      while (begun < end) games.emplace_back(structure, series.first + begun++);
    }
    std::ranges::sort(games, {}, [&](const Freezeout& game) {
      return std::pair(players_left(game), game.number());
    });
    for (auto first = games.begin(); first != games.end();) {
      const auto last =
          std::ranges::upper_bound(first, games.end(), players_left(*first), {}, players_left);
      play_a_hand(structure, {first, last}, entrants, standings);
      first = last;
    }
    std::erase_if(games, [](const Freezeout& game) { return game.is_over(); });
    if (series.watch) series.watch(begun - std::ssize(games));
  }
  return standings;
}

}  // namespace

Standings play_series(const Structure& structure, const Series& series,
                      std::span<const Entrant> entrants) {
  const bool native = std::ranges::all_of(entrants, is_native);
  return (native ? play_on_threads : play_with_guests)(structure, series, entrants);
}

void check_prizes(std::span<const double> prizes, int players) {
  check_range("the number of prizes", std::ssize(prizes), 1, players);
  if (std::ranges::all_of(prizes, [](double prize) { return prize >= 0 && prize <= kMostPrize; })) {
    return;
  }
  throw Error("a prize must be a number from 0 to 10^18");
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
  const Structure structure{static_cast<int>(options.players.size()), options.stack, options.levels,
                            options.hands_per_level, options.seed ? *options.seed : new_seed()};
  structure.check();
  check_range("runs", options.runs, 1, Structure::kMostRuns);
  const std::vector<double> prizes = options.prizes.empty() ? std::vector{1.0} : options.prizes;
  check_prizes(prizes, structure.players);
  const std::vector<Entrant> entrants = entrants_of(options.players);
  Series series{.runs = options.runs, .threads = options.threads};
  if (options.progress)
    series.watch = [&](std::int64_t done) { options.progress(done, series.runs); };
  const Standings standings = play_series(structure, series, entrants);
  if (series.watch) series.watch(series.runs);
  return result_of(structure, options.runs, standings, prizes);
}
