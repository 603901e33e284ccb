#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "lanes/setup.hpp"
#include "system/backend.hpp"

namespace razz::detail::lanes {

/// Up to kTables tables in lanes, with the kernel that plays them.
class TableBlock {
 public:
  explicit TableBlock(const Plan& plan);
  TableBlock(const TableBlock& other);
  TableBlock(TableBlock&&) = default;
  TableBlock& operator=(const TableBlock&) = delete;
  TableBlock& operator=(TableBlock&&) = default;
  ~TableBlock() = default;

  /// Clears `count` tables. `setup` must outlive their hands.
  void open(const Setup& setup, std::size_t count);
  /// The same, for tables that will be on different streets.
  void open_mixed(const Setup& setup, std::size_t count);
  /// Readies table n to play deal `first` + n.
  void seat_all(const Match& match, std::int64_t first);
  /// Readies one table to play a hand, of a match with no fixed cards.
  void seat(std::size_t table, const Match& match, std::int64_t number);
  void clear(std::size_t table) {
    tables_->phase.at[table] = kEmpty;
    tables_->actor.at[table] = 0;
  }
  /// After `seat_all`: how many deals past the first is this table's, wherever it has moved.
  [[nodiscard]] std::size_t deal_at(std::size_t table) const { return deals_[table]; }

  void deal(int street) { kernel_->deal(*tables_, *setup_, street); }
  /// Records an external agent's legal action, for `bet` to take.
  void answer(std::size_t table, Action action) {
    tables_->answer.at[table] = static_cast<std::uint8_t>(action);
  }
  /// The same for several tables, up to any illegal action. Returns how many were legal.
  std::size_t answer(std::span<const std::uint16_t> tables, const Action* actions);
  /// Plays on, until each round is over or waits for an external agent that takes no rows.
  void bet();
  void end_round(int street) { kernel_->end_round(*tables_, *setup_, street); }
  void pay() { kernel_->pay(*tables_, *setup_); }
  void describe() { kernel_->describe(*tables_, *setup_); }
  void read_key(int by, int seat, Row& out) const {
    kernel_->read_key(*tables_, *setup_, by, seat, out);
  }
  /// Puts in rows the decisions that wait for these seats, and returns their tables, as `find`
  /// does.
  std::span<const std::uint16_t> fill_rows(Seats seats, DecisionRows& rows);
  /// Between streets: drops the tables that have finished, and closes up if enough have.
  void move_on(int next_street, std::size_t finished);

  /// The tables whose byte of this row is `value`. The next call overwrites them.
  std::span<const std::uint16_t> find(const Row& row, std::uint8_t value);
  std::size_t find(const Row& row, std::uint8_t value, std::uint16_t* found) const {
    return kernel_->find(row, tables_->count, value, found);
  }
  void pack(const Row& row, std::uint8_t value, std::span<const RowCopy> moves) const {
    const auto with = has_wide_shuffles() ? kernel_->pack_wide : kernel_->pack;
    with(row, tables_->count, value, moves.data(), moves.size());
  }
  Counts take_counts();

  [[nodiscard]] const Tables& tables() const { return *tables_; }
  [[nodiscard]] const Setup& setup() const { return *setup_; }
  [[nodiscard]] bool is_empty() const { return playing_ == 0; }

  // Of one table.
  [[nodiscard]] Chips paid(int seat, std::size_t table) const {
    return lanes::paid(*tables_, *setup_, seat, table);
  }
  /// The number for the seat's next decision.
  [[nodiscard]] std::uint32_t roll(int seat, std::size_t table) const {
    const Stream rng(tables_->rng[word_of(table, kernel_->width)]);
    return rng.top_bits(tables_->roll[seat].at[table], DecisionRng::kBits);
  }

 private:
  bool ask_policies();
  void repack(int next_street);
  void fill(Row& row, std::uint8_t value, std::uint8_t beyond);

  const Kernel* kernel_;
  const ChartKernel* charts_;
  const Setup* setup_ = nullptr;
  std::unique_ptr<Tables> tables_;
  std::size_t playing_ = 0;
  std::array<std::uint16_t, kTables> deals_{};
  std::array<std::uint16_t, kTables + kWidest> found_{};
};

}  // namespace razz::detail::lanes
