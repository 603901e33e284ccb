#pragma once

// What a guest is shown of tables in lanes, and how such a table passes to State.
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "sim/entrant.hpp"
#include "sim/lanes/pit.hpp"
#include "sim/pending_hand.hpp"

namespace razz::detail::lanes {

/// The hand of a table, as far as it has been played. Nobody is asked to decide again.
PendingHand resume(const Match& match, std::int64_t number, const Pit& pit, std::size_t table,
                   PendingHand::Keeps keeps = {});

/// Plays a book's decisions in one seat, at every table that waits for it, and plays on. Returns
/// whether there were any.
bool play_book(Pit& pit, int seat, const Book& book, const Rules& rules);

/// As `observe`, at a table that waits for `actor`. The pit has been described.
void observe(const Pit& pit, std::size_t table, int actor, float* observation, bool* legal);

/// The decisions that wait for one seat.
class SeatBatch : public Batch {
 public:
  explicit SeatBatch(const Rules& rules) : rules_(rules) {}

  /// Returns whether there are any. The pits are all on `street`.
  bool gather(std::span<Pit> pits, int street, int seat);
  /// Gives the tables their actions, and plays on. Stops at an illegal one, which is `at_fault`.
  bool answer();
  /// A decision's pit and table.
  [[nodiscard]] std::pair<std::size_t, std::size_t> place_of(std::size_t row) const;

  [[nodiscard]] std::size_t size() const override { return starts_.back(); }
  [[nodiscard]] int players() const override { return pits_.front().setup().players; }
  void observe(float* observations, bool* legal) override;

 private:
  void fill(Columns& columns) override;
  void fetch(Columns& columns, Columns::Part part);
  /// `choose(tables, copy)` calls `copy(row, fact)` on the rows that are wanted.
  template <class Choose>
  void copy_rows(Columns& columns, const Choose& choose) const;
  /// Calls `use(pit, table, row)` on each decision.
  template <class Use>
  void for_each(const Use& use) const;
  /// The seat that is so many on from the actor.
  [[nodiscard]] int clockwise(int seats) const { return (seat_ + seats) % players(); }

  Rules rules_;
  std::span<Pit> pits_;
  int street_ = 0;
  int seat_ = 0;
  std::vector<std::uint16_t> tables_;
  std::vector<std::size_t> starts_{0};  // each pit's first row, and then the size
};

}  // namespace razz::detail::lanes
