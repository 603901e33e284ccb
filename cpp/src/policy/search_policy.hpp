#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "policy/chart_policy.hpp"
#include "subgame/spot.hpp"

namespace razz::detail {

/// Beside a range's likeliest hand, so that rounding loses none.
inline constexpr double kLeastSolvedWeight = 1e-6;

/// The two live seats, the lower first.
inline Both<int> pair_in(Seats live) { return {live.front(), live.rest().front()}; }

/// The first of sixth and seventh street to have begun heads-up, if either has.
std::optional<int> first_solved_street(const View& view);

/// The most wagers that a street is taken to have, once `made` of them have been.
int cap_assumed(const Rules& rules, int made);
/// The view's rules, with such a cap for the streets from `street` on.
Rules rules_assumed(const View& view, int street);

/// How things stood as `street` began, but for the ranges. It began heads-up, and is the view's own
/// street or else is sixth.
Spot spot_at(const View& view, int street);

/// Solves the rest of a hand once sixth or seventh street begins heads-up. Any thread may ask.
class Search {
 public:
  /// So many hands can be played side by side, and each be solved only once.
  static constexpr int kHandsAtOnce = 32;

  explicit Search(double accuracy) : accuracy_(accuracy) {}

  [[nodiscard]] double accuracy() const { return accuracy_; }

  /// Replaces the book's `probs` for these rows of the actor's grid, wherever a solution has
  /// better.
  void improve(const ChartPolicy& book, const View& view, std::span<const std::uint16_t> rows,
               std::span<ActionProbs> probs) const;

 private:
  struct Ending;

  [[nodiscard]] std::shared_ptr<const Ending> ending_of(const ChartPolicy& book, const View& view,
                                                        int street) const;

  double accuracy_;
  // A hand's later decisions use the solution of its first. Which are kept changes no answer.
  mutable std::mutex mutex_;
  mutable std::deque<std::shared_ptr<const Ending>> recent_;
};

}  // namespace razz::detail
