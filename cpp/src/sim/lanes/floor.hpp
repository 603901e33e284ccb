#pragma once

// A run in lanes. The tables of a pit go through the streets together.
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sim/lanes/ledger.hpp"

namespace razz::detail::lanes {

/// Who takes over where the lanes stop.
class Host {
 public:
  Host() = default;
  Host(const Host&) = delete;
  Host(Host&&) = delete;
  Host& operator=(const Host&) = delete;
  Host& operator=(Host&&) = delete;
  virtual ~Host() = default;

  /// The hand that a table is playing, by its pit and its place there.
  using Numbers = std::function<std::int64_t(std::size_t, std::size_t)>;
  /// Answers for some of the guests who are to act. Returns false if none is.
  virtual bool ask_guests(std::span<Pit> /*pits*/, int /*street*/, int /*shift*/,
                          const Numbers& /*number*/) {
    return false;
  }
  /// The hand must be in the ledger before that closes.
  virtual void take_back(const Pit& pit, std::size_t table, std::int64_t number) = 0;
};

/// Plays deals, as many at a time as its pits hold.
class Floor {
 public:
  Floor(const Match& match, const Run& run, const Plan& plan)
      : match_(&match), plan_(&plan), ledger_(match, run, plan) {}

  /// Opens the ledger and plays these deals into it. Returns how many hands were handed back.
  std::int64_t play(std::int64_t first_deal, std::size_t deals, Host& host);
  Ledger& ledger() { return ledger_; }

 private:
  const Match* match_;
  const Plan* plan_;
  Ledger ledger_;
  std::vector<Pit> pits_;
};

}  // namespace razz::detail::lanes
