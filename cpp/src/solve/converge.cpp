#include "solve/converge.hpp"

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
  bool after(const Verdict& verdict) {
    if (verdict.exploitability < 0.8 * mark_) {
      mark_ = verdict.exploitability;
      marked_at_ = verdict.iterations;
    }
    return verdict.iterations >= std::max<std::int64_t>(4 * marked_at_, 400);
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

Verdict converge(Solver& solver, double tolerance, int threads,
                 const std::function<void(std::int64_t, std::int64_t)>& progress) {
  const bool is_raked = solver.game().tree.is_raked();
  const auto pot = static_cast<double>(solver.game().tree.root().pot);
  Verdict verdict;
  std::int64_t& done = verdict.iterations;
  // Exploitability falls about as the square of the iterations, from a few pots.
  auto expected = kFirstCheck + static_cast<std::int64_t>(std::sqrt(6 * pot / tolerance));
  Workers workers{threads};
  if (progress) workers.watch = [&] { progress(done, expected); };

  // A check costs nearly as much as an iteration, so each is put where it should be the last.
  Stall stall;
  for (std::int64_t check = kFirstCheck;; check = std::min(expected, 4 * done)) {
    for (; done < check; ++done) {
      if (workers.watch) workers.watch();
      solver.learn(done + 1, workers);
    }
    if (is_raked) verdict.values = {solver.value(0, workers), solver.value(1, workers)};
    const double both = is_raked ? verdict.values[0] + verdict.values[1] : pot;
    const double best = solver.best_value(0, workers) + solver.best_value(1, workers);
    verdict.exploitability = std::max(0.0, (best - both) / 2);
    verdict.converged = verdict.exploitability <= tolerance;
    if (verdict.converged || stall.after(verdict)) break;
    const double needed = static_cast<double>(done) * std::sqrt(verdict.exploitability / tolerance);
    expected = 1 + done / 32 + static_cast<std::int64_t>(needed);
  }
  solver.stop_learning();
  expected = done;
  if (!is_raked) {
    const double first = solver.value(0, workers);
    verdict.values = {first, pot - first};
  }
  if (workers.watch) workers.watch();
  return verdict;
}

}  // namespace razz::detail::cfr
