#include "train/parameters.hpp"

#include <algorithm>
#include <cmath>

namespace razz::detail {
namespace {

constexpr float kLargestLogit = 127 / ChartPolicy::kUnit;

}  // namespace

bool Gradients::hand_in(std::size_t chart, ChartOf<std::uint32_t> sums) {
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
      squares_(all_charts() * kLogitsInAChart * sizeof(float)) {}

bool Parameters::is_sound(std::size_t chart) const {
  return std::ranges::all_of(logits(chart),
                             [](float logit) { return std::abs(logit) <= kLargestLogit; }) &&
         std::ranges::all_of(squares(chart),
                             [](float square) { return square > 0 && square < 1e30F; });
}

// NOLINTNEXTLINE(readability-make-member-function-const): it writes through the spans
void Parameters::step(std::size_t begin, std::size_t end,
                      std::span<const std::unique_ptr<Gradients>> gradients, float learning_rate,
                      float weight_decay) {
  constexpr float kKept = 0.99F;  // of the squares
  constexpr float kFaint = 100;   // a note of this size moves a logit only a little
  const float shrink = 1 - learning_rate * weight_decay;
  for (std::size_t chart = begin; chart < end; ++chart) {
    std::array<std::uint32_t, kLogitsInAChart> sums{};
    bool is_noted = false;
    for (const std::unique_ptr<Gradients>& each : gradients)
      is_noted = each->hand_in(chart, sums) || is_noted;
    if (!is_noted) continue;
    float* const logit = logits(chart).data();
    float* const square = squares(chart).data();
    for (std::size_t i = 0; i < kLogitsInAChart; ++i) {
      const auto gain = static_cast<float>(static_cast<std::int32_t>(sums[i]));
      square[i] = square[i] * kKept + gain * gain + kFaint;
      const float moved =
          logit[i] * shrink + learning_rate * gain / std::sqrt(square[i] + kFaint * kFaint);
      const float capped = moved < kLargestLogit ? moved : kLargestLogit;
      logit[i] = capped > -kLargestLogit ? capped : -kLargestLogit;
    }
  }
}

ChartPolicy Parameters::book() const {
  ChartPolicy book(config_);
  for (std::size_t chart = 0; chart < all_charts(); ++chart) {
    if (!has_met(chart)) continue;
    std::ranges::transform(logits(chart), book.chart(chart).begin(), [](float logit) {
      return static_cast<std::int8_t>(std::lround(logit * ChartPolicy::kUnit));
    });
  }
  return book;
}

}  // namespace razz::detail
