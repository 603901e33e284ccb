#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <span>

#include "cfr/game.hpp"
#include "policy/charts.hpp"
#include "system/memory.hpp"

namespace razz::detail {

/// e to the power of `x`, which is at most 0, to about four places. Every CPU rounds it alike.
inline float exp_of(float x) {
  const float y = (x < -40 ? -40 : x) * std::numbers::log2e_v<float>;
  const auto whole = static_cast<std::int32_t>(y);
  const float part = y - static_cast<float>(whole);
  // NOLINTBEGIN(modernize-use-std-numbers): a fit, which only resembles the series
  const float rest =
      1 + part * (0.69304F + part * (0.23945F + part * (0.05327F + part * 0.00686F)));
  // NOLINTEND(modernize-use-std-numbers)
  return rest * std::bit_cast<float>((whole + 127) << 23);
}

/// The chances of the actions. Each logit is a logarithm of the odds against calling.
inline ActionProbs mix_of(float fold, float raise) {
  const float larger = fold > raise ? fold : raise;
  const float most = larger > 0 ? larger : 0;
  const ActionProbs odds{exp_of(fold - most), exp_of(-most), exp_of(raise - most)};
  const float scale = 1 / (odds[0] + odds[1] + odds[2]);
  return {odds[0] * scale, odds[1] * scale, odds[2] * scale};
}

/// The logit to an action that is not to be taken.
inline constexpr float kNever = -1000;

/// The action that a roll of the dice gives.
Action action_for(const ActionProbs& mix, std::uint32_t roll);

/// A strategy's charts, with each logit in a byte.
class ChartPolicy {
 public:
  /// A logit of 1, as it is stored.
  static constexpr float kUnit = 16;

  /// Every logit is 0.
  explicit ChartPolicy(const TrainingConfig& config)
      : config_(config), logits_(all_charts() * kLogitsInAChart, true) {}

  [[nodiscard]] const TrainingConfig& config() const { return config_; }
  [[nodiscard]] std::span<std::int8_t, kLogitsInAChart> chart(std::size_t number) const {
    auto* const all = reinterpret_cast<std::int8_t*>(logits_.data());
    return std::span<std::int8_t, kLogitsInAChart>(all + number * kLogitsInAChart, kLogitsInAChart);
  }

  /// How a seat that is to act plays one hand.
  [[nodiscard]] ActionProbs mix(const PublicState& scene, int seat, LegalActions legal,
                                Down down) const;

 private:
  TrainingConfig config_;
  AlignedBuffer logits_;
};

/// One decision of a book, for many hands. It gives what `ChartPolicy::mix` does.
class Page {
 public:
  Page(const ChartPolicy& book, const PublicState& scene, int seat, LegalActions legal);

  [[nodiscard]] int rival() const { return rival_; }
  [[nodiscard]] ActionProbs mix(Buckets buckets) const;

 private:
  int rival_;
  LegalActions legal_;
  LegalActions choices_;
  Summed<std::int16_t> sums_{};
};

}  // namespace razz::detail
