#pragma once

#include <vector>

#include "agent/scheduler.hpp"
#include "lanes/decisions.hpp"
#include "sim/ledger.hpp"

namespace razz::detail {

/// Plays deals in lanes, and on State those hands that the lanes hand back. The tables of a block
/// go through the streets together.
class LaneRunner {
 public:
  /// All must outlive it.
  LaneRunner(const Match& match, const Run& run, const lanes::Plan& plan, const Lineup& lineup);
  LaneRunner(const LaneRunner&) = delete;
  LaneRunner(LaneRunner&&) = delete;
  LaneRunner& operator=(const LaneRunner&) = delete;
  LaneRunner& operator=(LaneRunner&&) = delete;
  ~LaneRunner() = default;

  /// Adds these deals to `totals`. Returns how many hands were handed back.
  std::int64_t play(std::int64_t first_deal, std::size_t deals, Totals& totals);

 private:
  std::int64_t play_shift(std::size_t deals);
  [[nodiscard]] std::int64_t hand_at(std::size_t block, std::size_t table) const;
  bool ask_agents(int street);
  bool ask(int seat, std::size_t first_block, std::size_t blocks, int street);
  void fall_back(std::size_t block, std::size_t table);
  void finish_on_state();

  const Match* match_;
  const Run* run_;
  const lanes::Plan* plan_;
  const Lineup* lineup_;
  Ledger ledger_;
  std::vector<lanes::TableBlock> blocks_;
  lanes::SeatBatch batch_;
  Scheduler scheduler_;
  std::vector<Episode> handed_back_;

  // What is being played.
  std::size_t blocks_in_use_ = 0;
  std::int64_t first_deal_ = 0;
  std::size_t first_asked_ = 0;  // the batch's first block
  int shift_ = 0;
};

}  // namespace razz::detail
