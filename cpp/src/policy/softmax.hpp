#pragma once

// From logits to probabilities, for one float or a vector of them. Every CPU rounds it alike.
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

#include "system/inline.hpp"

namespace razz::detail {

/// A logit of 1, as a byte holds it.
inline constexpr float kLogitUnit = 16;
/// The logit of an action that is not to be taken.
inline constexpr float kMaskedLogit = -1000;

/// Towards 0.
RAZZ_INLINE int32_t whole_of(float x) { return static_cast<int32_t>(x); }
RAZZ_INLINE float float_of(int32_t x) { return static_cast<float>(x); }

#if defined(__GNUC__) || defined(__clang__)
template <class Floats>
RAZZ_INLINE auto whole_of(Floats x) {
  return __builtin_convertvector(x, decltype(x < 0));
}
template <class Ints>
RAZZ_INLINE auto float_of(Ints x) {
  typedef float Floats __attribute__((vector_size(sizeof x)));  // NOLINT(*-use-using): GCC needs it
  return __builtin_convertvector(x, Floats);
}
#endif

/// e to the power of `x`, which is at most 0, to about four places.
template <class Float>
RAZZ_INLINE Float exp_of(Float x) {
  // NOLINTBEGIN(modernize-use-std-numbers): a kernel has no library, and the rest is a fit
  const Float y = (x < -40 ? Float{} - 40 : x) * 1.44269504088896340736F;
  const auto whole = whole_of(y);
  const Float part = y - float_of(whole);
  const Float rest =
      1 + part * (0.69304F + part * (0.23945F + part * (0.05327F + part * 0.00686F)));
  // NOLINTEND(modernize-use-std-numbers)
  return rest * __builtin_bit_cast(Float, (whole + 127) << 23);
}

/// From the logits of a fold and of a raise. That of a call is 0.
template <class Float>
RAZZ_INLINE void softmax_of(Float fold, Float raise, Float* probs) {
  const Float larger = fold > raise ? fold : raise;
  const Float most = larger > 0 ? larger : Float{};
  const Float odds[3]{exp_of(fold - most), exp_of(-most), exp_of(raise - most)};
  const Float scale = 1 / (odds[0] + odds[1] + odds[2]);
  for (int action = 0; action < 3; ++action) probs[action] = odds[action] * scale;
}

/// Training leaves every action some probability. In play, the least of those are only mistakes.
template <class Float>
RAZZ_INLINE void prune(Float* probs) {
  constexpr float kLeastPlayed = 1.0F / 64;
  for (int action = 0; action < 3; ++action)
    probs[action] = probs[action] < kLeastPlayed ? Float{} : probs[action];
  const Float all = probs[0] + probs[1] + probs[2];
  for (int action = 0; action < 3; ++action) probs[action] /= all;
}

}  // namespace razz::detail
