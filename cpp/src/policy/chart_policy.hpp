#pragma once

#include <bit>
#include <cstdint>
#include <numbers>
#include <span>

#include "policy/charts.hpp"
#include "policy/policy.hpp"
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

/// From the logits of a fold and of a raise. That of a call is 0.
inline ActionProbs softmax(float fold, float raise) {
  const float larger = fold > raise ? fold : raise;
  const float most = larger > 0 ? larger : 0;
  const ActionProbs odds{exp_of(fold - most), exp_of(-most), exp_of(raise - most)};
  const float scale = 1 / (odds[0] + odds[1] + odds[2]);
  return {odds[0] * scale, odds[1] * scale, odds[2] * scale};
}

/// The logit of an action that is not to be taken.
inline constexpr float kMaskedLogit = -1000;

/// A trained strategy's charts, with each logit in a byte.
class ChartPolicy final : public Policy {
 public:
  /// A logit of 1, as it is stored.
  static constexpr float kUnit = 16;

  /// Every logit is 0.
  explicit ChartPolicy(const TrainingConfig& config)
      : Policy({.reads_decisions = false, .has_quick_ranges = true, .is_near_equilibrium = true}),
        config_(config),
        logits_(all_charts() * kLogitsInAChart, true) {}

  [[nodiscard]] const TrainingConfig& config() const { return config_; }
  [[nodiscard]] std::span<std::int8_t, kLogitsInAChart> chart(std::size_t number) const {
    auto* const all = reinterpret_cast<std::int8_t*>(logits_.data());
    return std::span<std::int8_t, kLogitsInAChart>(all + number * kLogitsInAChart, kLogitsInAChart);
  }

  void probs(std::span<const InfoState> infos, std::span<ActionProbs> out) const override;
  void range_probs(const PublicState& state, std::span<const std::uint16_t> rows,
                   std::span<ActionProbs> out) const override;

 private:
  TrainingConfig config_;
  AlignedBuffer logits_;
};

}  // namespace razz::detail
