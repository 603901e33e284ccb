#pragma once

// The words of `Stream`, many at a time.
#include "system/simd.hpp"

namespace razz::detail::RAZZ_ISA {

inline constexpr size_t kWords = kWidth / 8;
inline constexpr uint64_t kStep = 0x9E37'79B9'7F4A'7C15;

/// The product of the low halves.
RAZZ_INLINE U64 times_half(U64 a, uint64_t b) {
#ifdef RAZZ_MASK_REGISTERS
  return U64(_mm512_maskz_mul_epu32(0xFF, Register(a), Register(U64{} + b)));
#elif defined(RAZZ_X86)
  return U64(_mm256_mul_epu32(Register(a), Register(U64{} + b)));
#else
  return U64(vmull_n_u32(vmovn_u64(uint64x2_t(a)), static_cast<uint32_t>(b)));
#endif
}

/// `small` is below 2^32.
RAZZ_INLINE U64 small_times(U64 small, uint64_t b) {
  return times_half(small, b) + (times_half(small, b >> 32) << 32);
}

RAZZ_INLINE U64 times(U64 a, uint64_t b) {
#ifdef RAZZ_MASK_REGISTERS
  return a * b;
#else
  return times_half(a, b) + ((times_half(a, b >> 32) + times_half(a >> 32, b)) << 32);
#endif
}

/// Has the top 31 bits of `mix`.
RAZZ_INLINE U64 stir(U64 z) {
  z = times(z ^ z >> 30, 0xBF58'476D'1CE4'E5B9);
  return times(z ^ z >> 27, 0x94D0'49BB'1331'11EB);
}

RAZZ_INLINE U64 mix(U64 z) {
  z = stir(z);
  return z ^ z >> 31;
}

/// 0, `apart`, 2 * `apart` and so on.
RAZZ_INLINE U64 spaced(uint64_t apart) {
  U64 words{};
  for (size_t i = 0; i < kWords; ++i) words[i] = i * apart;
  return words;
}

}  // namespace razz::detail::RAZZ_ISA
