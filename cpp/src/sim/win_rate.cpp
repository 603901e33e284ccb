#include "sim/win_rate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace razz::detail {

// Whole numbers up to each division, so that nothing cancels.
WinRate win_rate(const WideSum& net, const WideSum& squares, std::int64_t deals, int hands_per_deal,
                 Chips big_bet) {
  const WideSum n(deals);
  const Chips per_deal = big_bet * hands_per_deal;
  const double rate = quotient(net * WideSum(100), n * WideSum(per_deal));
  constexpr double kUnknown = std::numeric_limits<double>::infinity();
  if (deals == 1) return {rate, kUnknown, kUnknown};
  const double variance_of_mean = quotient(n * squares - net * net, n * n * WideSum(deals - 1));
  const double scale = kZ95 * 100 / static_cast<double>(per_deal);
  const double error = std::sqrt(std::max(0.0, variance_of_mean));
  const double of_one_deal = error * std::sqrt(static_cast<double>(deals));
  return {rate, scale * error, 10 * of_one_deal / static_cast<double>(per_deal)};
}

}  // namespace razz::detail
