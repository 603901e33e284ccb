#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "agent/lineup.hpp"
#include "razz/tournament.hpp"
#include "table/freezeout.hpp"

namespace razz::detail {

/// Which tournaments to play, and how.
struct Series {
  std::int64_t first = 0;
  std::int64_t runs = 0;
  int threads = 0;
  /// Told often, on the calling thread, how many are done. It may throw to stop the work.
  std::function<void(std::int64_t)> watch;
};

/// Unless the lineup is thread-safe, all are played on the calling thread.
Standings play_series(const Structure& structure, const Series& series, const Lineup& lineup);

TournamentResult result_of(const Structure& structure, std::int64_t runs,
                           const Standings& standings, std::span<const double> prizes);

}  // namespace razz::detail
