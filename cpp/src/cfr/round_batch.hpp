#pragma once

// The tree's rounds in sixteens, and the kernel's programs for them. Like the tree, they hold no
// cards, so one batch serves every deal that has the same opener.
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "cfr/game.hpp"
#include "cfr/kernel.hpp"

namespace razz::detail::cfr {

constexpr std::size_t sixteens(std::size_t count) { return (count + kLanes - 1) / kLanes; }

/// A decision in a batch.
struct Place {
  int lane;
  int node;
  friend auto operator<=>(const Place&, const Place&) = default;
};

/// What a Program points into.
struct OwnedProgram {
  std::vector<Program::OpponentNode> opponent_nodes;
  std::vector<Program::Terminal> terminals;
  std::vector<Program::PlayerNode> player_nodes;
  std::array<Program::Result, kLanes> results{};
  std::vector<Vector> ties;  // by terminal
  std::size_t slots = 0;     // of either kind, at most

  [[nodiscard]] Program program() const;
};

struct RoundBatch {
  struct Lane {
    const Round* round;
    Both<std::uint32_t> row;  // each player's first
    std::uint32_t exit;       // the first
  };

  std::vector<Lane> lanes;
  Both<std::uint32_t> rows{};
  std::uint32_t exits = 0;
  /// By who opens the next street: a batch for each sixteen exits.
  Both<std::vector<RoundBatch>> next;

  /// The first row of each decision that is locked in any deal.
  std::map<Place, std::uint32_t> locks;
  Both<std::uint32_t> lock_rows{};

  Both<OwnedProgram> programs;

  /// The batch of the first round, and all that follow in this game.
  static RoundBatch first_of(const Game& game);

  [[nodiscard]] const TreeNode& node(Place place) const {
    return lanes[place.lane].round->nodes[place.node];
  }
  [[nodiscard]] std::uint32_t row(Place place) const {
    return lanes[place.lane].row[node(place).actor] + node(place).row;
  }
  /// Of the exit at `place`, or of the first that follows it.
  [[nodiscard]] std::uint32_t exit(Place place) const {
    return lanes[place.lane].exit + node(place).exits;
  }

  void make_lockable(Place place);

  /// The player's traversal, with values in units of `unit` chips. With a `probe`, the opponent's
  /// reach in lane 0 is that at that decision, and the results are the values of its actions.
  [[nodiscard]] OwnedProgram program_for(int player, double unit,
                                         std::optional<Place> probe = {}) const;
};

}  // namespace razz::detail::cfr
