#include <wasm_simd128.h>

#include "eval/kernel_lanes.hpp"

namespace razz::detail {
namespace {

struct Simd128 {
  using Bytes = v128_t;
  using Mask = v128_t;
  static constexpr size_t kRows = 16;

  static void fetch(const void* /*line*/) {}

  template <int Width>
  static Bytes load_pairs(const uint8_t* cards, size_t pair) {
    return wasm_v128_load(cards + 2 * pair * Width);
  }

  static uint64_t bits(Mask mask) { return wasm_i8x16_bitmask(mask); }
  static bool any(Mask mask) { return wasm_v128_any_true(mask); }
  static size_t first_row(uint64_t lanes) { return __builtin_ctzll(lanes); }

  template <int CellBytes>
  static void zip(Bytes a, Bytes b, Bytes& first, Bytes& second) {
    if constexpr (CellBytes == 1) {
      first = wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      second =
          wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    } else if constexpr (CellBytes == 2) {
      first = wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
      second = wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
    } else if constexpr (CellBytes == 4) {
      first = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
      second = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
    } else {
      first = wasm_i64x2_shuffle(a, b, 0, 2);
      second = wasm_i64x2_shuffle(a, b, 1, 3);
    }
  }

  static void store_sum(uint16_t* out, Bytes a, Bytes b_low, Bytes b_high, Bytes c_low,
                        Bytes c_high) {
    Bytes wide[3][2];
    zip<1>(a, splat(0), wide[0][0], wide[0][1]);
    zip<1>(b_low, b_high, wide[1][0], wide[1][1]);
    zip<1>(c_low, c_high, wide[2][0], wide[2][1]);
    for (size_t half = 0; half < 2; ++half) {
      wasm_v128_store(out + 8 * half,
                      wasm_i16x8_add(wide[0][half], wasm_i16x8_add(wide[1][half], wide[2][half])));
    }
  }

  static Bytes splat(uint8_t byte) { return wasm_u8x16_splat(byte); }
  static Bytes table(const uint8_t* bytes) { return wasm_v128_load(bytes); }
  static Bytes look_up(Bytes entries, Bytes index) { return wasm_i8x16_swizzle(entries, index); }
  static Bytes bits_2_to_5(Bytes a) { return wasm_v128_and(wasm_u16x8_shr(a, 2), splat(15)); }
  static Bytes add(Bytes a, Bytes b) { return wasm_i8x16_add(a, b); }
  static Bytes min(Bytes a, Bytes b) { return wasm_u8x16_min(a, b); }
  static Bytes max(Bytes a, Bytes b) { return wasm_u8x16_max(a, b); }
  static Bytes signed_min(Bytes a, Bytes b) { return wasm_i8x16_min(a, b); }
  static Bytes signed_max(Bytes a, Bytes b) { return wasm_i8x16_max(a, b); }
  static Bytes select(Mask mask, Bytes yes, Bytes no) { return wasm_v128_bitselect(yes, no, mask); }
  static Bytes fill(Mask mask, Bytes a) { return wasm_v128_or(mask, a); }
  static Mask equal(Bytes a, Bytes b) { return wasm_i8x16_eq(a, b); }
  static Mask either(Mask a, Mask b) { return wasm_v128_or(a, b); }
  static Mask or_not(Mask a, Mask b) { return wasm_v128_or(a, wasm_v128_not(b)); }
};

}  // namespace

size_t rank_simd128(const uint8_t* cards, size_t rows, int width, uint16_t* out) {
  return rank_in_lanes<Simd128>(cards, rows, width, out);
}

}  // namespace razz::detail
