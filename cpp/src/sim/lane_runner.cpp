#include "sim/lane_runner.hpp"

#include <algorithm>

namespace razz::detail::lanes {

std::int64_t LaneRunner::play(std::int64_t first_deal, std::size_t deals, Fallback& host) {
  const std::size_t needed = (deals + kTables - 1) / kTables;
  while (blocks_.size() < needed) blocks_.emplace_back(*plan_->kernel);
  const std::span<TableBlock> blocks(blocks_.data(), needed);
  ledger_.open(first_deal, deals);

  std::int64_t handed_back = 0;
  for (int shift = 0; shift < match_->hands_per_deal(); ++shift) {
    const Fallback::Numbers number = [&](std::size_t block, std::size_t table) {
      const auto deal = static_cast<std::int64_t>(block * kTables + blocks[block].deal_at(table));
      return (first_deal + deal) * match_->hands_per_deal() + shift;
    };
    // A block does all that it can at each visit, while its rows are in the cache.
    const auto begin_street = [&](TableBlock& block, int street) {
      if (block.is_empty()) return;
      block.deal(street);
      block.bet();
    };
    for (std::size_t i = 0; i < needed; ++i) {
      blocks[i].open(plan_->setups[shift], std::min(kTables, deals - i * kTables));
      blocks[i].seat_all(*match_, first_deal + static_cast<std::int64_t>(i * kTables));
      begin_street(blocks[i], 3);
    }
    for (int street = 3; street <= 7; ++street) {
      while (host.ask_guests(blocks, street, shift, number)) {
      }
      for (std::size_t i = 0; i < needed; ++i) {
        TableBlock& block = blocks[i];
        if (block.is_empty()) continue;
        block.end_round(street);
        const std::size_t paid = ledger_.pay(block, i * kTables, shift);
        const std::span<const std::uint16_t> left = block.find(block.tables().phase, kHandedBack);
        for (const std::size_t table : left) host.take_back(block, table, number(i, table));
        handed_back += std::ssize(left);
        block.move_on(street + 1, paid + left.size());
        begin_street(block, street + 1);
      }
    }
  }
  return handed_back;
}

}  // namespace razz::detail::lanes
