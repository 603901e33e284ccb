// Maximum likelihood, by Newton's method with the outer product of the hands' scores in place of
// the Hessian (BHHH).
#include "analysis/fit.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <iterator>
#include <vector>

#include "system/threads.hpp"

namespace razz::detail {
namespace {

constexpr std::size_t kSettings = 3;
constexpr std::size_t kByStreet = StyleVector().size();
constexpr std::size_t kHandsInAJob = 64;

// The prior counts as so many hands that were played in no style.
constexpr double kHandsInThePrior = 40;
// A weak Gaussian one besides settles what no hand tells of, such as a street never reached.
constexpr double kPriorPrecision = 4;

using StyleMatrix = std::array<StyleVector, kByStreet>;

// Of the first `count` parameters: the 3 that every street shares, or all 15.
struct Objective {
  double value = 0;
  StyleVector gradient{};
  StyleMatrix curvature{};

  void add(const Objective& other) {
    value += other.value;
    for (std::size_t i = 0; i < kByStreet; ++i) {
      gradient[i] += other.gradient[i];
      for (std::size_t j = 0; j < kByStreet; ++j) curvature[i][j] += other.curvature[i][j];
    }
  }
};

struct Estimate {
  StyleVector style;
  double log_posterior;
};

double least_of(std::size_t parameter) { return parameter % kSettings == 2 ? 0 : -1; }

// A parameter at a bound that it would pass stays there. The matrix is positive definite, so
// elimination needs no pivots.
StyleVector newton_step(Objective at, const StyleVector& style, std::size_t count) {
  auto& [value, step, matrix] = at;
  for (std::size_t i = 0; i < count; ++i) {
    if (step[i] < 0 ? style[i] > least_of(i) : style[i] < 1) continue;
    for (std::size_t j = 0; j < count; ++j) matrix[i][j] = matrix[j][i] = i == j ? 1 : 0;
    step[i] = 0;
  }
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t row = 0; row < count; ++row) {
      const double factor = row == i ? 0 : matrix[row][i] / matrix[i][i];
      for (std::size_t j = i; j < count; ++j) matrix[row][j] -= factor * matrix[i][j];
      step[row] -= factor * step[i];
    }
  }
  for (std::size_t i = 0; i < count; ++i) step[i] /= matrix[i][i];
  return step;
}

class Fitter {
 public:
  Fitter(std::span<const StyleEvidence> evidence, int threads, std::function<void()> watch)
      : evidence_(evidence), threads_(threads), watch_(std::move(watch)) {}

  // The search starts from the prior's mean.
  [[nodiscard]] Estimate maximise(const StyleVector& mean, std::size_t count) const {
    constexpr int kMostSteps = 40;
    constexpr double kFinest = 0.001;
    StyleVector style = mean;
    Objective best = objective(style, mean, count);
    StyleVector step = newton_step(best, style, count);
    for (int tried = 0; tried < kMostSteps; ++tried) {
      StyleVector next{};
      double longest = 0;
      for (std::size_t i = 0; i < kByStreet; ++i) {
        next[i] = std::clamp(style[i] + step[i % count], least_of(i), 1.0);
        longest = std::max(longest, std::abs(next[i] - style[i]));
      }
      if (longest < kFinest) break;
      if (const Objective there = objective(next, mean, count); there.value > best.value) {
        best = there;
        style = next;
        step = newton_step(best, style, count);
      } else {
        for (double& part : step) part /= 3;
      }
    }
    return {style, best.value};
  }

 private:
  [[nodiscard]] Objective objective(const StyleVector& style, const StyleVector& mean,
                                    std::size_t count) const {
    // They are added in one order, whatever the threads.
    std::vector<Objective> parts((evidence_.size() + kHandsInAJob - 1) / kHandsInAJob);
    const auto job = [&](std::uint64_t index) {
      const std::span<const StyleEvidence> rest = evidence_.subspan(index * kHandsInAJob);
      for (const StyleEvidence& one : rest.first(std::min(rest.size(), kHandsInAJob)))
        add_hand(one, style, count, parts[index]);
    };
    watch_();
    run_jobs(parts.size(), threads_, job);
    Objective all;
    for (const Objective& part : parts) all.add(part);
    for (std::size_t i = 0; i < count; ++i) {
      const double off = style[i] - mean[i];
      all.value -= kPriorPrecision * off * off / 2;
      all.gradient[i] -= kPriorPrecision * off;
      all.curvature[i][i] += kPriorPrecision;
    }
    return all;
  }

  static void add_hand(const StyleEvidence& hand, const StyleVector& style, std::size_t count,
                       Objective& sums) {
    StyleVector score{};
    sums.value += hand.log_likelihood(style, score);
    for (std::size_t i = count; i < kByStreet; ++i) score[i % count] += score[i];
    for (std::size_t i = 0; i < count; ++i) {
      sums.gradient[i] += score[i];
      for (std::size_t j = 0; j < count; ++j) sums.curvature[i][j] += score[i] * score[j];
    }
  }

  std::span<const StyleEvidence> evidence_;
  int threads_;
  std::function<void()> watch_;
};

std::vector<StyleEvidence> evidence_in(std::span<const ObservedHand> hands,
                                       const ChartPolicy& charts, int threads,
                                       const std::function<void(std::int64_t)>& watch) {
  std::vector<std::vector<StyleEvidence>> by_hand(hands.size());
  std::atomic<std::int64_t> done = 0;
  const auto job = [&](std::uint64_t index) {
    by_hand[index] = StyleEvidence::in(hands[index], charts);
    ++done;
  };
  run_jobs(hands.size(), threads, job, [&] { watch(done); });
  std::vector<StyleEvidence> all;
  for (std::vector<StyleEvidence>& some : by_hand) std::ranges::move(some, std::back_inserter(all));
  return all;
}

}  // namespace

FittedStyle fit_style(std::span<const ObservedHand> hands, const Strategy& strategy, int threads,
                      const std::function<void(std::int64_t)>& watch) {
  const std::vector<StyleEvidence> evidence =
      evidence_in(hands, *parts_of(strategy).charts, threads, watch);
  if (evidence.empty()) return {};
  const auto count = static_cast<double>(evidence.size());
  const Fitter fitter(evidence, threads, [&] { watch(std::ssize(hands)); });
  const Estimate alike = fitter.maximise({}, kSettings);
  const Estimate by_street = fitter.maximise(alike.style, kByStreet);
  // The Bayesian information criterion.
  const double price = (kByStreet - kSettings) * std::log(count + kHandsInThePrior) / 2;
  const Estimate& best = by_street.log_posterior - alike.log_posterior > price ? by_street : alike;

  const auto setting = [&](std::size_t first) {
    Style::ByStreet numbers;
    for (std::size_t street = 0; street < numbers.size(); ++street) {
      const double shrunk =
          best.style[first + kSettings * street] * count / (count + kHandsInThePrior);
      numbers[street] = std::round(100 * shrunk) / 100;
    }
    return numbers;
  };
  return {{setting(0), setting(1), setting(2)}, std::ssize(evidence)};
}

}  // namespace razz::detail
