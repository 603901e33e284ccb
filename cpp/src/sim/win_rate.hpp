#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "razz/detail/system/wide_sum.hpp"
#include "razz/rules.hpp"

namespace razz::detail {

/// The half-width of a 95% interval, in standard errors.
inline constexpr double kZ95 = 1.959963984540054;

/// The normal interval is too narrow until rare, large results have come up a few times. So a mean
/// of `count` results gets one of at least `allowance / count`: what those could add unseen.
inline double at_least(double ci95, double allowance, double count) {
  return std::max(ci95, allowance / count);
}

/// That allowance for a player's results, in chips: three pots won from everyone who can call to
/// the end. With no `stacks`, all can.
double allowance_for(const Rules& rules, int players, std::span<const Chips> stacks = {});

struct WinRate {
  double big_bets_per_100;
  double ci95;     // the half-width of its 95% interval; infinite for one deal
  double std_dev;  // of the results of 100 hands, if a deal is one hand; likewise
};

/// From a player's results, and their squares, summed deal by deal.
WinRate win_rate(const WideSum& net, const WideSum& squares, std::int64_t deals, int hands_per_deal,
                 Chips big_bet, double allowance);
/// The same, for a player in a run. Results that are `paired` may be differences on one deal.
WinRate win_rate(const WideSum& net, const WideSum& squares, std::int64_t deals, int hands_per_deal,
                 const Rules& rules, std::span<const Chips> stacks, bool is_paired = false);

}  // namespace razz::detail
