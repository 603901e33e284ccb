#include "train/parameters.hpp"

#include <algorithm>
#include <cmath>

namespace razz::detail {
namespace {

// The part of a style's shifts that a chart takes on. A few crosses share them, so that every
// decision gets them once and no logit grows too large.
float style_share_of(std::size_t chart) {
  constexpr std::size_t kSharing = 3;
  constexpr std::size_t kFirstOfRings =
      std::ranges::find(feature::kCrosses, feature::kRing, &feature::Cross::scope) -
      feature::kCrosses;
  const bool is_in_a_ring = chart >= kFirstChart<kFirstOfRings> &&
                            chart < kFirstChart<kFirstOfRings + kSharing> && street_of(chart) == 3;
  return chart < kFirstChart<kSharing> || is_in_a_ring ? 1.0F / kSharing : 0;
}

}  // namespace

Parameters::Parameters(const TrainingConfig& config)
    : config_(config),
      coverage_(config.coverage()),
      logits_(all_charts() * kLogitsInAChart * sizeof(float)),
      second_moments_(all_charts() * kLogitsInAChart * sizeof(float)) {}

void Parameters::begin_as(const ChartPolicy& start) {
  for (std::size_t chart = 0; chart < all_charts(); ++chart) {
    const float share = style_share_of(chart);
    const LogitMap style = start.style_on(street_of(chart));
    std::array<float, kLogitsInAChart> own{};
    for (std::size_t i = 0; i < own.size(); ++i) {
      const float shift = share * (i % 2 == 0 ? style.fold_shift : style.raise_shift);
      own[i] = std::clamp(static_cast<float>(start.chart(chart)[i]) * style.scale + shift,
                          -kLargestLogit, kLargestLogit);
    }
    if (own == decltype(own){}) continue;
    std::ranges::copy(own, logits(chart).begin());
    std::ranges::fill(second_moments(chart), 1);
  }
}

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
