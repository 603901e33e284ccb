#include "razz/detail/sim/tally.hpp"

#include <algorithm>

namespace razz::detail {
namespace {

template <class Result>
void add_each(std::size_t deals, Result result, Chips most, WideSum& sum, WideSum& squares) {
  constexpr Chips kMostToSquareWhole = 1 << 25;
  for (std::size_t first = 0; first < deals; first += Moments::kMost) {
    const std::size_t end = std::min<std::size_t>(deals, first + Moments::kMost);
    if (most > kMostToSquareWhole) {
      Moments moments;
      for (std::size_t deal = first; deal < end; ++deal) moments.add(result(deal));
      moments.add_to(sum, squares);
      continue;
    }
    Chips own_sum = 0;
    Chips own_squares = 0;
    for (std::size_t deal = first; deal < end; ++deal) {
      const Chips chips = result(deal);
      own_sum += chips;
      own_squares += chips * chips;
    }
    sum.add(own_sum);
    squares.add(own_squares);
  }
}

}  // namespace

Totals& Totals::operator+=(const Totals& more) {
  actions += more.actions;
  rake += more.rake;
  showdowns += more.showdowns;
  all_ins += more.all_ins;
  for (int player = 0; player < kMaxSeats; ++player) {
    net[player] += more.net[player];
    net_squared[player] += more.net_squared[player];
    entered[player] += more.entered[player];
    reached_showdown[player] += more.reached_showdown[player];
    won[player] += more.won[player];
  }
  return *this;
}

void Moments::add_to(WideSum& sum, WideSum& squares) const {
  sum.add(sum_);
  squares.add(high_high_, 2 * kHalf);
  squares.add(high_low_, kHalf + 1);
  squares.add(low_low_);
}

void add_deals(std::span<const Chips> results, Chips most, WideSum& sum, WideSum& squares) {
  add_each(
      results.size(), [results](std::size_t deal) { return results[deal]; }, most, sum, squares);
}

void add_differences(std::span<const Chips> results, std::span<const Chips> others, Chips most,
                     WideSum& sum, WideSum& squares) {
  add_each(
      results.size(), [=](std::size_t deal) { return results[deal] - others[deal]; }, most, sum,
      squares);
}

void Tally::add_to(Totals& totals) const {
  totals.actions.add(actions_);
  totals.rake.add(rake_);
  totals.showdowns += showdowns_;
  totals.all_ins += all_ins_;
  for (int player = 0; player < kMaxSeats; ++player) {
    const Sums& sums = players_[player];
    sums.deals.add_to(totals.net[player], totals.net_squared[player]);
    totals.entered[player] += sums.entered;
    totals.reached_showdown[player] += sums.reached_showdown;
    totals.won[player] += sums.won;
  }
}

}  // namespace razz::detail
