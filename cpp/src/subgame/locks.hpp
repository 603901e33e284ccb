#pragma once

#include <optional>
#include <span>
#include <vector>

#include "subgame/spot_game.hpp"

namespace razz::detail {

/// A user's locks. They are checked in two steps, since the game is built round them.
class Locks {
 public:
  /// Checks all that needs no game.
  explicit Locks(std::span<const SolveLock> given);

  [[nodiscard]] UnmergedRows unmerged(std::optional<UpCards> cards) const;
  /// Checks the rest. They point into this, and into the game.
  [[nodiscard]] std::vector<cfr::Lock> in(const SpotGame& spot_game) const;

 private:
  struct Checked {
    std::string name;  // for errors
    std::string line;
    std::optional<UpCards> cards;
    std::vector<ActionProbs> rows;  // all 0 where free
    ActionProbs most{};             // of any row
    UnmergedRows unmerged;
  };

  static Checked check(const SolveLock& lock);

  std::vector<Checked> locks_;
};

}  // namespace razz::detail
