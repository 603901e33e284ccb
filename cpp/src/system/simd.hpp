#pragma once

// Bytes side by side, as many as the instruction set named by RAZZ_ISA holds: 64, 32 or 16, or one
// for `scalar`. All that is built on this lies in a namespace of that name and takes nothing from
// the C++ library, so that no function is shared between the copies.
#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

#include "system/inline.hpp"

#ifdef RAZZ_ONE_LANE
#elif defined(__AVX2__)
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#else
#include <arm_neon.h>
#endif

// NOLINTBEGIN(*-c-style-cast, *-redundant-casting): no other cast suits both bytes and vectors
namespace razz::detail::RAZZ_ISA {

#ifdef RAZZ_ONE_LANE
inline constexpr size_t kWidth = 1;
using U8 = uint8_t;
#else
#ifdef __AVX512BW__
#define RAZZ_X86(name) _mm512_##name
inline constexpr size_t kWidth = 64;
using Register = __m512i;
#elif defined(__AVX2__)
#define RAZZ_X86(name) _mm256_##name
inline constexpr size_t kWidth = 32;
using Register = __m256i;
#else
inline constexpr size_t kWidth = 16;
#endif
using U8 = uint8_t __attribute__((vector_size(kWidth)));
using I8 = int8_t __attribute__((vector_size(kWidth)));
using U16 = uint16_t __attribute__((vector_size(kWidth)));
using U32 = uint32_t __attribute__((vector_size(kWidth)));
using U64 = uint64_t __attribute__((vector_size(kWidth)));
#endif

/// A yes or no for each lane.
struct Mask {
#if defined(__AVX512BW__) && !defined(RAZZ_ONE_LANE)
#define RAZZ_MASK_REGISTERS
  using Raw = __mmask64;
#else
  using Raw = U8;  // all ones or all zeros
#endif
  Raw raw{};

  RAZZ_INLINE static Mask all(bool yes) { return {yes ? Raw(~Raw{}) : Raw{}}; }
#ifdef RAZZ_MASK_REGISTERS
  RAZZ_INLINE friend Mask operator&(Mask a, Mask b) { return {_kand_mask64(a.raw, b.raw)}; }
  RAZZ_INLINE friend Mask operator|(Mask a, Mask b) { return {_kor_mask64(a.raw, b.raw)}; }
  RAZZ_INLINE friend Mask operator~(Mask a) { return {_knot_mask64(a.raw)}; }
#else
  RAZZ_INLINE friend Mask operator&(Mask a, Mask b) { return {Raw(a.raw & b.raw)}; }
  RAZZ_INLINE friend Mask operator|(Mask a, Mask b) { return {Raw(a.raw | b.raw)}; }
  RAZZ_INLINE friend Mask operator~(Mask a) { return {Raw(~a.raw)}; }
#endif
};

/// Sums wrap round. `<` and its like are for numbers below 128; `min` and `max` take any.
struct Bytes {
  U8 raw;

  Bytes() = default;
  /// The same in every lane.
  // NOLINTNEXTLINE(*-explicit-constructor): so that numbers can stand in formulas
  RAZZ_INLINE Bytes(int each) : raw(U8(U8{} + static_cast<uint8_t>(each))) {}
  template <class Vector>
  RAZZ_INLINE static Bytes of(Vector bits) {
    Bytes bytes;  // NOLINT(*-member-init): set at once
    bytes.raw = U8(bits);
    return bytes;
  }

