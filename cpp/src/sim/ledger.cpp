#include "sim/ledger.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace razz::detail {

void Ledger::open(std::int64_t first_deal, std::size_t deals) {
  first_deal_ = first_deal;
  deals_ = deals;
  if (unit_ == 0) results_.assign(deals * match_->players(), 0);
  groups_ = Groups::borrow(run_->groups);
  tally_.groups = groups_.get();
  if (groups_) codes_.resize(deals);
}

// A table whose cards are in doubt gets some code, but is handed back and never uses it.
void Ledger::read_keys(const lanes::TableBlock& block, std::size_t offset, int shift) {
  static_assert(static_cast<int>(GroupBy::outs) == lanes::kByOuts);
  if (!groups_) return;
  const std::span<std::uint16_t> codes = std::span(codes_).subspan(offset, block.tables().count);
  const Groups& groups = *run_->groups;
  std::ranges::fill(codes, 0);
  for (const GroupBy by : groups.by()) {
    lanes::Row part;  // NOLINT(*-member-init): set at once
    block.read_key(static_cast<int>(by), shift, part);
    const auto values = static_cast<std::uint16_t>(kGroupByValues[static_cast<std::size_t>(by)]);
    for (std::size_t table = 0; table < codes.size(); ++table)
      codes[table] = static_cast<std::uint16_t>(codes[table] * values + part.at[table]);
  }
  if (!groups.by().empty()) return;
  const std::int64_t per_deal = match_->hands_per_deal();
  for (auto deal = first_deal_ + static_cast<std::int64_t>(offset); std::uint16_t& code : codes)
    code = groups.given_code(deal++ * per_deal + shift);
}

template <class ResultAt>
void Ledger::add_to_groups(const lanes::TableBlock& block, std::span<const std::uint16_t> over,
                           std::size_t offset, int shift, const ResultAt& result_at) {
  const lanes::Tables& tables = block.tables();
  const std::uint16_t* const codes = codes_.data() + offset;
  GroupSums& sums = *groups_;
  for (const std::size_t table : over) {
    const unsigned live = tables.live.at[table];
    sums.add(codes[block.deal_at(table)], {result_at(table), tables.entered.at[table] >> shift & 1,
                                           live >> shift & ((live & (live - 1)) != 0 ? 1U : 0U),
                                           tables.winner.at[table] == shift ? 1 : 0});
  }
}

// With the number of players known, the loops over seats unroll.
template <int kPlayers>
void Ledger::pay(lanes::TableBlock& block, std::span<const std::uint16_t> over, std::size_t offset,
                 int shift) {
  if constexpr (kPlayers < lanes::kSeats) {
    if (match_->players() > kPlayers) return pay<kPlayers + 1>(block, over, offset, shift);
  }
  const lanes::Tables& tables = block.tables();
  const lanes::Setup& setup = block.setup();
  const Rules rules = match_->rules();
  const Chips ante = rules.ante;
  std::array<Chips*, kPlayers> results{};
  for (int seat = 0; seat < kPlayers; ++seat) {
    results[seat] = results_of(match_->player_in(seat, shift)) + offset;
  }
  const Chips* const first = results_of(0) + offset;
  Chips rake = 0;
  for (const std::size_t table : over) {
    const std::size_t deal = block.deal_at(table);
    const Chips before = first[deal];
    Chips pot = 0;
    for (int seat = 0; seat < kPlayers; ++seat) {
      const Chips paid = ante + lanes::paid_before(tables, setup, seat, table);
      results[seat][deal] -= paid;
      pot += paid;
    }
    const Chips won = winnings(rules, tables, table, pot);
    results[tables.winner.at[table]][deal] += won;
    first_results_[table] = first[deal] - before;
    rake += pot - won;
  }
  totals_.rake.add(rake);
}

std::size_t Ledger::pay_each(lanes::TableBlock& block, std::size_t offset, int shift) {
  const std::span<const std::uint16_t> over = block.find(block.tables().phase, lanes::kOver);
  pay(block, over, offset, shift);
  if (groups_)
    add_to_groups(block, over, offset, shift,
                  [this](std::size_t table) { return first_results_[table]; });
  if (run_->rows != nullptr) {
    for (const std::size_t table : over) {
      const auto deal = first_deal_ + static_cast<std::int64_t>(offset + block.deal_at(table));
      write_rows(block, table, deal * match_->hands_per_deal() + shift);
    }
  }
  return over.size();
}

