#include <immintrin.h>

#include "eval/kernel_lanes.hpp"

namespace razz::detail {
namespace {

struct Avx2 {
  using Bytes = __m256i;
  using Mask = __m256i;
  static constexpr size_t kRows = 32;

  static void fetch(const void* line) { _mm_prefetch(static_cast<const char*>(line), _MM_HINT_T0); }

  static __m128i load(const uint8_t* bytes) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
  }

  // The low half takes rows 0-7 and 16-23, so that widening to 16 bits restores the order.
  template <int Width>
  static Bytes load_pairs(const uint8_t* cards, size_t pair) {
    const uint8_t* row = cards + (2 * pair + pair / 4 * 8) * Width;
    return _mm256_set_m128i(load(row + size_t{8} * Width), load(row));
  }

  static size_t first_row(uint64_t lanes) {
    const size_t lane = _tzcnt_u64(lanes);
    return (lane & 7) | (lane & 8) << 1 | (lane & 16) >> 1;
  }

  template <int CellBytes>
  static void zip(Bytes a, Bytes b, Bytes& first, Bytes& second) {
    if constexpr (CellBytes == 2) {
      first = _mm256_unpacklo_epi16(a, b);
      second = _mm256_unpackhi_epi16(a, b);
    } else if constexpr (CellBytes == 4) {
      first = _mm256_unpacklo_epi32(a, b);
      second = _mm256_unpackhi_epi32(a, b);
    } else {
      first = _mm256_unpacklo_epi64(a, b);
      second = _mm256_unpackhi_epi64(a, b);
    }
  }

  static void store_sum(uint16_t* out, Bytes a, Bytes b_low, Bytes b_high, Bytes c_low,
                        Bytes c_high) {
    const auto store = [](uint16_t* to, Bytes x, Bytes y, Bytes z) {
      _mm256_storeu_si256(reinterpret_cast<Bytes*>(to),
                          _mm256_add_epi16(x, _mm256_add_epi16(y, z)));
    };
    store(out, _mm256_unpacklo_epi8(a, splat(0)), _mm256_unpacklo_epi8(b_low, b_high),
          _mm256_unpacklo_epi8(c_low, c_high));
    store(out + 16, _mm256_unpackhi_epi8(a, splat(0)), _mm256_unpackhi_epi8(b_low, b_high),
          _mm256_unpackhi_epi8(c_low, c_high));
  }

  static Bytes splat(uint8_t byte) { return _mm256_set1_epi8(static_cast<char>(byte)); }
  static Bytes table(const uint8_t* bytes) { return _mm256_broadcastsi128_si256(load(bytes)); }
  static Bytes look_up(Bytes entries, Bytes index) { return _mm256_shuffle_epi8(entries, index); }
  static Bytes bits_2_to_5(Bytes a) { return _mm256_and_si256(_mm256_srli_epi16(a, 2), splat(15)); }
  static Bytes add(Bytes a, Bytes b) { return _mm256_add_epi8(a, b); }
  static Bytes min(Bytes a, Bytes b) { return _mm256_min_epu8(a, b); }
  static Bytes max(Bytes a, Bytes b) { return _mm256_max_epu8(a, b); }
  static Bytes signed_min(Bytes a, Bytes b) { return _mm256_min_epi8(a, b); }
  static Bytes signed_max(Bytes a, Bytes b) { return _mm256_max_epi8(a, b); }
  static Bytes select(Mask mask, Bytes yes, Bytes no) { return _mm256_blendv_epi8(no, yes, mask); }
  static Bytes fill(Mask mask, Bytes a) { return _mm256_or_si256(mask, a); }
  static Mask equal(Bytes a, Bytes b) { return _mm256_cmpeq_epi8(a, b); }
  static Mask either(Mask a, Mask b) { return _mm256_or_si256(a, b); }
  static Mask or_not(Mask a, Mask b) { return either(a, _mm256_xor_si256(b, splat(0xFF))); }
  static uint64_t bits(Mask mask) { return static_cast<uint32_t>(_mm256_movemask_epi8(mask)); }
  static bool any(Mask mask) { return bits(mask) != 0; }
};

}  // namespace

size_t rank_avx2(const uint8_t* cards, size_t rows, int width, uint16_t* out) {
  return rank_in_lanes<Avx2>(cards, rows, width, out);
}

}  // namespace razz::detail
