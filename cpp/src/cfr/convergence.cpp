#include "cfr/convergence.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "razz/error.hpp"

namespace razz::detail::cfr {
namespace {

constexpr std::int64_t kFirstCheck = 8;

// Exploitability falls about as the square of the iterations, from a few pots.
std::int64_t usual_iterations(double pot, double tolerance) {
  return kFirstCheck + static_cast<std::int64_t>(std::sqrt(6 * pot / tolerance));
}

// It has stalled if four times the iterations have not taken off a fifth.
class Stall {
 public:
  bool after(std::int64_t iterations, double exploitability) {
    if (exploitability < 0.8 * mark_) {
      mark_ = exploitability;
      marked_at_ = iterations;
    }
    return iterations >= std::max<std::int64_t>(4 * marked_at_, 400);
  }

 private:
  double mark_ = std::numeric_limits<double>::infinity();
  std::int64_t marked_at_ = 0;
};

}  // namespace

void check_accuracy(double accuracy) {
  if (std::isnan(accuracy) || accuracy < 1e-6 || accuracy > 1) {
    throw Error(
        "accuracy is a part of the pot, from 0.000001 to 1: write 0.005 for half a percent");
  }
}

Convergence converge(Solver& solver, double tolerance, int threads,
                     const std::function<void(std::int64_t, std::int64_t)>& progress) {
  const bool is_raked = solver.game().tree.is_raked();
  const auto pot = static_cast<double>(solver.game().tree.root().pot);
  Convergence convergence;
  std::int64_t& done = convergence.iterations;
  std::int64_t expected = usual_iterations(pot, tolerance);
  Workers workers{threads};
  if (progress) workers.watch = [&] { progress(done, expected); };

  // A check costs nearly as much as an iteration, so each is put where it should be the last.
  Stall stall;
  for (std::int64_t check = kFirstCheck;; check = std::min(expected, 4 * done)) {
    for (; done < check; ++done) {
      if (workers.watch) workers.watch();
      solver.iterate(done + 1, workers);
    }
    if (is_raked) convergence.values = {solver.value(0, workers), solver.value(1, workers)};
    const double both = is_raked ? convergence.values[0] + convergence.values[1] : pot;
    const double best =
        solver.best_response_value(0, workers) + solver.best_response_value(1, workers);
    const double exploitability = std::max(0.0, (best - both) / 2);
    convergence.exploitability = exploitability;
    convergence.converged = exploitability <= tolerance;
    if (convergence.converged || stall.after(done, exploitability)) break;
    const double needed = static_cast<double>(done) * std::sqrt(exploitability / tolerance);
    expected = 1 + done / 32 + static_cast<std::int64_t>(needed);
  }
  solver.free_regrets();
  expected = done;
  if (!is_raked) {
    const double first = solver.value(0, workers);
    convergence.values = {first, pot - first};
  }
  if (workers.watch) workers.watch();
  return convergence;
}

Convergence solve(Solver& solver, double accuracy, int threads,
                  const std::function<void(std::int64_t, std::int64_t)>& progress) {
  const Tree& tree = solver.game().tree;
  const auto pot = static_cast<double>(tree.root().pot);
  if (!solver.is_depth_limited()) return converge(solver, accuracy * pot, threads, progress);

  const std::int64_t iterations = usual_iterations(1, accuracy);
  const Workers alone{1};
  for (std::int64_t done = 0; done < iterations; ++done) {
    if (progress) progress(done, iterations);
    solver.iterate(done + 1, alone);
  }
  solver.free_regrets();
  Both<double> values{solver.value(0, alone), solver.value(1, alone)};
  // Each is an estimate. Together they cannot be more than the pot, nor less without rake.
  const double excess = values[0] + values[1] - pot;
  if (excess > 0 || !tree.is_raked()) values = {values[0] - excess / 2, values[1] - excess / 2};
  if (progress) progress(iterations, iterations);
  return {values, std::numeric_limits<double>::quiet_NaN(), iterations};
}

}  // namespace razz::detail::cfr
