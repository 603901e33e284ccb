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
#elif defined(__wasm_simd128__)
  const auto lows = v128_t(__builtin_shufflevector(U32(a), U32(a), 0, 2, 0, 2));
  return U64(wasm_u64x2_extmul_low_u32x4(lows, wasm_u32x4_splat(static_cast<uint32_t>(b))));
#else
  return U64(vmull_n_u32(vmovn_u64(uint64x2_t(a)), static_cast<uint32_t>(b)));
#endif
}

/// `small` is below 2^32.
RAZZ_INLINE U64 small_times(U64 small, uint64_t b) {
#if defined(RAZZ_MASK_REGISTERS) || defined(__wasm_simd128__)
  return small * b;
#else
  return times_half(small, b) + (times_half(small, b >> 32) << 32);
#endif
}

RAZZ_INLINE U64 times(U64 a, uint64_t b) {
#if defined(RAZZ_MASK_REGISTERS) || defined(__wasm_simd128__)
  return a * b;
#else
  return times_half(a, b) + ((times_half(a, b >> 32) + times_half(a >> 32, b)) << 32);
#endif
}

RAZZ_INLINE uint64_t times(uint64_t a, uint64_t b) { return a * b; }

template <class Words>
RAZZ_INLINE Words stir_once(Words z) {
  return times(z ^ z >> 30, 0xBF58'476D'1CE4'E5B9);
}

template <class Words>
RAZZ_INLINE Words stir_again(Words z) {
  return times(z ^ z >> 27, 0x94D0'49BB'1331'11EB);
}

/// Has the top 31 bits of `mix`.
template <class Words>
RAZZ_INLINE Words stir(Words z) {
  return stir_again(stir_once(z));
}

/// The top halves of `even` and `odd`, in turn.
RAZZ_INLINE U32 high_halves(U64 even, U64 odd) {
#ifdef RAZZ_MASK_REGISTERS
  return U32(_mm512_mask_shuffle_epi32(Register(odd), 0x5555, Register(even), _MM_PERM_CDAB));
#elif defined(RAZZ_X86)
  return U32(_mm256_blend_epi32(Register(even >> 32), Register(odd), 0xAA));
#elif defined(__wasm_simd128__)
  return __builtin_shufflevector(U32(even), U32(odd), 1, 5, 3, 7);
#else
  return U32(vtrn2q_u32(uint32x4_t(even), uint32x4_t(odd)));
#endif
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
