#pragma once

// One decision's gradient. A kernel includes this, so nothing comes from the C++ library.
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

#include "system/inline.hpp"

namespace razz::detail {

template <class Number>
struct FoldAndRaise {
  Number fold;
  Number raise;
};

/// The gradient of a decision's value, by its logits. `advantages` are over a call. A small entropy
/// bonus damps the cycles of bluffing and calling, so that the logits settle.
RAZZ_INLINE FoldAndRaise<float> policy_gradient(FoldAndRaise<float> probs,
                                                FoldAndRaise<float> advantages,
                                                FoldAndRaise<float> logits, float entropy_bonus) {
  const float folding = advantages.fold - entropy_bonus * logits.fold;
  const float raising = advantages.raise - entropy_bonus * logits.raise;
  const float baseline = probs.fold * folding + probs.raise * raising;
  return {probs.fold * (folding - baseline), probs.raise * (raising - baseline)};
}

/// Such numbers sum alike in any order. A minibatch's gradients must not sum to more than 2,000.
RAZZ_INLINE uint32_t in_fixed_point(float gradient) {
  const float scaled = gradient * 0x1p20F;
  const float capped = scaled < 0x1p30F ? scaled : 0x1p30F;
  return static_cast<uint32_t>(static_cast<int32_t>(capped > -0x1p30F ? capped : -0x1p30F));
}

}  // namespace razz::detail
