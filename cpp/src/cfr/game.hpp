#pragma once

// All that the solver knows of a game: two players bet, each with up to three hidden cards from one
// deck, and cards come between the rounds. Razz is one such game, and Kuhn poker another.
#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "cards/by_rank.hpp"
#include "razz/action.hpp"
#include "tree/tree.hpp"

namespace razz::detail::cfr {

/// In place of a rank, where a player has fewer than three hidden cards.
inline constexpr std::uint8_t kBlank = kRanks;

/// Hidden cards that a player cannot tell apart, or has no reason to.
struct Hand {
  std::array<std::uint8_t, 3> ranks{};  // ascending
  std::uint16_t low = 0;                // at a showdown, lower wins
};

/// How a hand of one round becomes a hand of the next.
struct Link {
  std::uint16_t from;
  std::uint16_t to;
  float chance;  // the part of `from`'s reach that `to` takes on
  float value;   // what `to`'s counterfactual value counts for in `from`'s
};

/// One round's cards, for one way that the face-up cards can fall.
struct Deal {
  ByRank deck{};  // all that is not face up
  int opener = 0;
  Both<std::vector<Hand>> hands;  // in the last round, the lowest first
  Both<std::vector<Link>> links;  // from the deal before
  std::vector<Deal> next;         // none in the last round
};

struct Game {
  Tree tree;
  Deal deal;
  /// The reach probability of each hand of the first deal, if the other player held no cards.
  Both<std::vector<double>> reach;
};

/// What the leaves of a depth-limited game are worth. Such a game has one round, and its leaves are
/// numbered as exits. Reach and values are by hand.
class LeafValues {
 public:
  LeafValues() = default;
  LeafValues(const LeafValues&) = delete;
  LeafValues(LeafValues&&) = delete;
  LeafValues& operator=(const LeafValues&) = delete;
  LeafValues& operator=(LeafValues&&) = delete;
  virtual ~LeafValues() = default;

  /// The player's counterfactual values in chips, when both get to the leaf with this `reach`. They
  /// join an average, whose old part is multiplied by `discount`.
  virtual std::vector<float> update(int player, std::size_t leaf,
                                    const Both<std::vector<float>>& reach, float discount) = 0;
  /// The same against any reach of the opponent's, with the later play of that average.
  [[nodiscard]] virtual std::vector<float> average(int player, std::size_t leaf,
                                                   std::span<const float> reach) const = 0;
};

/// A decision: the deals, by their places in `next`, and the nodes of the tree that lead to it.
struct NodePath {
  std::vector<int> deals;
  std::vector<int> nodes;  // each earlier round's exit, and then the decision
};

/// Fixes how some hands act at a decision.
struct Lock {
  NodePath path;
  /// A hand whose chances are all 0 stays free.
  std::function<ActionProbs(std::size_t hand)> probs_of;
};

}  // namespace razz::detail::cfr
