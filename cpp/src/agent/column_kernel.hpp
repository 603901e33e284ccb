#pragma once

#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

namespace razz::detail {

/// Some cards of each decision, by `low_order`.
struct CardRows {
  const uint8_t* const* rows;
  size_t count;
};

/// Every row has a vector's width to spare.
struct ColumnKernel {
  /// Where `live` has `seat`, lowers each answer to the `nth` lowest distinct rank of the cards.
  void (*lower_to)(CardRows cards, int nth, const uint8_t* live, int seat, uint8_t* answers,
                   size_t size);
  /// Turns each answer, the highest rank that is wanted, into the outs.
  void (*count_outs)(CardRows own, CardRows others, uint8_t* answers, size_t size);
};

}  // namespace razz::detail
