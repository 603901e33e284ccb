#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "equity/matchup.hpp"

namespace razz::detail {

struct MatchupEquity {
  Equity equity;
  double mean_weight = 0;  // of a deal under the ranges; known only if the equity is exact
};

/// Solves some matchups, all by one method. A matchup that no deal fits has no answer.
std::vector<std::optional<MatchupEquity>> equities_of(std::span<const Matchup> matchups,
                                                      const EquitySettings& options);

[[noreturn]] void refuse_ranges();

}  // namespace razz::detail
