#pragma once

#include <cstdint>
#include <functional>

#include "cfr/solver.hpp"

namespace razz::detail::cfr {

struct Convergence {
  Both<double> values{};
  double exploitability = 0;  // NaN for a depth-limited game
  std::int64_t iterations = 0;
  bool converged = true;  // if not, it stalled short of the tolerance
};

/// Throws unless it is a part of the pot that can be solved to.
void check_accuracy(double accuracy);

/// Learns until the exploitability is at most `tolerance` chips, or has stopped falling: rake can
/// make it level off, and rounding does in the end. `progress` is as in SolveOptions.
Convergence converge(Solver& solver, double tolerance, int threads,
                     const std::function<void(std::int64_t, std::int64_t)>& progress);

/// The same, to within this part of the pot. No best response can say when to stop a depth-limited
/// game, so that takes as many iterations as an exact solution usually does.
Convergence solve(Solver& solver, double accuracy, int threads,
                  const std::function<void(std::int64_t, std::int64_t)>& progress);

}  // namespace razz::detail::cfr
