#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "equity/hole_dealer.hpp"
#include "equity/matchup.hpp"
#include "equity/runout_kernel.hpp"
#include "razz/detail/system/random.hpp"
#include "razz/eval.hpp"

namespace razz::detail {

/// How many deals each set of players won, by a bit for each player.
using WinCounts = std::array<std::int64_t, 1U << kMaxSeats>;

/// Deals a matchup out at random, many deals side by side.
class Runouts {
 public:
  /// `holes` is needed only if the matchup has ranges.
  Runouts(const Matchup& matchup, const HoleDealer* holes, Stream stream);

  void play(std::int64_t deals, WinCounts& counts);

 private:
  [[nodiscard]] unsigned winners_when_paired(std::size_t deal) const;

  const HoleDealer* holes_;
  Stream stream_;
  BySeat<RankCounts> known_{};
  RunoutPlan plan_{};
  RunoutDeals deals_;
};

}  // namespace razz::detail
