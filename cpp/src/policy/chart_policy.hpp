#pragma once

#include <cstdint>
#include <mutex>
#include <span>

#include "policy/charts.hpp"
#include "policy/policy.hpp"
#include "policy/softmax.hpp"
#include "system/memory.hpp"

namespace razz::detail {

/// From the logits of a fold and of a raise. That of a call is 0.
inline ActionProbs softmax(float fold, float raise) {
  ActionProbs probs{};
  softmax_of(fold, raise, probs.data());
  return probs;
}

/// A trained strategy's charts, with each logit in a byte.
class ChartPolicy final : public Policy {
 public:
  /// Every logit is 0.
  explicit ChartPolicy(const TrainingConfig& config)
      : Policy({.reads_decisions = false,
                .takes_rows = true,
                .has_quick_ranges = true,
                .is_near_equilibrium = true}),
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
  void row_probs(const ChartKernel& kernel, const DecisionRows& rows, ProbRows& out) const override;

 private:
  TrainingConfig config_;
  AlignedBuffer logits_;
  // Its tables take a while to make, and a strategy that is only loaded or saved needs none.
  mutable std::once_flag has_setup_;
  mutable ChartSetup setup_{};
};

}  // namespace razz::detail
