#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "cfr/traversal.hpp"

namespace razz::detail::cfr {

/// How the regrets and the strategy are stored.
enum class Precision : std::uint8_t { full, half };

/// In bytes.
constexpr std::size_t width_of(Precision precision) { return precision == Precision::half ? 2 : 4; }

Size size_of(const Game& game, std::span<const Lock> locks);
/// In bytes, while it learns.
std::uint64_t memory_for(const Size& size, Precision precision);

/// Discounted counterfactual regret minimisation (Brown and Sandholm, 2019). Values are the chips
/// that a player expects to win, less what they have yet to put in.
class Solver {
 public:
  /// Begins with every action equally likely. Throws an Error if it would not fit in memory.
  /// The game must outlive it, and so must the `leaves` that a depth-limited game needs.
  Solver(const Game& game, std::span<const Lock> locks, Precision precision, bool learns,
         LeafValues* leaves = nullptr);
  Solver(const Solver&) = delete;
  Solver(Solver&&) = delete;
  Solver& operator=(const Solver&) = delete;
  Solver& operator=(Solver&&) = delete;
  ~Solver() = default;

  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] bool is_depth_limited() const { return leaves_ != nullptr; }

  /// One iteration, in which the players take turns to update their regrets. Steps count from 1.
  void iterate(std::int64_t step, const Workers& workers);
  void free_regrets() { regrets_ = {}; }

  /// Sets how each hand plays at a decision. Any chance of an illegal action is dropped.
  void set_strategy(const NodePath& path, std::span<const ActionProbs> probs);

  [[nodiscard]] double value(int player, const Workers& workers) const;
  /// By hand, as the game begins.
  [[nodiscard]] std::vector<double> cfvalues(int player, const Workers& workers) const;
  /// With a best response, wherever the player is not locked.
  [[nodiscard]] double best_response_value(int player, const Workers& workers) const;

  /// The average strategy, by hand.
  [[nodiscard]] std::vector<ActionProbs> strategy_at(const NodePath& path) const;
  /// By hand and `Action`: the counterfactual value. That is its value, times the part of the
  /// opponent's `reach` that the hand does not block.
  [[nodiscard]] std::vector<std::array<double, 3>> cfvalues_at(const NodePath& path,
                                                               std::span<const double> reach,
                                                               const Workers& workers) const;
  [[nodiscard]] const CardRemoval& removal_at(const NodePath& path) const;

  /// For storing: the strategy's numbers, at each layout's `place_of`.
  [[nodiscard]] std::byte* averages() const { return averages_.data(); }
  [[nodiscard]] const RegretLayout& first_layout() const { return *layout_; }

 private:
  void lock(const Lock& lock);
  [[nodiscard]] Traversal traversal(int player, Pass pass) const;
  [[nodiscard]] std::vector<Vector> traverse(int player, Pass pass, const Workers& workers) const;
  [[nodiscard]] double mean_value(int player, Pass pass, const Workers& workers) const;

  const Game* game_;
  LeafValues* leaves_;
  Precision precision_;
  double unit_;  // in chips
  RoundBatch batch_;
  std::unique_ptr<ChanceNode> chance_node_;
  std::unique_ptr<RegretLayout> layout_;
  double fits_ = 0;  // the chance that the two players' hands can both be held
  AlignedBuffer regrets_;
  AlignedBuffer averages_;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace razz::detail::cfr
