// Compiled once for each instruction set, and for none. Every set gives the same bits.
#include "policy/softmax.hpp"
#include "system/simd_floats.hpp"
#include "train/traversal_kernel.hpp"

namespace razz::detail::RAZZ_ISA {
namespace {

constexpr size_t kPartsInAChart = kLogitsInAChart / kPerPart;

template <class Vector>
RAZZ_INLINE Vector part_at(const void* numbers, size_t part) {
  Vector found;
  RAZZ_COPY(&found, static_cast<const char*>(numbers) + part * sizeof found, sizeof found);
  return found;
}

template <class Vector>
RAZZ_INLINE void set_part(void* numbers, size_t part, Vector value) {
  RAZZ_COPY(static_cast<char*>(numbers) + part * sizeof value, &value, sizeof value);
}

void sum_charts(const float* logits, const uint32_t* charts, size_t count, float* sums) {
  Part so_far[kPartsInAChart]{};
  for (size_t i = 0; i < count; ++i) {
    const float* const chart = logits + charts[i] * kLogitsInAChart;
    for (size_t part = 0; part < kPartsInAChart; ++part) so_far[part] += part_at<Part>(chart, part);
  }
  for (size_t part = 0; part < kPartsInAChart; ++part) set_part(sums, part, so_far[part]);
}

void softmax(const float* folds, const float* raises, float* const* probs) {
  constexpr size_t kHandParts = kTraversedHands / kPerPart;
  Part found[3][kHandParts];
  for (size_t part = 0; part < kHandParts; ++part) {
    Part own[3];
    softmax_of(part_at<Part>(folds, part), part_at<Part>(raises, part), own);
    for (size_t action = 0; action < 3; ++action) found[action][part] = own[action];
  }
  for (size_t action = 0; action < 3; ++action)
    RAZZ_COPY(probs[action], found[action], sizeof found[action]);
}

void add_to_charts(const uint32_t* gradients, const uint32_t* charts, size_t count,
                   uint32_t* sums) {
  PartBits added[kPartsInAChart];
  RAZZ_COPY(added, gradients, sizeof added);
  for (size_t i = 0; i < count; ++i) {
    uint32_t* const chart = sums + charts[i] * kLogitsInAChart;
    for (size_t part = 0; part < kPartsInAChart; ++part)
      set_part(chart, part, part_at<PartBits>(chart, part) + added[part]);
  }
}

}  // namespace

extern const TraversalKernel kTraversals{sum_charts, softmax, add_to_charts};

}  // namespace razz::detail::RAZZ_ISA
