#include "sim/lanes/floor.hpp"

#include <algorithm>

namespace razz::detail::lanes {

std::int64_t Floor::play(std::int64_t first_deal, std::size_t deals, Host& host) {
  const std::size_t needed = (deals + kTables - 1) / kTables;
  while (pits_.size() < needed) pits_.emplace_back(*plan_->kernel);
  const std::span<Pit> pits(pits_.data(), needed);
  ledger_.open(first_deal, deals);

  std::int64_t handed_back = 0;
  for (int shift = 0; shift < match_->hands_per_deal(); ++shift) {
    const Host::Numbers number = [&](std::size_t pit, std::size_t table) {
      const auto deal = static_cast<std::int64_t>(pit * kTables + pits[pit].deal_at(table));
      return (first_deal + deal) * match_->hands_per_deal() + shift;
    };
    // A pit does all that it can at each visit, while its rows are in the cache.
    const auto begin_street = [&](Pit& pit, int street) {
      if (pit.is_empty()) return;
      pit.deal(street);
      pit.bet();
    };
    for (std::size_t i = 0; i < needed; ++i) {
      pits[i].open(plan_->setups[shift], std::min(kTables, deals - i * kTables));
      pits[i].seat_all(*match_, first_deal + static_cast<std::int64_t>(i * kTables));
      begin_street(pits[i], 3);
    }
    for (int street = 3; street <= 7; ++street) {
      while (host.ask_guests(pits, street, shift, number)) {
      }
      for (std::size_t i = 0; i < needed; ++i) {
        Pit& pit = pits[i];
        if (pit.is_empty()) continue;
        pit.end_round(street);
        const std::size_t paid = ledger_.pay(pit, i * kTables, shift);
        const std::span<const std::uint16_t> left = pit.find(pit.tables().phase, kHandedBack);
        for (const std::size_t table : left) host.take_back(pit, table, number(i, table));
        handed_back += std::ssize(left);
        pit.move_on(street + 1, paid + left.size());
        begin_street(pit, street + 1);
      }
    }
  }
  return handed_back;
}

}  // namespace razz::detail::lanes
