#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "lanes/table_block.hpp"
#include "razz/detail/sim/run.hpp"

namespace razz::detail {

/// What the winner of a table that is over takes from a pot of this size.
inline Chips winnings(const Rules& rules, const lanes::Tables& tables, std::size_t table,
                      Chips pot) {
  return pot - SidePots::rake_on(rules, tables.street.at[table], pot, pot, 0);
}

/// The results of some deals, whose hands end in no order.
class Ledger {
 public:
  Ledger(const Match& match, const Run& run, const lanes::Plan& plan)
      : match_(&match),
        run_(&run),
        unit_(run.rows == nullptr && run.results == nullptr ? plan.setups.front().units.chips : 0) {
  }

  void open(std::int64_t first_deal, std::size_t deals);
  /// Once a block's third street is dealt, and before it is paid.
  void read_keys(const lanes::TableBlock& block, std::size_t offset, int shift);
  /// Pays the tables that are over, and returns how many. The block began `offset` deals past the
  /// first.
  std::size_t pay(lanes::TableBlock& block, std::size_t offset, int shift);
  /// Where State is to count a hand that was handed back; `enter` must follow.
  Tally& tally() { return tally_; }
  void enter(std::int64_t number);
  /// Once every hand of the deals has ended.
  void close(Totals& totals);

 private:
  template <int kPlayers = 2>
  void pay(lanes::TableBlock& block, std::span<const std::uint16_t> over, std::size_t offset,
           int shift);
  std::size_t pay_each(lanes::TableBlock& block, std::size_t offset, int shift);
  template <class ResultAt>
  void add_to_groups(const lanes::TableBlock& block, std::span<const std::uint16_t> over,
                     std::size_t offset, int shift, const ResultAt& result_at);
  void add_results();
  void empty_tally();
  void write_rows(const lanes::TableBlock& block, std::size_t table, std::int64_t number) const;
  Chips* results_of(int player) { return results_.data() + player * deals_; }

  const Match* match_;
  const Run* run_;
  Chips unit_;  // if not 0, the kernel pays, and no deal has a result of its own
  BySeat<std::int64_t> squared_units_{};
  std::int64_t first_deal_ = 0;
  std::size_t deals_ = 0;
  std::vector<Chips> results_;  // by player, and then by deal
  Groups::Loan groups_;
  std::vector<std::uint16_t> codes_;  // of this shift's hands, by deal
  std::array<Chips, lanes::kTables>
      first_results_{};  // player 0's, by table, if the kernel does not pay
  Tally tally_;
  std::int64_t entered_ = 0;  // deals in the tally
  Totals totals_;
};

}  // namespace razz::detail
