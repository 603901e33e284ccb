#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>

#include "policy/charts.hpp"
#include "policy/policy.hpp"
#include "policy/softmax.hpp"
#include "policy/training_config.hpp"
#include "razz/style.hpp"
#include "system/memory.hpp"

namespace razz::detail {

/// To fold and to raise, from the charts' sums.
inline std::array<float, 2> logits_of(int fold, int raise, LogitMap style, LegalActions choices) {
  const auto logit = [&](Action action, int sum, float shift) {
    return choices.has(action) ? static_cast<float>(sum) * style.scale + shift : kMaskedLogit;
  };
  return {logit(Action::fold, fold, style.fold_shift),
          logit(Action::raise, raise, style.raise_shift)};
}

/// From the logits of a fold and of a raise. That of a call is 0.
inline ActionProbs softmax(float fold, float raise) {
  ActionProbs probs{};
  softmax_of(fold, raise, probs.data());
  return probs;
}

/// A hand that would raise, but may not, calls.
inline ActionProbs as_allowed(const ActionProbs& probs, LegalActions legal) {
  return legal.has(Action::raise) ? probs : ActionProbs{probs[0], probs[1] + probs[2], 0};
}

/// The sums of the charts that apply to one hand, in `kLogitUnit`s: to fold, and to raise.
using ChartSums = std::array<std::int16_t, 2>;

/// A trained strategy's charts, with each logit in a byte.
class ChartPolicy final : public Policy {
 public:
  /// Every logit is 0.
  explicit ChartPolicy(const TrainingConfig& config);
  /// Shares another's charts.
  ChartPolicy(const ChartPolicy& other, const Style& style);

  [[nodiscard]] const TrainingConfig& config() const { return learned_->config; }
  [[nodiscard]] const Coverage& coverage() const { return coverage_; }
  [[nodiscard]] const Style& style() const { return style_; }
  [[nodiscard]] LogitMap style_on(int street) const { return maps_[street - 3]; }
  [[nodiscard]] std::span<std::int8_t, kLogitsInAChart> chart(std::size_t number) const {
    auto* const all = reinterpret_cast<std::int8_t*>(learned_->logits.data());
    return std::span<std::int8_t, kLogitsInAChart>(all + number * kLogitsInAChart, kLogitsInAChart);
  }

  void probs(std::span<const InfoState> infos, std::span<ActionProbs> out) const override;
  void range_probs(const PublicState& state, std::span<const std::uint16_t> rows,
                   std::span<ActionProbs> out) const override;
  void row_probs(const ChartKernel& kernel, const DecisionRows& rows, ProbRows& out) const override;
  /// What `range_probs` is made from.
  void range_sums(const PublicState& state, std::span<const std::uint16_t> rows,
                  std::span<ChartSums> out) const;

 private:
  struct Learned {
    TrainingConfig config;
    AlignedBuffer logits;
  };

  ChartPolicy(std::shared_ptr<const Learned> learned, const Style& style);
  template <class Use>
  void for_each_sum(const PublicState& state, std::span<const std::uint16_t> rows,
                    const Use& use) const;

  std::shared_ptr<const Learned> learned_;
  Coverage coverage_;
  Style style_;
  std::array<LogitMap, 5> maps_{};
  // Its tables take a while to make, and a strategy that is only loaded or saved needs none.
  mutable std::once_flag has_setup_;
  mutable ChartSetup setup_{};
};

}  // namespace razz::detail
