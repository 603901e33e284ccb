#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solve/spot.hpp"
#include "strategy/book.hpp"

namespace razz::detail {

/// How likely a book is to bet as each of two seats did before `street`, by hole cards. No action
/// counts as less likely than `least`.
Both<HoleWeights> ranges_before(const Book& book, const View& view, Both<int> seats, int street,
                                double least);

/// The two live seats, the lower first.
Both<int> pair_in(Seats live);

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

  /// Replaces the book's `mixes` for these rows of the actor's grid, wherever a solution has
  /// better.
  void improve(const Book& book, const View& view, std::span<const std::uint16_t> rows,
               std::span<Mix> mixes) const;

 private:
  struct Ending;

  [[nodiscard]] std::shared_ptr<const Ending> ending_of(const Book& book, const View& view,
                                                        int street) const;

  double accuracy_;
  // A hand's later decisions use the solution of its first. Which are kept changes no answer.
  mutable std::mutex mutex_;
  mutable std::deque<std::shared_ptr<const Ending>> recent_;
};

}  // namespace razz::detail
