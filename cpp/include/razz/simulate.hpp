#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "razz/any_player.hpp"
#include "razz/detail/sim/run.hpp"
#include "razz/group.hpp"

namespace razz {

struct SimulationOptions {
  std::int64_t hands = 1'000'000;
  Rules rules = {};
  std::vector<Chips> stacks = {};  // by player; if empty, one chip more than a hand can cost
  std::optional<std::uint64_t> seed = std::nullopt;  // with none, one below 2^53 is drawn
  int threads = 0;                                   // 0: every CPU that the process may use
  std::int64_t first_hand = 0;
  bool duplicate = false;
  /// Called with (done, total) on the calling thread. It may throw to stop the run.
  std::function<void(std::int64_t, std::int64_t)> progress = {};
  /// By player: its first cards in every hand, written as for `equity`, such as "(A2)3".
  std::map<int, std::string> cards = {};
  std::vector<GroupBy> by = {};  // up to three, for the result's groups
};

/// Each vector has one entry a player, in the order given.
struct SimulationResult {
  std::int64_t hands = 0;
  std::uint64_t seed = 0;
  std::int64_t actions = 0;
  std::int64_t showdowns = 0;
  Chips rake = 0;
  std::vector<Chips> net;
  std::vector<double> big_bets_per_100;
  std::vector<double> ci95;
  std::vector<std::int64_t> entered;
  std::vector<std::int64_t> reached_showdown;
  std::vector<std::int64_t> won;
  std::vector<double> std_dev;  // in big bets per 100 hands; empty for a duplicate match
  std::vector<Group> groups;    // those that occurred, in the order of their keys

  friend bool operator==(const SimulationResult&, const SimulationResult&) = default;
};

namespace detail {

inline constexpr std::int64_t kHandsPerOwnJob = 256;

SimulationResult simulate(const SimulationOptions& options, std::size_t players,
                          const std::function<Totals(const Match&, const Run&)>& play);

/// Whether the library plays it quicker than a loop that is compiled here could.
template <class T>
inline constexpr bool kIsSeated =
    std::is_same_v<T, Player> || std::is_same_v<T, Strategy> || std::is_same_v<T, AnyPlayer>;

SimulationResult simulate_seated(const SimulationOptions& options,
                                 const std::vector<AnyPlayer>& players);

}  // namespace detail

/// Plays hands between 2 to 8 built-in players.
SimulationResult simulate(const SimulationOptions& options, const std::vector<Player>& players);

/// Plays hands between 2 to 8 players. Each is a `Player`, a `Strategy`, or anything that can be
/// called as `Action(const View&) const`; unless `threads` is 1, it is called from several threads
/// at once. A player's exception or illegal action becomes a PlayerError.
template <class... Players>
  requires(sizeof...(Players) >= 2)
SimulationResult simulate(const SimulationOptions& options, const Players&... players) {
  if constexpr ((detail::kIsSeated<Players> && ...)) {
    return detail::simulate_seated(options, {AnyPlayer(players)...});
  } else {
    const auto decide = [&](int player, const View& view, const detail::State& state) {
      Action action = Action::call;
      (void)((player-- == 0 && (action = detail::ask(players, view, state), true)) || ...);
      return action;
    };
    return detail::simulate(options, sizeof...(Players), [&](const auto& match, const auto& run) {
      return detail::play_run(match, run, detail::kHandsPerOwnJob, decide);
    });
  }
}

/// The same, for a table that is made up at run time.
template <class Kind>
SimulationResult simulate(const SimulationOptions& options, const std::vector<Kind>& players) {
  if constexpr (detail::kIsSeated<Kind>) {
    return detail::simulate_seated(options, {players.begin(), players.end()});
  } else {
    const auto decide = [&](int player, const View& view, const detail::State& state) {
      return detail::ask(players[player], view, state);
    };
    return detail::simulate(options, players.size(), [&](const auto& match, const auto& run) {
      return detail::play_run(match, run, detail::kHandsPerOwnJob, decide);
    });
  }
}

}  // namespace razz
