#pragma once

#include <algorithm>

#include "razz/rules.hpp"
#include "razz/seats.hpp"

namespace razz::detail {

/// Calls `out(seats)` for those who went broke in one hand, in the order that they go out: the
/// shortest of the stacks that `began` it first, and equal ones together.
template <class Out>
void bust_out(Seats broke, const BySeat<Chips>& began, const Out& out) {
  while (!broke.empty()) {
    Chips least = began[broke.front()];
    for (const int seat : broke) least = std::min(least, began[seat]);
    Seats together;
    for (const int seat : broke) together.add(seat, began[seat] == least);
    out(together);
    broke = broke - together;
  }
}

}  // namespace razz::detail
