#pragma once

// One player's pass over a layout and all that follows it.
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "cfr/regret_layout.hpp"
#include "system/memory.hpp"
#include "system/pool.hpp"

namespace razz::detail::cfr {

/// Working memory, lent to one thread at a time.
class Scratch {
 public:
  explicit Scratch(std::size_t lanes) : lanes_(lanes) {}

  /// Calls `work(lanes)`.
  void lend(const std::function<void(Vector*)>& work) {
    blocks_.lend([&](const AlignedBuffer& block) { work(reinterpret_cast<Vector*>(block.data())); },
                 lanes_ * sizeof(Vector));
  }

 private:
  std::size_t lanes_;
  Pool<AlignedBuffer> blocks_;
};

struct Workers {
  int threads = 0;
  /// Called now and then on the calling thread. It may throw to stop the work.
  std::function<void()> watch;
};

struct Traversal {
  int player;
  Pass pass;
  std::byte* regrets;
  std::byte* averages;
  Scratch* scratch;
  LeafValues* leaves;                            // null unless the game is depth-limited
  double unit;                                   // of a value, in chips
  const Both<std::vector<double>>* first_reach;  // as the game begins

  /// The exits whose values are wanted.
  struct Exits {
    std::uint32_t begin;
    std::uint32_t end;
  };

  /// The player's results, by hand and lane, from the opponent's `reach` in lane 0. The layouts
  /// that come next are shared among the workers, and summed in their own order.
  [[nodiscard]] std::vector<Vector> from(const RegretLayout& layout, const OwnedProgram& owned,
                                         Exits exits, std::span<const double> reach,
                                         const Workers& workers) const;
};

}  // namespace razz::detail::cfr
