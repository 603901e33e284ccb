#include "train/optimiser.hpp"

#include <array>
#include <cmath>

namespace razz::detail {

void rmsprop_step(Parameters& parameters, std::size_t begin, std::size_t end,
                  std::span<const std::unique_ptr<Gradients>> gradients, float learning_rate,
                  float weight_decay) {
  constexpr float kMomentDecay = 0.99F;  // of the second moments
  constexpr float kEpsilon = 100;        // a gradient of this size moves a logit only a little
  const float shrink = 1 - learning_rate * weight_decay;
  for (std::size_t chart = begin; chart < end; ++chart) {
    std::array<std::uint32_t, kLogitsInAChart> sums{};
    bool has_gradient = false;
    for (const std::unique_ptr<Gradients>& each : gradients)
      has_gradient = each->move_into(chart, sums) || has_gradient;
    if (!has_gradient) continue;
    float* const logit = parameters.logits(chart).data();
    float* const moment = parameters.second_moments(chart).data();
    for (std::size_t i = 0; i < kLogitsInAChart; ++i) {
      const auto gradient = static_cast<float>(static_cast<std::int32_t>(sums[i]));
      moment[i] = moment[i] * kMomentDecay + gradient * gradient + kEpsilon;
      const float moved =
          logit[i] * shrink + learning_rate * gradient / std::sqrt(moment[i] + kEpsilon * kEpsilon);
      const float capped = moved < kLargestLogit ? moved : kLargestLogit;
      logit[i] = capped > -kLargestLogit ? capped : -kLargestLogit;
    }
  }
}

}  // namespace razz::detail
