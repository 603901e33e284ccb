#pragma once

// What a Solution holds.
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cfr/convergence.hpp"
#include "subgame/locks.hpp"
#include "subgame/network_leaves.hpp"

namespace razz::detail {

/// A spot as it was asked for, and as a game. Its parts point into one another.
struct Problem {
  Problem(const std::vector<std::string>& asked, const SolveOptions& given);
  /// With a `to_view` line, the ranges came from the betting, and the hands' text does not tell
  /// them.
  Problem(std::vector<std::string> asked, const SolveOptions& given, const Spot& spot,
          std::optional<std::string> to_view);
  Problem(const Problem&) = delete;
  Problem(Problem&&) = delete;
  Problem& operator=(const Problem&) = delete;
  Problem& operator=(Problem&&) = delete;
  ~Problem() = default;

  std::vector<std::string> hands;
  SolveOptions options;             // with no `progress`, and with the method that is used
  std::optional<std::string> line;  // from its start to the decision of the view that it is for
  Locks checked;
  SpotGame spot_game;
  std::vector<cfr::Lock> locks;
};

class Solved {
 public:
  /// With no `network`, one that needs it takes the built-in one.
  Solved(std::unique_ptr<const Problem> asked, bool learns,
         const value::ValueNetwork* network = nullptr);

  std::unique_ptr<const Problem> problem;
  std::unique_ptr<NetworkLeaves> leaves;  // null if it is exact
  cfr::Solver solver;
  cfr::Convergence convergence;
};

/// Throws unless the accuracy and the threads are in range.
void check_effort(const SolveOptions& options);

/// `progress` is as in SolveOptions.
std::shared_ptr<const Solved> solve_problem(
    std::unique_ptr<const Problem> problem,
    const std::function<void(std::int64_t, std::int64_t)>& progress,
    const value::ValueNetwork* network = nullptr);
std::shared_ptr<const Solved> solve_spot(const std::vector<std::string>& hands,
                                         const SolveOptions& options);

/// What solving it takes.
TreeSize size_of(const Problem& problem);

}  // namespace razz::detail
