#include "train/optimiser.hpp"

#include <array>
#include <vector>

#include "system/backend.hpp"
#include "system/memory.hpp"

namespace razz::detail {

RAZZ_COPIES_WITH_SCALAR(TrainingKernel, kTraining);

namespace {

// The charts that have gradients lie too far apart for the CPU to see the next one coming.
constexpr std::size_t kFetchedAhead = 6;

void fetch_chart(const Parameters& parameters,
                 std::span<const std::unique_ptr<Gradients>> gradients, std::size_t chart) {
  fetch_all(parameters.logits(chart));
  fetch_all(parameters.second_moments(chart));
  for (const std::unique_ptr<Gradients>& each : gradients) {
    if (each->has(chart)) fetch_all(each->on(chart));
  }
}

StepSize size_for(feature::Scope scope, StepSize size) {
  // Left as free as the others, these make the last streets easier to exploit.
  if (scope == feature::kHeadsUpStakes) size.weight_decay *= 8;
  // These have few chips at stake, and so small gradients, but must overrule all the others.
  if (scope == feature::kShort || scope == feature::kRingShort) {
    size.epsilon /= 32;
    size.weight_decay /= 8;
  }
  return size;
}

}  // namespace

const TrainingKernel& training_kernel() { return *kTraining.current(); }

void rmsprop_step(Parameters& parameters, std::size_t begin, std::size_t end,
                  std::span<const std::unique_ptr<Gradients>> gradients, StepSize size) {
  const TrainingKernel& kernel = training_kernel();
  std::vector<std::size_t> charts;
  for (std::size_t chart = begin; chart < end; ++chart) {
    if (std::ranges::any_of(gradients, [chart](const auto& each) { return each->has(chart); }))
      charts.push_back(chart);
  }
  for (std::size_t next = kFetchedAhead; const std::size_t chart : charts) {
    if (next < charts.size()) fetch_chart(parameters, gradients, charts[next++]);
    std::array<std::uint32_t, kLogitsInAChart> sums{};
    for (const std::unique_ptr<Gradients>& each : gradients) each->move_into(chart, sums);
    kernel.rmsprop(sums.data(), size_for(scope_of(chart), size), parameters.logits(chart).data(),
                   parameters.second_moments(chart).data());
  }
}

}  // namespace razz::detail
