#pragma once

// Every way that two players can bet from some street on. It has no cards.
#include <array>
#include <cstdint>
#include <vector>

#include "razz/detail/game/betting.hpp"

namespace razz::detail {

template <class T>
using Both = std::array<T, 2>;

inline constexpr int kNowhere = -1;

/// The two live seats, the lower first. They are a tree's players 0 and 1.
inline Both<int> pair_in(Seats live) { return {live.front(), live.rest().front()}; }

/// How far a tree goes: to the end of the hand, or of its first street.
enum class Depth : std::uint8_t { hand, street };

struct TreeNode {
  /// An `exit` leads to the next street, or from the last to the showdown.
  enum class Kind : std::uint8_t { decision, fold, exit };

  Kind kind = Kind::decision;
  int actor = 0;
  Chips pot = 0;
  Chips to_call = 0;
  Both<Chips> stacks{};                                   // after a fold, with the winnings
  std::array<int, 3> next{kNowhere, kNowhere, kNowhere};  // by action: a node of this round

  // At an exit.
  Both<int> rounds{kNowhere, kNowhere};  // the next street's, by who opens it
  Chips prize = 0;                       // what the best hand gets at a showdown
  Both<double> split{};                  // and what each of two equal hands gets
  bool is_leaf = false;  // the tree stops here, and `prize` is as if nobody bet again

  // Set by `Round::index`.
  int row = 0;    // a decision's: how many actions its actor has earlier in the round
  int exits = 0;  // how many come earlier in the round

  [[nodiscard]] int actions() const;
  [[nodiscard]] bool is_showdown() const {
    return kind == Kind::exit && !is_leaf && rounds[0] == kNowhere && rounds[1] == kNowhere;
  }
  /// Whether it is a leaf at which both still have chips.
  [[nodiscard]] bool is_cut_short() const { return is_leaf && stacks[0] > 0 && stacks[1] > 0; }
};

/// One street's betting. The players take turns, and only a call leads to an exit.
struct Round {
  std::vector<TreeNode> nodes;  // each before those that follow from it, in the order of `Action`
  Both<int> rows{};             // each player's actions
  int decisions = 0;
  int exits = 0;

  /// Numbers the nodes, and counts them.
  void index();
};

/// Lines that end a street with the same chips share the rounds that follow, so a tree stays small
/// however many lines it has.
struct Tree {
  std::vector<Round> rounds;  // the first street's is the last
  [[nodiscard]] int first() const { return static_cast<int>(rounds.size()) - 1; }
  [[nodiscard]] const TreeNode& root() const { return rounds.back().nodes.front(); }
  /// Whether a node is an exit that more decisions follow.
  [[nodiscard]] bool has_betting_after(const TreeNode& node) const;
  /// Whether any terminal node pays out less than the pot.
  [[nodiscard]] bool is_raked() const;
};

/// Walks the real betting, from a street that has opened and has two live seats. `opener` is the
/// one of them whose board would open it: from sixth street the boards stay the same.
Tree betting_tree(const Betting& betting, int street, int opener, Depth depth);

}  // namespace razz::detail
