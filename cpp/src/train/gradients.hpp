#pragma once

// The logits stand still while a minibatch of deals is played. Each deal adds to the gradients, and
// then the optimiser moves all the logits by one step.
#include <algorithm>
#include <vector>

#include "train/parameters.hpp"

namespace razz::detail {

/// One thread's gradients for a minibatch. They are in fixed point, which sums alike in any order.
class Gradients {
 public:
  Gradients()
      : sums_(all_charts() * kLogitsInAChart * sizeof(std::uint32_t)), used_(all_charts()) {}

  ChartOf<std::uint32_t> on(std::size_t chart) {
    used_[chart] = 1;
    return ChartOf<std::uint32_t>(all() + chart * kLogitsInAChart, kLogitsInAChart);
  }
  /// The sums of every chart, for a kernel that is to add to these ones.
  std::uint32_t* on_each(std::span<const std::uint32_t> charts) {
    for (const std::uint32_t chart : charts) used_[chart] = 1;
    return all();
  }

  [[nodiscard]] bool has(std::size_t chart) const { return used_[chart] != 0; }

  /// Moves a chart's gradients, if it has any, into `sums`.
  void move_into(std::size_t chart, ChartOf<std::uint32_t> sums) {
    if (!has(chart)) return;
    const ChartOf<std::uint32_t> own = on(chart);
    for (std::size_t i = 0; i < kLogitsInAChart; ++i) sums[i] += own[i];
    std::ranges::fill(own, 0);
    used_[chart] = 0;
  }

 private:
  std::uint32_t* all() { return reinterpret_cast<std::uint32_t*>(sums_.data()); }

  AlignedBuffer sums_;
  std::vector<std::uint8_t> used_;
};

/// Rewards are counted in the larger of the big bet and the ante.
inline float per_chip(const Rules& rules) {
  return 1 / static_cast<float>(std::max(rules.big_bet, rules.ante));
}

inline bool bernoulli(float probability, Stream& rng) {
  return static_cast<float>(rng.next() >> 8) * 0x1p-24F < probability;
}

/// The learner takes every action now and then, so that it learns what to do after any.
inline float with_exploration(float probability, LegalActions choices) {
  constexpr float kEpsilon = 0.003F;
  const int actions =
      1 + (choices.has(Action::fold) ? 1 : 0) + (choices.has(Action::raise) ? 1 : 0);
  return probability * (1 - kEpsilon * static_cast<float>(actions)) + kEpsilon;
}

/// What the deals of one minibatch are played with.
struct Minibatch {
  const Parameters* parameters;
  float entropy_bonus;  // as a part of the pot
  Gradients* gradients;
};

}  // namespace razz::detail
