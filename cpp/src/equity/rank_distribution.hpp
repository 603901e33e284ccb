#pragma once

#include <algorithm>
#include <array>

#include "razz/card.hpp"

namespace razz::detail {

/// How hidden cards fall on one rank, given that none is of a lower one.
class RankDistribution {
 public:
  using ByCount = std::array<double, 5>;

  /// `here` cards are of this rank, out of the `cards` that are of it or above.
  void reset(int here, int cards) {
    here_ = here;
    cards_ = cards;
    known_ = 0;
  }

  /// By count: the chance that just so many given cards, out of `hidden`, are of this rank.
  const ByCount& of(int hidden) {
    for (; known_ < hidden; ++known_) {
      const int drawn = known_;
      const ByCount& before = by_hidden_[drawn];
      ByCount& after = by_hidden_[drawn + 1] = {};
      const double each = 1.0 / (cards_ - drawn);
      for (int count = 0; count <= std::min(here_, drawn); ++count) {
        after[count] = before[count] * std::max(0, cards_ - here_ - (drawn - count)) * each;
      }
      if (drawn < here_) after[drawn + 1] = before[drawn] * (here_ - drawn) * each;
    }
    return by_hidden_[hidden];
  }

 private:
  int here_ = 0;
  int cards_ = 0;
  int known_ = 0;  // up to how many hidden cards
  std::array<ByCount, kDeckSize + 1> by_hidden_{ByCount{1}};
};

}  // namespace razz::detail
