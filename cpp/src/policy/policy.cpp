#include "policy/policy.hpp"

#include <stdexcept>
#include <vector>

#include "system/per_thread.hpp"

namespace razz::detail {

void Policy::range_probs(const PublicState& state, std::span<const std::uint16_t> rows,
                         std::span<ActionProbs> out) const {
  std::vector<InfoState> infos;
  infos.reserve(rows.size());
  for (const std::uint16_t row : rows) {
    infos.push_back({&state, state.has_community()
                                 ? cards_in_row(row / kRanks, 6, state.exposed)
                                 : cards_in_row(row, state.street, state.exposed)});
  }
  probs(infos, out);
}

void Policy::row_probs(const ChartKernel& /*kernel*/, const DecisionRows& /*rows*/,
                       ProbRows& /*out*/) const {
  throw std::logic_error("this policy does not take rows");
}

RowWorkspace& RowWorkspace::get() { return per_thread<RowWorkspace>(); }

}  // namespace razz::detail
