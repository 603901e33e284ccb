#include "cfr/convergence.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "razz/error.hpp"

namespace razz::detail::cfr {
namespace {

constexpr std::int64_t kFirstCheck = 8;

// It has stalled if four times the iterations have not taken off a fifth.
class Stall {
 public:
  bool after(const Convergence& convergence) {
    if (convergence.exploitability < 0.8 * mark_) {
      mark_ = convergence.exploitability;
      marked_at_ = convergence.iterations;
    }
    return convergence.iterations >= std::max<std::int64_t>(4 * marked_at_, 400);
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
  // Exploitability falls about as the square of the iterations, from a few pots.
  auto expected = kFirstCheck + static_cast<std::int64_t>(std::sqrt(6 * pot / tolerance));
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
    convergence.exploitability = std::max(0.0, (best - both) / 2);
    convergence.converged = convergence.exploitability <= tolerance;
    if (convergence.converged || stall.after(convergence)) break;
    const double needed =
        static_cast<double>(done) * std::sqrt(convergence.exploitability / tolerance);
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

}  // namespace razz::detail::cfr
