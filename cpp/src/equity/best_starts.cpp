#include "equity/best_starts.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <utility>

#include "equity/query.hpp"

namespace razz::detail {
namespace {

using StartOrder = std::array<std::uint8_t, kHoles>;

StartOrder ranked_behind(int door) {
  EquityQuery query;
  query.hands.resize(2);
  for (int i = 0; i < 3; ++i) {
    query.hands[0].cards.push_back(i < 2 ? kUnseen : card_of_rank(door));
    query.hands[1].cards.push_back(kUnseen);
  }
  const EquityByCase study = equity_by_hole_cards(query, {.method = EquityMethod::exact});
  StartOrder order{};
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&study](std::size_t hole) {
    return std::pair(-study.cases[hole].value_or(EquityByCase::Case()).equity, hole);
  });
  return order;
}

}  // namespace

HoleSet best_starts(int door, double percent) {
  static std::array<std::once_flag, kRanks> ranked;
  static std::array<StartOrder, kRanks> orders;
  std::call_once(ranked[door], [door] { orders[door] = ranked_behind(door); });

  constexpr int kStarts = 51 * 50 / 2;
  std::array<std::uint8_t, kRanks> left{};
  left.fill(4);
  --left[door];
  HoleSet best;
  int starts = 0;
  for (const std::size_t hole : orders[door]) {
    if (100.0 * starts >= percent * kStarts) break;
    best.set(hole);
    starts += kHoleRanks[hole].ways(left);
  }
  return best;
}

}  // namespace razz::detail
