#include "train/parameters.hpp"

#include <algorithm>
#include <cmath>

namespace razz::detail {
namespace {

constexpr float kLargestLogit = 127 / ChartPolicy::kUnit;

}  // namespace

bool Gradients::move_into(std::size_t chart, ChartOf<std::uint32_t> sums) {
  if (used_[chart] == 0) return false;
  const ChartOf<std::uint32_t> own = on(chart);
  for (std::size_t i = 0; i < kLogitsInAChart; ++i) sums[i] += own[i];
  std::ranges::fill(own, 0);
  used_[chart] = 0;
  return true;
}

Parameters::Parameters(const TrainingConfig& config)
    : config_(config),
      logits_(all_charts() * kLogitsInAChart * sizeof(float)),
      second_moments_(all_charts() * kLogitsInAChart * sizeof(float)) {}

bool Parameters::is_sound(std::size_t chart) const {
  return std::ranges::all_of(logits(chart),
                             [](float logit) { return std::abs(logit) <= kLargestLogit; }) &&
         std::ranges::all_of(second_moments(chart),
                             [](float moment) { return moment > 0 && moment < 1e30F; });
}

// NOLINTNEXTLINE(readability-make-member-function-const): it writes through the spans
void Parameters::step(std::size_t begin, std::size_t end,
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
    float* const logit = logits(chart).data();
    float* const moment = second_moments(chart).data();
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

std::shared_ptr<const ChartPolicy> Parameters::quantised() const {
  const auto policy = std::make_shared<ChartPolicy>(config_);
  for (std::size_t chart = 0; chart < all_charts(); ++chart) {
    if (!is_visited(chart)) continue;
    std::ranges::transform(logits(chart), policy->chart(chart).begin(), [](float logit) {
      return static_cast<std::int8_t>(std::lround(logit * ChartPolicy::kUnit));
    });
  }
  return policy;
}

}  // namespace razz::detail
