#pragma once

// What a Solution holds.
#include <memory>
#include <string>
#include <vector>

#include "cfr/convergence.hpp"
#include "subgame/locks.hpp"

namespace razz::detail {

/// A spot as it was asked for, and as a game. Its parts point into one another.
struct Problem {
  Problem(std::vector<std::string> asked, const SolveOptions& given);
  Problem(const Problem&) = delete;
  Problem(Problem&&) = delete;
  Problem& operator=(const Problem&) = delete;
  Problem& operator=(Problem&&) = delete;
  ~Problem() = default;

  /// Fifth street would not fit otherwise.
  [[nodiscard]] cfr::Precision precision() const {
    return spot_game.spot.street == 5 ? cfr::Precision::half : cfr::Precision::full;
  }

  std::vector<std::string> hands;
  SolveOptions options;  // with no `progress`
  Locks checked;
  SpotGame spot_game;
  std::vector<cfr::Lock> locks;
};

class Solved {
 public:
  Solved(std::unique_ptr<const Problem> asked, bool learns)
      : problem(std::move(asked)),
        solver(problem->spot_game.game, problem->locks, problem->precision(), learns) {}

  std::unique_ptr<const Problem> problem;
  cfr::Solver solver;
  cfr::Convergence convergence;
};

std::shared_ptr<const Solved> solve_spot(const std::vector<std::string>& hands,
                                         const SolveOptions& options);

}  // namespace razz::detail
