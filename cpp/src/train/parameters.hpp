#pragma once

// A book while it is being learned. Training goes in minibatches: the logits stand still while many
// deals are played, each of which notes how they should move, and then they all take one step.
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "policy/chart_policy.hpp"

namespace razz::detail {

template <class T>
using ChartOf = std::span<T, kLogitsInAChart>;

/// One thread's notes on a minibatch. They are whole numbers, which sum alike in any order.
class Gradients {
 public:
  Gradients()
      : sums_(all_charts() * kLogitsInAChart * sizeof(std::uint32_t)), used_(all_charts()) {}

  /// `gain` is what a larger logit would have won. A minibatch's must not sum to more than 2,000.
  static std::uint32_t note_of(float gain) {
    const float scaled = gain * 0x1p20F;
    const float capped = scaled < 0x1p30F ? scaled : 0x1p30F;
    return static_cast<std::uint32_t>(
        static_cast<std::int32_t>(capped > -0x1p30F ? capped : -0x1p30F));
  }

  ChartOf<std::uint32_t> on(std::size_t chart) {
    used_[chart] = 1;
    return ChartOf<std::uint32_t>(
        reinterpret_cast<std::uint32_t*>(sums_.data()) + chart * kLogitsInAChart, kLogitsInAChart);
  }
  /// Moves a chart's notes into `sums`, and returns whether it had any.
  bool hand_in(std::size_t chart, ChartOf<std::uint32_t> sums);

 private:
  AlignedBuffer sums_;
  std::vector<std::uint8_t> used_;
};

/// Gains are counted in the larger of the big bet and the ante.
inline float per_chip(const Rules& rules) {
  return 1 / static_cast<float>(std::max(rules.big_bet, rules.ante));
}

inline bool happens(float chance, Stream& rng) {
  return static_cast<float>(rng.next() >> 8) * 0x1p-24F < chance;
}

/// A pupil takes every action now and then, so that it learns what to do after any.
inline float with_exploration(float chance, LegalActions choices) {
  constexpr float kExploration = 0.003F;
  const int actions =
      1 + (choices.has(Action::fold) ? 1 : 0) + (choices.has(Action::raise) ? 1 : 0);
  return chance * (1 - kExploration * static_cast<float>(actions)) + kExploration;
}

/// What more of each action is worth, as the slope of the logits to fold and to raise. A small
/// bonus for mixing damps the cycles of bluffing and calling, so that the logits settle.
inline std::array<float, 2> gains_of(const ActionProbs& mix, const std::array<float, 3>& values,
                                     float fold, float raise, float entropy_bonus) {
  const float folding = values[0] - values[1] - entropy_bonus * fold;
  const float raising = values[2] - values[1] - entropy_bonus * raise;
  const float mean = mix[0] * folding + mix[2] * raising;
  return {mix[0] * (folding - mean), mix[2] * (raising - mean)};
}

class Parameters {
 public:
  explicit Parameters(const TrainingConfig& config);

  [[nodiscard]] const TrainingConfig& config() const { return config_; }
  [[nodiscard]] ChartOf<float> logits(std::size_t chart) const { return in(logits_, chart); }
  /// The recent notes on each logit, squared and summed: what its next is measured against.
  [[nodiscard]] ChartOf<float> squares(std::size_t chart) const { return in(squares_, chart); }

  [[nodiscard]] bool has_met(std::size_t chart) const { return squares(chart)[0] != 0; }
  /// Whether training could have left a chart's numbers so.
  [[nodiscard]] bool is_sound(std::size_t chart) const;

  /// Moves the logits of some charts by up to `learning_rate`, and clears the notes on them. A
  /// logit also `weight_decay` by a part of that, so that only what is noted again and again stays.
  void step(std::size_t begin, std::size_t end,
            std::span<const std::unique_ptr<Gradients>> gradients, float learning_rate,
            float weight_decay);

  [[nodiscard]] ChartPolicy book() const;

 private:
  static ChartOf<float> in(const AlignedBuffer& numbers, std::size_t chart) {
    return ChartOf<float>(reinterpret_cast<float*>(numbers.data()) + chart * kLogitsInAChart,
                          kLogitsInAChart);
  }

  TrainingConfig config_;
  AlignedBuffer logits_;
  AlignedBuffer squares_;
};

/// What the deals of one minibatch are played with.
struct Minibatch {
  const Parameters* parameters;
  float entropy_bonus;  // for mixing, as a part of the pot
  Gradients* gradients;
};

}  // namespace razz::detail
