#include "razz/detail/sim/tally.hpp"

#include <algorithm>

namespace razz::detail {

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
  constexpr Chips kMostToSquareWhole = 1 << 25;
  while (!results.empty()) {
    const auto some = results.first(std::min<std::size_t>(results.size(), Moments::kMost));
    results = results.subspan(some.size());
    if (most > kMostToSquareWhole) {
      Moments moments;
      for (const Chips result : some) moments.add(result);
      moments.add_to(sum, squares);
      continue;
    }
    Chips own_sum = 0;
    Chips own_squares = 0;
    for (const Chips result : some) {
      own_sum += result;
      own_squares += result * result;
    }
    sum.add(own_sum);
    squares.add(own_squares);
  }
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
