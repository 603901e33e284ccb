#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "razz/any_player.hpp"

namespace razz {

struct TournamentOptions {
  std::vector<AnyPlayer> players = {};  // 2 to 8
  std::int64_t runs = 0;
  Chips stack = 0;                 // what each begins with
  std::vector<Rules> levels = {};  // the last stays
  std::int64_t hands_per_level = 0;
  std::vector<double> prizes = {};  // from first place; if empty, the winner gets 1
  std::optional<std::uint64_t> seed = std::nullopt;  // with none, one below 2^53 is drawn
  int threads = 0;                                   // 0: every CPU that the process may use
  /// Called with (done, total) runs on the calling thread. It may throw to stop the work.
  std::function<void(std::int64_t, std::int64_t)> progress = {};
  std::vector<Chips> stacks = {};  // one for each player, in place of `stack`
};

/// Each vector has one entry a player, in the order given.
struct TournamentResult {
  std::int64_t runs = 0;
  std::uint64_t seed = 0;
  std::int64_t hands = 0;
  /// How often the player came first, second and so on. Players who go out together share their
  /// places' prizes, but are counted here in those places by the draw for seats.
  std::vector<std::vector<std::int64_t>> places;
  std::vector<double> prize;  // the mean of a run
  std::vector<double> ci95;   // the half-width of its 95% interval

  friend bool operator==(const TournamentResult&, const TournamentResult&) = default;
};

/// Plays one-table tournaments to the end, with the seats drawn afresh for each. One that would not
/// end is an Error. A player's failure is a PlayerError, whose number is the run's.
TournamentResult tournament(const TournamentOptions& options);

}  // namespace razz
