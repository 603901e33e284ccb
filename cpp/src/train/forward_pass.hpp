#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "agent/episode.hpp"
#include "train/parameters.hpp"

namespace razz::detail {

/// The parameters at one decision, with what their gradient needs.
struct ForwardPass {
  LegalActions choices;
  float fold = 0;  // its logit
  float raise = 0;
  ActionProbs probs{};
  /// Where each logit to fold that was added is among all of them. That to raise is next.
  InlineVector<std::uint32_t, kCrossCount> places;
};

/// The parameters as they stand, with exploration.
class LearnerPolicy final : public Policy {
 public:
  explicit LearnerPolicy(const Parameters& parameters)
      : Policy({.reads_decisions = false, .takes_rows = true}),
        parameters_(&parameters),
        setup_(chart_setup_for(parameters.coverage())) {}

  void probs(std::span<const InfoState> infos, std::span<ActionProbs> out) const override;
  void row_probs(const ChartKernel& kernel, const DecisionRows& rows, ProbRows& out) const override;

  [[nodiscard]] ForwardPass forward(const InfoState& info) const;
  /// The same for the decision that each of these waits for, added to `passes`. They keep records.
  void forward(const ChartKernel& kernel, std::span<Episode> episodes,
               std::vector<ForwardPass>& passes) const;

 private:
  [[nodiscard]] const ForwardRows& forward(const ChartKernel& kernel,
                                           const DecisionRows& rows) const;

  const Parameters* parameters_;
  ChartSetup setup_;
};

}  // namespace razz::detail
