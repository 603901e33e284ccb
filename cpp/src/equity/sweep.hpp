#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "equity/matchup.hpp"
#include "equity/rank_automaton.hpp"

namespace razz::detail {

/// Thrown when a sweep outgrows its Budget.
struct OverBudget : std::exception {};

/// What a sweep has left to spend. It is counted, never timed, so a question always gets one
/// method.
struct Budget {
  double work;         // steps of all the players together
  double cost;         // the same, weighted to be about nanoseconds
  std::size_t states;  // the most at one rank
  const std::function<void()>* watch;
};

/// Counts the deals that meet one goal, by climbing the ranks from ace to king.
class Sweep {
 public:
  /// The matchup has no community card to come.
  Sweep(const Matchup& matchup, Goal goal);

  /// Whether any deal might meet the goal.
  [[nodiscard]] bool is_needed() const { return !automata_.empty(); }
  [[nodiscard]] double estimated_work() const;

  /// Adds each outcome's chance, times its ranges' weights and `scale`.
  void run(double scale, Outcomes& outcomes, Budget& budget) const;

 private:
  class Traversal;

  ByRank left_;
  bool is_heads_up_;
  std::vector<RankAutomaton> automata_;
  BySeat<int> shifts_{};  // where each player's node lies in a state's key
  int key_bits_ = 0;
};

}  // namespace razz::detail
