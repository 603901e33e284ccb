#pragma once

#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

namespace razz::detail {

/// One seat's hole cards in several deals, drawn side by side.
struct alignas(64) HoleDraws {
  static constexpr size_t kDeals = 16;

  double left[13][kDeals];  // by rank: the cards that each deal has left
  double points[kDeals];    // above 0 and below 1
  // What is found.
  double sums[kDeals];   // of the chances of all the holes
  double holes[kDeals];  // the one at the point, by its place in HOLES
};

struct HoleKernel {
  /// By a Range's weights. With a last card, a hole's chance is summed over those that it leaves.
  void (*draw)(const double* weights, bool has_last_card, HoleDraws& draws);
};

}  // namespace razz::detail
