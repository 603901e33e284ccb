#pragma once

// Numbers of 32 bits side by side, a quarter as many as Bytes holds, and the ways between the two.
#include "system/simd.hpp"

// NOLINTBEGIN(*-c-style-cast, *-redundant-casting): no other cast suits vectors
namespace razz::detail::RAZZ_ISA {

inline constexpr size_t kQuarter = kWidth / 4;

/// A comparison gives all ones or all zeros, which `?:` takes.
using I32 = int32_t __attribute__((vector_size(kWidth)));
using F32 = float __attribute__((vector_size(kWidth)));

/// The next kQuarter bytes.
RAZZ_INLINE I32 words_at(const uint8_t* bytes) {
#ifdef RAZZ_MASK_REGISTERS
  return I32(_mm512_maskz_cvtepu8_epi32(0xFFFF, load_as<__m128i>(bytes)));
#elif defined(RAZZ_X86)
  return I32(_mm256_cvtepu8_epi32(_mm_loadu_si64(bytes)));
#elif defined(__wasm_simd128__)
  return I32(
      wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(bytes))));
#else
  return I32(vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(load_as<uint32_t>(bytes))))));
#endif
}

/// Each is below 128.
RAZZ_INLINE void store_as_bytes(uint8_t* bytes, I32 words) {
#ifdef RAZZ_MASK_REGISTERS
  store_as(bytes, _mm512_maskz_cvtepi32_epi8(0xFFFF, Register(words)));
#elif defined(RAZZ_X86)
  const __m128i halves = _mm_packs_epi32(_mm256_castsi256_si128(Register(words)),
                                         _mm256_extracti128_si256(Register(words), 1));
  _mm_storeu_si64(bytes, _mm_packs_epi16(halves, halves));
#elif defined(__wasm_simd128__)
  const v128_t halves = wasm_i16x8_narrow_i32x4(v128_t(words), v128_t(words));
  wasm_v128_store32_lane(bytes, wasm_i8x16_narrow_i16x8(halves, halves), 0);
#else
  const uint16x4_t halves = vmovn_u32(uint32x4_t(words));
  store_as(bytes, vget_lane_u32(uint32x2_t(vmovn_u16(vcombine_u16(halves, halves))), 0));
#endif
}

RAZZ_INLINE F32 to_floats(I32 words) { return __builtin_convertvector(words, F32); }
/// Towards 0.
RAZZ_INLINE I32 truncated(F32 floats) { return __builtin_convertvector(floats, I32); }

/// Sixteen bytes from each of kWidth / 16 places.
RAZZ_INLINE Bytes sixteens(const uint8_t* first, [[maybe_unused]] size_t apart) {
#ifdef RAZZ_MASK_REGISTERS
  __m512i all = _mm512_maskz_broadcast_i32x4(0xFFFF, load_as<__m128i>(first));
  all = _mm512_mask_broadcast_i32x4(all, 0x00F0, load_as<__m128i>(first + apart));
  all = _mm512_mask_broadcast_i32x4(all, 0x0F00, load_as<__m128i>(first + 2 * apart));
  return Bytes::of(_mm512_mask_broadcast_i32x4(all, 0xF000, load_as<__m128i>(first + 3 * apart)));
#elif defined(RAZZ_X86)
  return Bytes::of(_mm256_inserti128_si256(_mm256_castsi128_si256(load_as<__m128i>(first)),
                                           load_as<__m128i>(first + apart), 1));
#else
  return load(first);
#endif
}

/// Transposes each square of sixteen lanes by these sixteen vectors.
RAZZ_INLINE void transpose_squares(Bytes (&rows)[16]) {
#pragma GCC unroll 4
  for (int round = 0; round < 4; ++round) {
    Bytes zipped[16];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) {
#ifdef RAZZ_X86
      const auto a = Register(rows[i].raw);
      const auto b = Register(rows[i + 8].raw);
      zipped[2 * i] = Bytes::of(RAZZ_X86(unpacklo_epi8)(a, b));
      zipped[2 * i + 1] = Bytes::of(RAZZ_X86(unpackhi_epi8)(a, b));
#elif defined(__wasm_simd128__)
      const U8 a = rows[i].raw;
      const U8 b = rows[i + 8].raw;
      zipped[2 * i] = Bytes::of(
          __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
      zipped[2 * i + 1] = Bytes::of(__builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12,
                                                            28, 13, 29, 14, 30, 15, 31));
#else
      const auto a = uint8x16_t(rows[i].raw);
      const auto b = uint8x16_t(rows[i + 8].raw);
      zipped[2 * i] = Bytes::of(vzip1q_u8(a, b));
      zipped[2 * i + 1] = Bytes::of(vzip2q_u8(a, b));
#endif
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < 16; ++i) rows[i] = zipped[i];
  }
}

/// No product is above 255.
RAZZ_INLINE Bytes operator*(Bytes bytes, int factor) {
  return Bytes::of(U16(bytes.raw) * static_cast<uint16_t>(factor));
}

}  // namespace razz::detail::RAZZ_ISA
// NOLINTEND(*-c-style-cast, *-redundant-casting)
