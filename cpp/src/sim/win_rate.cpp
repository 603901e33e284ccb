#include "sim/win_rate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace razz::detail {

double allowance_for(const Rules& rules, int players, std::span<const Chips> stacks) {
  const Chips to_the_end = rules.ante + 2 * rules.small_bet + 3 * rules.big_bet;
  Chips all = stacks.empty() ? players * to_the_end : 0;
  Chips most = stacks.empty() ? to_the_end : 0;
  for (const Chips stack : stacks) {
    all += std::min(stack, to_the_end);
    most = std::max(most, std::min(stack, to_the_end));
  }
  return 3 * static_cast<double>(all - most);
}

// Whole numbers up to each division, so that nothing cancels.
WinRate win_rate(const WideSum& net, const WideSum& squares, std::int64_t deals, int hands_per_deal,
                 Chips big_bet, double allowance) {
  const WideSum n(deals);
  const Chips per_deal = big_bet * hands_per_deal;
  const double rate = quotient(net * WideSum(100), n * WideSum(per_deal));
  constexpr double kUnknown = std::numeric_limits<double>::infinity();
  if (deals == 1) return {rate, kUnknown, kUnknown};
  const double variance_of_mean = quotient(n * squares - net * net, n * n * WideSum(deals - 1));
  const double scale = kZ95 * 100 / static_cast<double>(per_deal);
  const double error = std::sqrt(std::max(0.0, variance_of_mean));
  const double of_one_deal = error * std::sqrt(static_cast<double>(deals));
  const double ci95 = at_least(scale * error, 100 * allowance / static_cast<double>(per_deal),
                               static_cast<double>(deals));
  return {rate, ci95, 10 * of_one_deal / static_cast<double>(per_deal)};
}

WinRate win_rate(const WideSum& net, const WideSum& squares, std::int64_t deals, int hands_per_deal,
                 const Rules& rules, std::span<const Chips> stacks, bool is_paired) {
  // Large results grow with the table, so it needs more hands. Between duplicates there are never
  // enough, since two players can differ as seldom as they like.
  const bool is_enough =
      hands_per_deal == 1 && !is_paired && deals >= 1000 * (std::ssize(stacks) - 1);
  return win_rate(net, squares, deals, hands_per_deal, rules.big_bet,
                  is_enough ? 0 : allowance_for(rules, static_cast<int>(stacks.size()), stacks));
}

}  // namespace razz::detail
