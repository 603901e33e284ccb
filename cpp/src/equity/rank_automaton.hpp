#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "equity/matchup.hpp"

namespace razz::detail {

/// One sweep counts the deals whose best hand has exactly `ranks` distinct ranks, or five and more.
struct Goal {
  int ranks;
  int pairs;      // how many of its lowest paired ranks compare before the rest
  int last_rank;  // the highest that can matter
};

/// Every way in which one player's hand can grow as the sweep climbs the ranks, with the ways that
/// have the same future merged. Step `rank` leads from layer `rank` to the next.
class RankAutomaton {
 public:
  // What a step does, one byte apart so that eight players' flags fit one word.
  static constexpr std::uint32_t kNewRank = 1;
  static constexpr std::uint32_t kNewPair = 1U << 8;
  static constexpr std::uint32_t kFifthRank = 1U << 16;
  static constexpr std::uint32_t kStillIn = 1U << 24;

  struct Step {
    double weight;  // which of its hidden cards are of this rank, times its range's weight
    std::uint32_t flags;
    std::uint16_t next;
    std::uint16_t next_if_decided;
    int cards;  // of this rank, taken from the deck
  };

  /// Node 0 of each layer is a player who has nothing more to do with the result.
  struct Node {
    std::uint8_t draws = 0;    // still to place. Those of a player who is out are forgotten
    std::uint8_t holes = 0;    // likewise, of its range
    std::uint8_t partner = 0;  // with one hole card placed: which weights the other has
    std::uint8_t ranks = 0;
    std::uint8_t pairs = 0;
    bool in = false;  // it can still meet the goal
    std::uint32_t first_step = 0;
    std::uint32_t steps = 0;
  };

  RankAutomaton(const MatchupPlayer& player, const ByRank& left, Goal goal);

  /// The node in layer 0, or -1 if the player is sure to do better than the goal.
  [[nodiscard]] int start() const { return start_; }
  [[nodiscard]] std::span<const Node> layer(int rank) const {
    return std::span(nodes_).subspan(layers_[rank], layers_[rank + 1] - layers_[rank]);
  }
  /// The most nodes in a layer.
  [[nodiscard]] std::size_t widest() const;
  /// In rising order of `cards`.
  [[nodiscard]] std::span<const Step> steps(const Node& node) const {
    return std::span(steps_).subspan(node.first_step, node.steps);
  }

 private:
  class Builder;

  int start_ = 0;
  std::vector<Node> nodes_;
  std::vector<Step> steps_;
  std::array<std::size_t, kRanks + 2> layers_{};
};

}  // namespace razz::detail
