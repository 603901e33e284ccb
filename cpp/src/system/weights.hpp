#pragma once

// Weights that are all 0 stay so.
#include <algorithm>
#include <numeric>
#include <span>

namespace razz::detail {

/// Scales them to sum to 1, and returns what they summed to.
inline double normalise(std::span<double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight = total > 0 ? weight / total : 0;
  return total;
}

/// Scales them so that the largest is 1.
inline void rescale(std::span<double> weights) {
  const double most = std::ranges::max(weights);
  for (double& weight : weights) weight = most > 0 ? weight / most : 0;
}

}  // namespace razz::detail
