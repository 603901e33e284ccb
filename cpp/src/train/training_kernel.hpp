#pragma once

#include "policy/crosses.hpp"
#include "policy/softmax.hpp"

namespace razz::detail {

/// Those of each player that a range traversal follows.
inline constexpr size_t kTraversedHands = 64;
inline constexpr float kLargestLogit = 127 / kLogitUnit;

/// The learner's decision in a range traversal. Each array is by hand.
struct RangeDecision {
  const uint8_t* buckets;  // one for each grouping
  const float* folds;      // the logits
  const float* raises;
  const float* probs[3];   // by action
  const float* values[3];  // likewise
  const float* reach;
  float weight;
  float entropy_bonus;
};

struct StepSize {
  float learning_rate;
  /// In the gradients' fixed point. A gradient far below it moves a logit only a little, so a chart
  /// that few deals have met is not thrown about by their luck.
  float epsilon;
  float weight_decay;
};

/// Training's work on whole charts and whole ranges.
struct TrainingKernel {
  /// Adds up some charts, in order, from among all the `logits`.
  void (*sum_charts)(const float* logits, const uint32_t* charts, size_t count, float* sums);
  /// Each hand's logits, from its buckets and a chart of `sums` for each grouping.
  void (*look_up)(const float* sums, const uint8_t* buckets, float* folds, float* raises);
  /// Each hand's `softmax`. The probabilities are by action, and then by hand.
  void (*softmax)(const float* folds, const float* raises, float* const* probs);
  /// Each hand's `policy_gradient`, summed into a chart for each grouping.
  void (*gradients)(const RangeDecision& decision, uint32_t* by_bucket);
  /// Adds one chart's worth of gradients to each of some charts, among all the `sums`.
  void (*add_to_charts)(const uint32_t* gradients, const uint32_t* charts, size_t count,
                        uint32_t* sums);
  /// Moves one chart.
  void (*rmsprop)(const uint32_t* gradients, StepSize size, float* logits, float* second_moments);
};

const TrainingKernel& training_kernel();

}  // namespace razz::detail