std::size_t Ledger::pay(lanes::TableBlock& block, std::size_t offset, int shift) {
  if (unit_ != 0) block.pay();
  if (unit_ != 0 && groups_) {
    const lanes::Tables& tables = block.tables();
    add_to_groups(block, block.find(tables.phase, lanes::kOver), offset, 0,
                  [&tables, unit = unit_](std::size_t table) {
                    return tables.first_results[table % 2][table / 2] * unit;
                  });
  }
  const lanes::Counts counts = block.take_counts();
  totals_.actions.add(counts.actions);
  totals_.showdowns += counts.showdowns;
  for (int seat = 0; seat < match_->players(); ++seat) {
    const int player = match_->player_in(seat, shift);
    totals_.entered[player] += counts.entered[seat];
    totals_.reached_showdown[player] += counts.reached_showdown[seat];
    totals_.won[player] += counts.won[seat];
    totals_.net[player].add(counts.net[seat] * unit_);
    squared_units_[player] += counts.net_squared[seat];
  }
  return unit_ != 0 ? counts.paid : pay_each(block, offset, shift);
}

void Ledger::write_rows(const lanes::TableBlock& block, std::size_t table,
                        std::int64_t number) const {
  const lanes::Tables& tables = block.tables();
  detail::Row* const rows = run_->rows + (number - run_->first) * match_->players();
  const int shift = match_->shift(number);
  const unsigned live = tables.live.at[table];
  Chips pot = 0;
  for (int seat = 0; seat < match_->players(); ++seat) {
    detail::Row& row = rows[match_->player_in(seat, shift)];
    pot += row.put_in = block.setup().ante + lanes::paid_before(tables, block.setup(), seat, table);
    row.result = -row.put_in;
    row.cards.fill(kUnseen);
    for (int index = 0; index < tables.street.at[table]; ++index) {
      row.cards[index] = card_at_low_order(tables.cards[index][seat].at[table]);
    }
    row.seat = static_cast<std::uint8_t>(seat);
    row.showdown = (live >> seat & 1) != 0 && live != 1U << seat;
    row.read_cards();
  }
  rows[match_->player_in(tables.winner.at[table], shift)].result +=
      winnings(match_->rules(), tables, table, pot);
}

void Ledger::enter(std::int64_t number) {
  if (unit_ != 0) {
    tally_.end_deal(match_->players(), nullptr);
    if (++entered_ == Moments::kMost) empty_tally();
    return;
  }
  const std::int64_t deal = number / match_->hands_per_deal() - first_deal_;
  for (int player = 0; player < match_->players(); ++player) {
    results_of(player)[deal] += tally_.take_result(player);
  }
}

void Ledger::add_results() {
  // No result is beyond this, and mostly its square is small enough to sum as it is.
  const int players = match_->players();
  const Chips most = most_a_hand_costs(match_->rules()) * players * match_->hands_per_deal();
  for (int player = 0; player < players; ++player) {
    add_deals({results_of(player), deals_}, most, totals_.net[player], totals_.net_squared[player]);
  }
  if (run_->results != nullptr) {
    const std::int64_t before = first_deal_ - run_->first / match_->hands_per_deal();
    const std::span out(run_->results + before * players, deals_ * players);
    for (std::size_t deal = 0; deal < deals_; ++deal) {
      for (int player = 0; player < players; ++player)
        out[deal * players + player] = results_of(player)[deal];
    }
  }
}

void Ledger::empty_tally() {
  std::exchange(tally_, {}).add_to(totals_);
  tally_.groups = groups_.get();
  entered_ = 0;
}

void Ledger::close(Totals& totals) {
  if (unit_ == 0) add_results();
  for (int player = 0; unit_ != 0 && player < match_->players(); ++player) {
    // A term for each bit of the unit's square is quicker than a wide product.
    const std::int64_t squares = std::exchange(squared_units_[player], 0);
    for (std::uint64_t bits = unit_ * unit_; bits != 0; bits &= bits - 1) {
      totals_.net_squared[player].add(squares, std::countr_zero(bits));
    }
  }
  groups_.reset();
  empty_tally();
  totals += std::exchange(totals_, {});
}

}  // namespace razz::detail
