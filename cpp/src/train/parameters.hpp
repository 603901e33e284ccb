#pragma once

#include <memory>
#include <span>

#include "policy/chart_policy.hpp"
#include "train/training_kernel.hpp"

namespace razz::detail {

template <class T>
using ChartOf = std::span<T, kLogitsInAChart>;

/// A ChartPolicy while it is trained: its logits as floats, and their optimiser's state.
class Parameters {
 public:
  /// Every logit is 0.
  explicit Parameters(const TrainingConfig& config);

  /// Takes the logits that play as `start` does, its style included.
  void begin_as(const ChartPolicy& start);

  [[nodiscard]] const TrainingConfig& config() const { return config_; }
  [[nodiscard]] const Coverage& coverage() const { return coverage_; }
  ChartOf<float> logits(std::size_t chart) { return in(logits_, chart); }
  [[nodiscard]] ChartOf<const float> logits(std::size_t chart) const { return in(logits_, chart); }
  /// A decaying sum of each logit's squared gradients.
  ChartOf<float> second_moments(std::size_t chart) { return in(second_moments_, chart); }
  [[nodiscard]] ChartOf<const float> second_moments(std::size_t chart) const {
    return in(second_moments_, chart);
  }
  [[nodiscard]] bool is_visited(std::size_t chart) const { return second_moments(chart)[0] != 0; }
  /// Whether training could have left a chart's numbers so.
  [[nodiscard]] bool is_sound(std::size_t chart) const;

  [[nodiscard]] std::shared_ptr<const ChartPolicy> quantised() const;

 private:
  static ChartOf<float> in(const AlignedBuffer& numbers, std::size_t chart) {
    return ChartOf<float>(reinterpret_cast<float*>(numbers.data()) + chart * kLogitsInAChart,
                          kLogitsInAChart);
  }

  TrainingConfig config_;
  Coverage coverage_;
  AlignedBuffer logits_;
  AlignedBuffer second_moments_;
};

}  // namespace razz::detail
