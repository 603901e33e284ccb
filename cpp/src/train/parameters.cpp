#include "train/parameters.hpp"

#include <algorithm>
#include <cmath>

namespace razz::detail {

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

std::shared_ptr<const ChartPolicy> Parameters::quantised() const {
  const auto policy = std::make_shared<ChartPolicy>(config_);
  for (std::size_t chart = 0; chart < all_charts(); ++chart) {
    if (!is_visited(chart)) continue;
    std::ranges::transform(logits(chart), policy->chart(chart).begin(), [](float logit) {
      return static_cast<std::int8_t>(std::lround(logit * kLogitUnit));
    });
  }
  return policy;
}

}  // namespace razz::detail
