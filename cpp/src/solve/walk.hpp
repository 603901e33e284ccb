#pragma once

// One player's pass over a sheet and all that follows it.
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "solve/sheet.hpp"
#include "system/memory.hpp"
#include "system/spares.hpp"

namespace razz::detail::cfr {

/// Working memory, lent to one thread at a time.
class Scratch {
 public:
  explicit Scratch(std::size_t lanes) : lanes_(lanes) {}

  /// Calls `work(lanes)`.
  void lend(const std::function<void(Lanes*)>& work) {
    blocks_.lend([&](const Zeros& block) { work(reinterpret_cast<Lanes*>(block.data())); },
                 lanes_ * sizeof(Lanes));
  }

 private:
  std::size_t lanes_;
  Spares<Zeros> blocks_;
};

struct Workers {
  int threads = 0;
  /// Called now and then on the calling thread. It may throw to stop the work.
  std::function<void()> watch;
};

struct Walk {
  int player;
  Pass pass;
  std::byte* regrets;
  std::byte* averages;
  Scratch* scratch;

  /// The exits whose values are wanted.
  struct Exits {
    std::uint32_t begin;
    std::uint32_t end;
  };

  /// The player's results, by hand and lane, from the opponent's `chances` in lane 0. The sheets
  /// that come next are shared among the workers, and summed in their own order.
  [[nodiscard]] std::vector<Lanes> from(const Sheet& sheet, const Script& script, Exits exits,
                                        std::span<const double> chances,
                                        const Workers& workers) const;
};

}  // namespace razz::detail::cfr
