#pragma once

#include <cstdint>

#include "razz/detail/system/wide_sum.hpp"
#include "razz/rules.hpp"

namespace razz::detail {

/// The half-width of a 95% interval, in standard errors.
inline constexpr double kZ95 = 1.959963984540054;

struct WinRate {
  double big_bets_per_100;
  double ci95;     // the half-width of its 95% interval; infinite for one deal
  double std_dev;  // of the results of 100 hands, if a deal is one hand; likewise
};

/// From a player's results, and their squares, summed deal by deal.
WinRate win_rate(const WideSum& net, const WideSum& squares, std::int64_t deals, int hands_per_deal,
                 Chips big_bet);

}  // namespace razz::detail
