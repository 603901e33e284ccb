#pragma once

// Sixteen floats side by side, in as many registers as the instruction set named by RAZZ_ISA takes.
// No operation mixes two lanes' numbers, and none is fused, so every set rounds alike. As in
// simd.hpp, nothing comes from the C++ library.
#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

#include "system/inline.hpp"

#ifdef RAZZ_ONE_LANE
#include <math.h>    // NOLINT(modernize-deprecated-headers)
#include <string.h>  // NOLINT(modernize-deprecated-headers)
#define RAZZ_COPY memcpy
#define RAZZ_SQRT sqrtf
#else
#define RAZZ_COPY __builtin_memcpy
#define RAZZ_SQRT __builtin_sqrtf
#ifdef __AVX2__
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#else
#include <arm_neon.h>
#endif
#endif

// NOLINTBEGIN(*-c-style-cast, *-redundant-casting): no other cast suits both numbers and vectors
namespace razz::detail::RAZZ_ISA {

#ifdef RAZZ_ONE_LANE
inline constexpr size_t kPerPart = 1;
using Part = float;
using PartBits = uint32_t;
#else
#ifdef __AVX512F__
inline constexpr size_t kPerPart = 16;
#elif defined(__AVX2__)
inline constexpr size_t kPerPart = 8;
#else
inline constexpr size_t kPerPart = 4;
#endif
using Part = float __attribute__((vector_size(4 * kPerPart)));
using PartBits = uint32_t __attribute__((vector_size(4 * kPerPart)));
#endif
inline constexpr size_t kParts = 16 / kPerPart;

// A loop that is left rolled keeps its vectors in memory.
#ifdef RAZZ_ONE_LANE
#define RAZZ_UNROLLED
#else
#define RAZZ_UNROLLED _Pragma("GCC unroll 6")
#endif
#define RAZZ_EACH_PART RAZZ_UNROLLED for (size_t i = 0; i < kParts; ++i)

template <class To, class From>
RAZZ_INLINE To bits_as(From from) {
  To to;
  RAZZ_COPY(&to, &from, sizeof to);
  return to;
}

struct Floats {
  Part part[kParts];

  RAZZ_INLINE static Floats all(float each) {
    Floats result;  // NOLINT(*-member-init): set at once
    RAZZ_UNROLLED for (Part& own : result.part) own = each - Part{};
    return result;
  }

  RAZZ_INLINE friend Floats operator+(Floats a, const Floats& b) {
    RAZZ_EACH_PART a.part[i] += b.part[i];
    return a;
  }
  RAZZ_INLINE friend Floats operator-(Floats a, const Floats& b) {
    RAZZ_EACH_PART a.part[i] -= b.part[i];
    return a;
  }
  RAZZ_INLINE friend Floats operator*(Floats a, const Floats& b) {
    RAZZ_EACH_PART a.part[i] *= b.part[i];
    return a;
  }
  RAZZ_INLINE friend Floats operator/(Floats a, const Floats& b) {
    RAZZ_EACH_PART a.part[i] /= b.part[i];
    return a;
  }
  RAZZ_INLINE friend Floats operator*(const Floats& a, float b) { return a * all(b); }
};

/// Neither holds a NaN.
RAZZ_INLINE Floats max(Floats a, const Floats& b) {
#ifdef RAZZ_ONE_LANE
  RAZZ_EACH_PART a.part[i] = a.part[i] > b.part[i] ? a.part[i] : b.part[i];
#elif defined(__AVX512F__)
  a.part[0] = _mm512_maskz_max_ps(0xFFFF, a.part[0], b.part[0]);
#elif defined(__AVX2__)
  RAZZ_EACH_PART a.part[i] = _mm256_max_ps(a.part[i], b.part[i]);
#elif defined(__wasm_simd128__)
  RAZZ_EACH_PART a.part[i] = Part(wasm_f32x4_pmax(v128_t(b.part[i]), v128_t(a.part[i])));
#else
  RAZZ_EACH_PART a.part[i] = vmaxq_f32(a.part[i], b.part[i]);
#endif
  return a;
}
RAZZ_INLINE Floats max(const Floats& a, float least) { return max(a, Floats::all(least)); }

RAZZ_INLINE Floats load(const float* from) {
  Floats result;  // NOLINT(*-member-init): set at once
  RAZZ_EACH_PART RAZZ_COPY(&result.part[i], from + i * kPerPart, sizeof(Part));
  return result;
}
RAZZ_INLINE void store(float* to, const Floats& floats) {
  RAZZ_EACH_PART RAZZ_COPY(to + i * kPerPart, &floats.part[i], sizeof(Part));
}

/// The floats whose bits are `(code << shift) + base`.
RAZZ_INLINE Floats unpack(const uint16_t* codes, int shift, uint32_t base) {
  Floats result;  // NOLINT(*-member-init): set at once
  RAZZ_EACH_PART {
    const uint16_t* from = codes + i * kPerPart;
#ifdef RAZZ_ONE_LANE
    const PartBits wide = *from;
#elif defined(__AVX512F__)
    const auto wide = PartBits(_mm512_maskz_cvtepu16_epi32(0xFFFF, _mm256_loadu_epi16(from)));
#elif defined(__AVX2__)
    const auto wide = PartBits(_mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i*)from)));
