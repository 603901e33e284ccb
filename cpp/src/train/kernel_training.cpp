// Compiled once for each instruction set, and for none. Every set gives the same bits.
#include "system/simd_floats.hpp"
#include "train/policy_gradient.hpp"
#include "train/training_kernel.hpp"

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

// Of a hand's logit to fold, in a chart for each grouping.
RAZZ_INLINE size_t place_of(const uint8_t* buckets, size_t grouping, size_t hand) {
  return grouping * kLogitsInAChart + size_t{2} * buckets[grouping * kTraversedHands + hand];
}

void sum_charts(const float* logits, const uint32_t* charts, size_t count, float* sums) {
  Part so_far[kPartsInAChart]{};
  for (size_t i = 0; i < count; ++i) {
    const float* const chart = logits + charts[i] * kLogitsInAChart;
    for (size_t part = 0; part < kPartsInAChart; ++part) so_far[part] += part_at<Part>(chart, part);
  }
  for (size_t part = 0; part < kPartsInAChart; ++part) set_part(sums, part, so_far[part]);
}

void look_up(const float* sums, const uint8_t* buckets, float* folds, float* raises) {
  float found[2][kTraversedHands];
#ifdef __AVX512F__
  using Places = int32_t __attribute__((vector_size(64)));
  const Places evens{0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
  const auto among = [](Part low, Places places, Part high) __attribute__((always_inline)) {
    return _mm512_permutex2var_ps(low, bits_as<__m512i>(places), high);
  };
  for (int action = 0; action < 2; ++action) {
    Part so_far[kTraversedHands / kPerPart]{};
    for (size_t grouping = 0; grouping < kGroupings; ++grouping) {
      const float* const chart = sums + grouping * kLogitsInAChart;
      const Part low = among(part_at<Part>(chart, 0), evens + action, part_at<Part>(chart, 1));
      const Part high = among(part_at<Part>(chart, 2), evens + action, part_at<Part>(chart, 3));
      for (size_t part = 0; part < kTraversedHands / kPerPart; ++part) {
        const auto own = part_at<__m128i>(buckets + grouping * kTraversedHands, part);
        so_far[part] += among(low, bits_as<Places>(_mm512_maskz_cvtepu8_epi32(0xFFFF, own)), high);
      }
    }
    RAZZ_COPY(found[action], so_far, sizeof so_far);
  }
#else
  for (size_t hand = 0; hand < kTraversedHands; ++hand) {
    FoldAndRaise<float> so_far{};
    for (size_t grouping = 0; grouping < kGroupings; ++grouping) {
      const float* const own = sums + place_of(buckets, grouping, hand);
      so_far = {so_far.fold + own[0], so_far.raise + own[1]};
    }
    found[0][hand] = so_far.fold;
    found[1][hand] = so_far.raise;
  }
#endif
  RAZZ_COPY(folds, found[0], sizeof found[0]);
  RAZZ_COPY(raises, found[1], sizeof found[1]);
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

void gradients(const RangeDecision& decision, uint32_t* by_bucket) {
  const auto [buckets, folds, raises, probs, values, reach, weight, entropy_bonus] = decision;
  uint32_t found[2 * kTraversedHands];
  for (size_t hand = 0; hand < kTraversedHands; ++hand) {
    const float call = values[1][hand];
    const auto [fold, raise] = policy_gradient({probs[0][hand], probs[2][hand]},
                                               {values[0][hand] - call, values[2][hand] - call},
                                               {folds[hand], raises[hand]}, entropy_bonus);
    found[2 * hand] = in_fixed_point(fold * reach[hand] * weight);
    found[2 * hand + 1] = in_fixed_point(raise * reach[hand] * weight);
  }
  // Neighbouring hands share buckets, so the groupings take turns and no sum waits for the last.
  uint32_t sums[kGroupings * kLogitsInAChart]{};
  for (size_t hand = 0; hand < kTraversedHands; ++hand) {
    for (size_t grouping = 0; grouping < kGroupings; ++grouping) {
      uint32_t* const own = sums + place_of(buckets, grouping, hand);
      own[0] += found[2 * hand];
      own[1] += found[2 * hand + 1];
    }
  }
  RAZZ_COPY(by_bucket, sums, sizeof sums);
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

void rmsprop(const uint32_t* __restrict gradients, StepSize size, float* __restrict logits,
             float* __restrict second_moments) {
  constexpr float kMomentDecay = 0.99F;
  constexpr float kLeastMoment = 100;  // which marks a chart as visited
  const auto [learning_rate, epsilon, weight_decay] = size;
  const float shrink = 1 - learning_rate * weight_decay;
  for (size_t i = 0; i < kLogitsInAChart; ++i) {
    const auto gradient = static_cast<float>(static_cast<int32_t>(gradients[i]));
    second_moments[i] = second_moments[i] * kMomentDecay + gradient * gradient + kLeastMoment;
    const float moved = logits[i] * shrink +
                        learning_rate * gradient / RAZZ_SQRT(second_moments[i] + epsilon * epsilon);
    const float capped = moved < kLargestLogit ? moved : kLargestLogit;
    logits[i] = capped > -kLargestLogit ? capped : -kLargestLogit;
  }
}

}  // namespace

extern const TrainingKernel kTraining{sum_charts, look_up,       softmax,
                                      gradients,  add_to_charts, rmsprop};

}  // namespace razz::detail::RAZZ_ISA
