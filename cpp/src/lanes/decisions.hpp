#pragma once

// What an external agent, which the kernel waits for, is shown of tables in lanes; and how such a
// table passes to State.
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "agent/agent.hpp"
#include "agent/episode.hpp"
#include "lanes/table_block.hpp"

namespace razz::detail::lanes {

/// The hand of a table, as far as it has been played. Nobody is asked to decide again.
Episode resume(const Match& match, std::int64_t number, const TableBlock& block, std::size_t table,
               Episode::Keeps keeps = {});

/// As `observe`, at a table that waits for `actor`. The block has been described.
void observe(const TableBlock& block, std::size_t table, int actor, float* observation,
             bool* legal);

/// The decisions that wait for one seat.
class SeatBatch final : public DecisionBatch {
 public:
  /// As `resume`, for one of the batch's blocks and a table of it.
  using Resume = std::function<Episode(std::size_t, std::size_t, Episode::Keeps)>;

  /// Only `episode` and `with_decisions` need `resume`.
  explicit SeatBatch(const Rules& rules, Resume resume = nullptr)
      : rules_(rules), resume_(std::move(resume)) {}

  /// Returns whether there are any. For columns, the blocks are all on `street`.
  bool gather(std::span<TableBlock> blocks, int street, int seat);
  /// Gives the tables their actions, and plays on. Stops at an illegal one, which is `at_fault`.
  bool answer();
  /// A decision's block and table.
  [[nodiscard]] std::pair<std::size_t, std::size_t> place_of(std::size_t row) const;
  [[nodiscard]] Episode episode(std::size_t row, Episode::Keeps keeps) const;

  [[nodiscard]] std::size_t size() const override { return starts_.back(); }
  [[nodiscard]] int players() const override { return blocks_.front().setup().players; }
  InfoState info_state(std::size_t row) override;
  InfoState with_decisions(std::size_t row) override;
  [[nodiscard]] std::uint32_t roll(std::size_t row) const override;
  // `plan_for` keeps out any agent that would ask for these.
  View view(std::size_t row) override;
  Snapshot snapshot(std::size_t row) override;
  bool fill_rows(const ChartKernel& kernel, std::size_t first, DecisionRows& rows) override;
  void observe(float* observations, bool* legal) override;

 private:
  void fill(Columns& columns) override;
  void fetch(Columns& columns, Columns::Part part);
  /// `choose(tables, copy)` calls `copy(row, fact)` on the rows that are wanted.
  template <class Choose>
  void copy_rows(Columns& columns, const Choose& choose) const;
  /// Calls `use(block, table, row)` on each decision.
  template <class Use>
  void for_each(const Use& use) const;
  /// The seat that is so many on from the actor.
  [[nodiscard]] int clockwise(int seats) const { return (seat_ + seats) % players(); }

  Rules rules_;
  Resume resume_;
  std::span<TableBlock> blocks_;
  int street_ = 0;
  int seat_ = 0;
  std::vector<std::uint16_t> tables_;
  std::vector<std::size_t> starts_{0};            // each block's first row, and then the size
  std::vector<PublicState> states_;               // by row, round and round
  std::vector<std::optional<Episode>> episodes_;  // likewise
};

}  // namespace razz::detail::lanes