#elif defined(__wasm_simd128__)
    const auto wide = PartBits(wasm_u32x4_load16x4(from));
#else
    const auto wide = PartBits(vmovl_u16(vld1_u16(from)));
#endif
    result.part[i] = bits_as<Part>((wide << shift) + base);
  }
  return result;
}

/// The nearest such codes, or the largest. No float is below that of code 0.
RAZZ_INLINE void pack(uint16_t* codes, const Floats& floats, int shift, uint32_t base) {
  PartBits wide[kParts];
  RAZZ_EACH_PART {
    wide[i] = (bits_as<PartBits>(floats.part[i]) - (base - (1U << shift >> 1))) >> shift;
  }
#ifdef RAZZ_ONE_LANE
  RAZZ_EACH_PART codes[i] = static_cast<uint16_t>(wide[i] < 0xFFFF ? wide[i] : 0xFFFF);
#elif defined(__AVX512F__)
  _mm256_storeu_epi16(codes, _mm512_maskz_cvtusepi32_epi16(0xFFFF, __m512i(wide[0])));
#elif defined(__AVX2__)
  const __m256i narrow = _mm256_packus_epi32(__m256i(wide[0]), __m256i(wide[1]));
  _mm256_storeu_si256((__m256i*)codes, _mm256_permute4x64_epi64(narrow, 0xD8));
#elif defined(__wasm_simd128__)
  wasm_v128_store(codes, wasm_u16x8_narrow_i32x4(v128_t(wide[0]), v128_t(wide[1])));
  wasm_v128_store(codes + 8, wasm_u16x8_narrow_i32x4(v128_t(wide[2]), v128_t(wide[3])));
#else
  RAZZ_EACH_PART vst1_u16(codes + i * kPerPart, vqmovn_u32(uint32x4_t(wide[i])));
#endif
}

#ifdef RAZZ_ONE_LANE

RAZZ_INLINE void prefetch(const void* /*place*/) {}

/// Of sixteen rows of sixteen.
RAZZ_INLINE void transpose(const float* from, float* to) {
  for (size_t i = 0; i < 256; ++i) to[i] = from[i % 16 * 16 + i / 16];
}

#else

RAZZ_INLINE void prefetch(const void* place) { __builtin_prefetch(place); }

/// Four floats from every fourth row.
RAZZ_INLINE Part quarters(const float* from) {
#ifdef __AVX512F__
  __m512 all = _mm512_maskz_broadcast_f32x4(0xFFFF, _mm_loadu_ps(from));
  all = _mm512_mask_broadcast_f32x4(all, 0x00F0, _mm_loadu_ps(from + 64));
  all = _mm512_mask_broadcast_f32x4(all, 0x0F00, _mm_loadu_ps(from + 128));
  return _mm512_mask_broadcast_f32x4(all, 0xF000, _mm_loadu_ps(from + 192));
#elif defined(__AVX2__)
  return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(from)), _mm_loadu_ps(from + 64),
                              1);
#elif defined(__wasm_simd128__)
  return Part(wasm_v128_load(from));
#else
  return vld1q_f32(from);
#endif
}

/// Interleaves each four floats of two parts.
RAZZ_INLINE void zip(Part& a, Part& b) {
#ifdef __AVX512F__
  const Part low = _mm512_maskz_unpacklo_ps(0xFFFF, a, b);
  b = _mm512_maskz_unpackhi_ps(0xFFFF, a, b);
#elif defined(__AVX2__)
  const Part low = _mm256_unpacklo_ps(a, b);
  b = _mm256_unpackhi_ps(a, b);
#elif defined(__wasm_simd128__)
  const Part low = __builtin_shufflevector(a, b, 0, 4, 1, 5);
  b = __builtin_shufflevector(a, b, 2, 6, 3, 7);
#else
  const Part low = vzip1q_f32(a, b);
  b = vzip2q_f32(a, b);
#endif
  a = low;
}

/// Of sixteen rows of sixteen.
RAZZ_INLINE void transpose(const float* from, float* to) {
  for (size_t column = 0; column < 16; column += 4) {
    RAZZ_EACH_PART {
      const float* corner = from + i * kPerPart * 16 + column;
      Part four[4]{quarters(corner), quarters(corner + 16), quarters(corner + 32),
                   quarters(corner + 48)};
      zip(four[0], four[2]);
      zip(four[1], four[3]);
      zip(four[0], four[1]);
      zip(four[2], four[3]);
      float* place = to + column * 16 + i * kPerPart;
      RAZZ_COPY(place, &four[0], sizeof(Part));
      RAZZ_COPY(place + 16, &four[1], sizeof(Part));
      RAZZ_COPY(place + 32, &four[2], sizeof(Part));
      RAZZ_COPY(place + 48, &four[3], sizeof(Part));
    }
  }
}

#endif

}  // namespace razz::detail::RAZZ_ISA
// NOLINTEND(*-c-style-cast, *-redundant-casting)
