#pragma once

// A run in lanes. The tables of a block go through the streets together.
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sim/ledger.hpp"

namespace razz::detail::lanes {

/// Who takes over where the lanes stop.
class Fallback {
 public:
  Fallback() = default;
  Fallback(const Fallback&) = delete;
  Fallback(Fallback&&) = delete;
  Fallback& operator=(const Fallback&) = delete;
  Fallback& operator=(Fallback&&) = delete;
  virtual ~Fallback() = default;

  /// The hand that a table is playing, by its block and its place there.
  using Numbers = std::function<std::int64_t(std::size_t, std::size_t)>;
  /// Answers for some of the guests who are to act. Returns false if none is.
  virtual bool ask_guests(std::span<TableBlock> /*blocks*/, int /*street*/, int /*shift*/,
                          const Numbers& /*number*/) {
    return false;
  }
  /// The hand must be in the ledger before that closes.
  virtual void take_back(const TableBlock& block, std::size_t table, std::int64_t number) = 0;
};

/// Plays deals, as many at a time as its blocks hold.
class LaneRunner {
 public:
  LaneRunner(const Match& match, const Run& run, const Plan& plan)
      : match_(&match), plan_(&plan), ledger_(match, run, plan) {}

  /// Opens the ledger and plays these deals into it. Returns how many hands were handed back.
  std::int64_t play(std::int64_t first_deal, std::size_t deals, Fallback& host);
  Ledger& ledger() { return ledger_; }

 private:
  const Match* match_;
  const Plan* plan_;
  Ledger ledger_;
  std::vector<TableBlock> blocks_;
};

}  // namespace razz::detail::lanes
