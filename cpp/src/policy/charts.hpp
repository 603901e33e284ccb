#pragma once

// A chart holds the logits for one value of a cross of features, such as a street and a board.
// For each bucket it has a logit to fold and one to raise; that of a call is 0. A decision adds up
// the logits of the charts that apply. So situations that are alike in any way learn from each
// other, and one never met is played like its neighbours.
#include <array>
#include <cstddef>
#include <cstdint>

#include "policy/buckets.hpp"
#include "policy/coverage.hpp"

namespace razz::detail {

std::size_t all_charts();

/// The charts of one decision, by number.
using Charts = std::array<InlineVector<std::uint32_t, kCrossCount>, kGroupings>;

/// Calls `use(chart, place)` for each chart, with the place in it of a hand's logit to fold. Its
/// logit to raise comes next.
template <class Use>
void for_each_logit(const Charts& charts, Buckets buckets, const Use& use) {
  for (std::size_t grouping = 0; grouping < kGroupings; ++grouping) {
    for (const std::uint32_t chart : charts[grouping])
      use(chart, std::size_t{2} * buckets[grouping]);
  }
}

/// For each grouping, a chart that is the sum of those that apply.
template <class Number>
struct Summed : std::array<std::array<Number, kLogitsInAChart>, kGroupings> {
  /// A hand's logits to fold and to raise.
  [[nodiscard]] auto of(Buckets buckets) const {
    std::array<decltype(Number() + Number()), 2> logits{};
    for (std::size_t grouping = 0; grouping < kGroupings; ++grouping) {
      logits[0] += (*this)[grouping][std::size_t{2} * buckets[grouping]];
      logits[1] += (*this)[grouping][std::size_t{2} * buckets[grouping] + 1];
    }
    return logits;
  }

  /// `logits_in(chart)` gives a chart's.
  template <class LogitsIn>
  void sum(const Charts& charts, const LogitsIn& logits_in) {
    for (std::size_t grouping = 0; grouping < kGroupings; ++grouping) {
      std::array<Number, kLogitsInAChart> sums{};
      for (const std::uint32_t chart : charts[grouping]) {
        const auto logits = logits_in(chart);
        for (std::size_t i = 0; i < kLogitsInAChart; ++i)
          sums[i] = static_cast<Number>(sums[i] + logits[i]);
      }
      (*this)[grouping] = sums;
    }
  }
};

/// The opponent to beat: the last to raise on this street, or else the best board.
int rival_of(const PublicState& state, int seat);

/// Those of the nearest situation that training had: it may take the table for another size,
/// or for the seat and its rival alone, and may count fewer wagers.
Charts charts_for(const PublicState& state, int seat, int rival, const Coverage& coverage);

/// Null if the back end has no vectors.
const ChartKernel* chart_kernel();
/// What that needs to know of the training.
ChartSetup chart_setup_for(const Coverage& coverage);

}  // namespace razz::detail
