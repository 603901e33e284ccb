#pragma once

#include <span>
#include <vector>

#include "razz/icm.hpp"

namespace razz::detail {

inline constexpr int kMostInIcm = 16;

void check_prizes(std::span<const double> prizes, int players);

/// `icm` for one player at a time, with no checks and no allocation.
class PrizeModel {
 public:
  PrizeModel(std::span<const double> prizes, int players);

  [[nodiscard]] double expected_prize(std::span<const Chips> stacks, int player);

 private:
  std::vector<double> prizes_;  // one for each place
  std::vector<unsigned> sets_;  // of other players, who may take the paid places above; small first
  std::vector<double> chances_;  // by such a set: that they do
};

}  // namespace razz::detail
