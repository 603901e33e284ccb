#pragma once

#include "policy/crosses.hpp"

namespace razz::detail {

/// Those of each player that a range traversal follows.
inline constexpr size_t kTraversedHands = 64;

/// A range traversal's work on whole charts and whole ranges.
struct TraversalKernel {
  /// Adds up some charts, in order, from among all the `logits`.
  void (*sum_charts)(const float* logits, const uint32_t* charts, size_t count, float* sums);
  /// Each hand's `softmax`. The probabilities are by action, and then by hand.
  void (*softmax)(const float* folds, const float* raises, float* const* probs);
  /// Adds one chart's worth of gradients to each of some charts, among all the `sums`.
  void (*add_to_charts)(const uint32_t* gradients, const uint32_t* charts, size_t count,
                        uint32_t* sums);
};

}  // namespace razz::detail
