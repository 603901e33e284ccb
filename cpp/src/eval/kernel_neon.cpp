#include <arm_neon.h>

#include "eval/kernel_lanes.hpp"

namespace razz::detail {
namespace {

struct Neon {
  using Bytes = uint8x16_t;
  using Mask = uint8x16_t;
  static constexpr size_t kRows = 16;

  static void fetch(const void* /*line*/) {}

  template <int Width>
  static Bytes load_pairs(const uint8_t* cards, size_t pair) {
    return vld1q_u8(cards + 2 * pair * Width);
  }

  // NEON cannot gather one bit a lane, but narrowing gathers four.
  static uint64_t nibbles(Mask mask) {
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(mask), 4)), 0);
  }
  static uint64_t bits(Mask mask) { return nibbles(mask) & 0x1111'1111'1111'1111; }
  static bool any(Mask mask) { return nibbles(mask) != 0; }

  static size_t first_row(uint64_t lanes) {
    const uint64_t below = (lanes & (0 - lanes)) - 1;
    return vaddv_u8(vcnt_u8(vcreate_u8(below))) / 4U;
  }

  template <int CellBytes>
  static void zip(Bytes a, Bytes b, Bytes& first, Bytes& second) {
    if constexpr (CellBytes == 2) {
      first = vreinterpretq_u8_u16(vzip1q_u16(vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b)));
      second = vreinterpretq_u8_u16(vzip2q_u16(vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b)));
    } else if constexpr (CellBytes == 4) {
      first = vreinterpretq_u8_u32(vzip1q_u32(vreinterpretq_u32_u8(a), vreinterpretq_u32_u8(b)));
      second = vreinterpretq_u8_u32(vzip2q_u32(vreinterpretq_u32_u8(a), vreinterpretq_u32_u8(b)));
    } else {
      first = vcombine_u8(vget_low_u8(a), vget_low_u8(b));
      second = vcombine_u8(vget_high_u8(a), vget_high_u8(b));
    }
  }

  static void store_sum(uint16_t* out, Bytes a, Bytes b_low, Bytes b_high, Bytes c_low,
                        Bytes c_high) {
    const auto sum = [](Bytes x, Bytes y) {
      return vaddq_u16(vreinterpretq_u16_u8(x), vreinterpretq_u16_u8(y));
    };
    vst1q_u16(out,
              vaddw_u8(sum(vzip1q_u8(b_low, b_high), vzip1q_u8(c_low, c_high)), vget_low_u8(a)));
    vst1q_u16(out + 8, vaddw_high_u8(sum(vzip2q_u8(b_low, b_high), vzip2q_u8(c_low, c_high)), a));
  }

  static Bytes signed_min(Bytes a, Bytes b) {
    return vreinterpretq_u8_s8(vminq_s8(vreinterpretq_s8_u8(a), vreinterpretq_s8_u8(b)));
  }
  static Bytes signed_max(Bytes a, Bytes b) {
    return vreinterpretq_u8_s8(vmaxq_s8(vreinterpretq_s8_u8(a), vreinterpretq_s8_u8(b)));
  }

  static Bytes splat(uint8_t byte) { return vdupq_n_u8(byte); }
  static Bytes table(const uint8_t* bytes) { return vld1q_u8(bytes); }
  static Bytes look_up(Bytes entries, Bytes index) { return vqtbl1q_u8(entries, index); }
  static Bytes bits_2_to_5(Bytes a) { return vandq_u8(vshrq_n_u8(a, 2), splat(15)); }
  static Bytes add(Bytes a, Bytes b) { return vaddq_u8(a, b); }
  static Bytes min(Bytes a, Bytes b) { return vminq_u8(a, b); }
  static Bytes max(Bytes a, Bytes b) { return vmaxq_u8(a, b); }
  static Bytes select(Mask mask, Bytes yes, Bytes no) { return vbslq_u8(mask, yes, no); }
  static Bytes fill(Mask mask, Bytes a) { return vorrq_u8(mask, a); }
  static Mask equal(Bytes a, Bytes b) { return vceqq_u8(a, b); }
  static Mask either(Mask a, Mask b) { return vorrq_u8(a, b); }
  static Mask or_not(Mask a, Mask b) { return vornq_u8(a, b); }
};

}  // namespace

size_t rank_neon(const uint8_t* cards, size_t rows, int width, uint16_t* out) {
  return rank_in_lanes<Neon>(cards, rows, width, out);
}

}  // namespace razz::detail