  RAZZ_INLINE friend Bytes operator+(Bytes a, Bytes b) { return of(a.raw + b.raw); }
  RAZZ_INLINE friend Bytes operator-(Bytes a, Bytes b) { return of(a.raw - b.raw); }
  RAZZ_INLINE friend Bytes operator&(Bytes a, Bytes b) { return of(a.raw & b.raw); }
  RAZZ_INLINE friend Bytes operator|(Bytes a, Bytes b) { return of(a.raw | b.raw); }
  RAZZ_INLINE friend Bytes operator~(Bytes a) { return of(~a.raw); }
};

#ifdef RAZZ_ONE_LANE

RAZZ_INLINE Bytes load(const uint8_t* from) { return *from; }
RAZZ_INLINE void store(uint8_t* to, Bytes bytes) { *to = bytes.raw; }
RAZZ_INLINE Mask operator==(Bytes a, Bytes b) { return Mask::all(a.raw == b.raw); }
RAZZ_INLINE Mask operator<(Bytes a, Bytes b) { return Mask::all(a.raw < b.raw); }
RAZZ_INLINE Bytes operator>>(Bytes a, int bits) { return a.raw >> bits; }
RAZZ_INLINE Bytes operator<<(Bytes a, int bits) { return a.raw << bits; }
RAZZ_INLINE Bytes lookup(const uint8_t* sixteen, Bytes index) { return sixteen[index.raw]; }
RAZZ_INLINE Bytes bit(int n) { return 1 << n; }

#else

template <class Vector>
RAZZ_INLINE Vector load_as(const void* from) {
  Vector vector;
  __builtin_memcpy(&vector, from, sizeof vector);
  return vector;
}
template <class Vector>
RAZZ_INLINE void store_as(void* to, Vector vector) {
  __builtin_memcpy(to, &vector, sizeof vector);
}
RAZZ_INLINE Bytes load(const uint8_t* from) { return Bytes::of(load_as<U8>(from)); }
RAZZ_INLINE void store(uint8_t* to, Bytes bytes) { store_as(to, bytes.raw); }

// x86 has no shift of bytes.
RAZZ_INLINE Bytes operator>>(Bytes a, int bits) {
  return Bytes::of(U16(a.raw) >> bits) & (0xFF >> bits);
}
RAZZ_INLINE Bytes operator<<(Bytes a, int bits) {
  return Bytes::of(U16(a.raw) << bits) & (0xFF << bits);
}

#ifdef RAZZ_MASK_REGISTERS
RAZZ_INLINE Mask operator==(Bytes a, Bytes b) {
  return {_mm512_cmpeq_epi8_mask(Register(a.raw), Register(b.raw))};
}
RAZZ_INLINE Mask operator<(Bytes a, Bytes b) {
  return {_mm512_cmplt_epi8_mask(Register(a.raw), Register(b.raw))};
}
#elif defined(__wasm_simd128__)
/// Hides that each lane is one bit. Clang would keep just that bit across a branch, or count bits
/// to compare them, and engines emulate those with many instructions.
RAZZ_INLINE Mask opaque(U8 mask) {
  asm("" : "+r"(mask));  // NOLINT(portability-no-assembler): it holds no instruction
  return {mask};
}
RAZZ_INLINE Mask operator==(Bytes a, Bytes b) { return opaque(U8(a.raw == b.raw)); }
RAZZ_INLINE Mask operator<(Bytes a, Bytes b) { return opaque(U8(I8(a.raw) < I8(b.raw))); }
#else
RAZZ_INLINE Mask operator==(Bytes a, Bytes b) { return {U8(a.raw == b.raw)}; }
RAZZ_INLINE Mask operator<(Bytes a, Bytes b) { return {U8(I8(a.raw) < I8(b.raw))}; }
#endif

/// Each index names a byte of its own sixteen lanes, or is 255 for 0.
RAZZ_INLINE Bytes shuffle(Bytes bytes, Bytes index) {
#ifdef RAZZ_X86
  return Bytes::of(RAZZ_X86(shuffle_epi8)(Register(bytes.raw), Register(index.raw)));
#elif defined(__wasm_simd128__)
  return Bytes::of(wasm_i8x16_swizzle(v128_t(bytes.raw), v128_t(index.raw)));
#else
  return Bytes::of(vqtbl1q_u8(uint8x16_t(bytes.raw), uint8x16_t(index.raw)));
#endif
}

/// The same by the low four bits of each index, and 0 for one that is negative.
RAZZ_INLINE Bytes shuffle_or_zero(Bytes bytes, Bytes index) {
#ifdef RAZZ_X86
  return shuffle(bytes, index);
#else
  return shuffle(bytes, index & 0x8F);
#endif
}

/// Each index is below 16.
RAZZ_INLINE Bytes lookup(const uint8_t* sixteen, Bytes index) {
#ifdef RAZZ_MASK_REGISTERS
  return shuffle(Bytes::of(_mm512_maskz_broadcast_i32x4(0xFFFF, load_as<__m128i>(sixteen))), index);
#elif defined(RAZZ_X86)
  return shuffle(Bytes::of(_mm256_broadcastsi128_si256(load_as<__m128i>(sixteen))), index);
#else
  return shuffle(load(sixteen), index);
#endif
}

/// 1 << n in every lane. It is read from memory, which takes no turn from the arithmetic.
RAZZ_INLINE Bytes bit(int n) {
  static constexpr uint32_t kBits[]{0x0101'0101, 0x0202'0202, 0x0404'0404, 0x0808'0808,
                                    0x1010'1010, 0x2020'2020, 0x4040'4040, 0x8080'8080};
  return Bytes::of(U32{} + kBits[n]);
}

/// Bit n is lane n's.
RAZZ_INLINE uint64_t bits_of(Mask mask) {
#ifdef RAZZ_MASK_REGISTERS
  return mask.raw;
#elif defined(RAZZ_X86)
  return static_cast<uint32_t>(_mm256_movemask_epi8(Register(mask.raw)));
#elif defined(__wasm_simd128__)
  return wasm_i8x16_bitmask(v128_t(mask.raw));
#else
  const auto bits = uint8x16_t(U64(mask.raw) & 0x8040'2010'0804'0201);
  return vaddv_u8(vget_low_u8(bits)) | uint64_t{vaddv_u8(vget_high_u8(bits))} << 8;
#endif
}

RAZZ_INLINE Mask mask_of(uint64_t bits) {
#ifdef RAZZ_MASK_REGISTERS
  return {bits};
#else
  // Each eight lanes get their byte of the bits, and each lane tests its own.
  const U64 spread = [] {
    U64 bytes{};
    for (size_t i = 0; i < kWidth / 8; ++i) bytes[i] = i * 0x0101'0101'0101'0101;
    return bytes;
  }();
  const Bytes own = Bytes::of(U64{} + 0x8040'2010'0804'0201);
  return (shuffle(Bytes::of(U32{} + static_cast<uint32_t>(bits)), Bytes::of(spread)) & own) == own;
#endif
}

/// Byte `byte` of each element, as a number.
template <class Vector>
RAZZ_INLINE Vector widen(Bytes bytes, size_t byte) {
  Vector from{};
  constexpr size_t kSize = sizeof from[0];
  for (size_t i = 0; i < kWidth / kSize; ++i)
    from[i] = static_cast<uint8_t>((i * kSize + byte) % 16);
  return Vector(shuffle(bytes, Bytes::of(from | ~(Vector{} + 0xFF))).raw);
}

RAZZ_INLINE bool any(Mask mask) {
#ifdef RAZZ_X86
  return bits_of(mask) != 0;
#elif defined(__wasm_simd128__)
  return wasm_v128_any_true(v128_t(mask.raw));
#else
  return vmaxvq_u32(uint32x4_t(mask.raw)) != 0;
#endif
}

RAZZ_INLINE int count(Mask mask) { return __builtin_popcountll(bits_of(mask)); }

/// The sum of each eight lanes.
RAZZ_INLINE U64 sums_of(Bytes bytes) {
#ifdef RAZZ_X86
  return U64(RAZZ_X86(sad_epu8)(Register(bytes.raw), Register{}));
#elif defined(__wasm_simd128__)
  const auto fours =
      U64(wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16(v128_t(bytes.raw))));
  return (fours & 0xFFFF'FFFF) + (fours >> 32);
#else
  return U64(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(uint8x16_t(bytes.raw)))));
#endif
}

RAZZ_INLINE int64_t total_of(U64 sums) {
  uint64_t total = 0;
  for (size_t i = 0; i < kWidth / 8; ++i) total += sums[i];
  return static_cast<int64_t>(total);
}

#endif

#ifdef RAZZ_MASK_REGISTERS
RAZZ_INLINE Bytes pick(Mask mask, Bytes yes, Bytes no) {
  return Bytes::of(_mm512_mask_blend_epi8(mask.raw, Register(no.raw), Register(yes.raw)));
}
RAZZ_INLINE Bytes only(Mask mask, Bytes bytes) {
  return Bytes::of(_mm512_maskz_mov_epi8(mask.raw, Register(bytes.raw)));
}
/// Whether they have a bit in common.
RAZZ_INLINE Mask share(Bytes a, Bytes b) {
  return {_mm512_test_epi8_mask(Register(a.raw), Register(b.raw))};
}
RAZZ_INLINE Mask operator!=(Bytes a, Bytes b) {
  return {_mm512_cmpneq_epi8_mask(Register(a.raw), Register(b.raw))};
}
RAZZ_INLINE Mask operator<=(Bytes a, Bytes b) {
  return {_mm512_cmple_epi8_mask(Register(a.raw), Register(b.raw))};
}
#else
RAZZ_INLINE Bytes only(Mask mask, Bytes bytes) { return Bytes::of(mask.raw) & bytes; }
RAZZ_INLINE Bytes pick(Mask mask, Bytes yes, Bytes no) { return only(mask, yes) | only(~mask, no); }
RAZZ_INLINE Mask operator!=(Bytes a, Bytes b) { return ~(a == b); }
RAZZ_INLINE Mask operator<=(Bytes a, Bytes b) { return ~(b < a); }
/// Whether they have a bit in common.
RAZZ_INLINE Mask share(Bytes a, Bytes b) { return (a & b) != 0; }
#endif

RAZZ_INLINE Mask operator>(Bytes a, Bytes b) { return b < a; }
RAZZ_INLINE Mask operator>=(Bytes a, Bytes b) { return b <= a; }
RAZZ_INLINE Bytes min(Bytes a, Bytes b) { return Bytes::of(a.raw < b.raw ? a.raw : b.raw); }
RAZZ_INLINE Bytes max(Bytes a, Bytes b) { return Bytes::of(a.raw < b.raw ? b.raw : a.raw); }

/// Whether a byte has this one bit.
RAZZ_INLINE Mask has(Bytes bits, Bytes bit) {
#ifdef RAZZ_MASK_REGISTERS
  return share(bits, bit);
#else
  return (bits & bit) == bit;
#endif
}
RAZZ_INLINE Bytes add_one(Mask where, Bytes bytes) {
#ifdef RAZZ_MASK_REGISTERS
  return pick(where, bytes + 1, bytes);
#else
  return bytes - Bytes::of(where.raw);
#endif
}
RAZZ_INLINE Bytes lowest_bit(Bytes bits) { return bits & (0 - bits); }
RAZZ_INLINE Mask several(Bytes bits) {
#if defined(__wasm_simd128__) && !defined(RAZZ_ONE_LANE)
  return share(bits, Bytes::of(opaque((bits - 1).raw).raw));
#else
  return share(bits, bits - 1);
#endif
}
RAZZ_INLINE Bytes count_bits(Bytes bits) {
  static constexpr uint8_t kBits[16]{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  return lookup(kBits, bits & 15) + lookup(kBits, bits >> 4);
}

}  // namespace razz::detail::RAZZ_ISA
// NOLINTEND(*-c-style-cast, *-redundant-casting)
