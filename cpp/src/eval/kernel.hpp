#pragma once

// Files built for one instruction set include this, so it takes nothing from the C++ library: the
// linker could keep their copy of a shared inline function and run it on a CPU that cannot.
#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

#include "system/inline.hpp"

namespace razz::detail {

/// Ranks rows of `width` cards. Returns the first bad row, or `rows` if all are good.
using Kernel = size_t(const uint8_t* cards, size_t rows, int width, uint16_t* out);

/// How far ahead to fetch. An x86 processor's own prefetching stops at each page, and falls behind.
inline constexpr size_t kRowsAhead = 1280;

Kernel rank_scalar;
Kernel rank_avx2;
Kernel rank_avx512;
Kernel rank_neon;
Kernel rank_simd128;

/// A 16-bit table by rank, in two halves that each fit a byte shuffle.
struct LaneTable {
  alignas(16) uint8_t low[16];
  alignas(16) uint8_t high[16];
};

/// The terms that add up to a Low, for the kernels that sort.
struct LaneTables {
  LaneTable nth_lowest[5];  // for the nth lowest rank of an unpaired hand, or the nth kicker
  LaneTable pair;           // for the rank of the only pair
};

/// The same terms, for the kernel that works on sets of ranks. A set is two bytes: the low part has
/// ace to seven, and the high part eight to king.
struct alignas(64) SetTables {
  uint8_t low_bit[64];   // by card
  uint8_t high_bit[64];  // likewise, with bit 6 for an id that is no card
  uint8_t bottom[128];   // by low part
  // By 8 * a set of three ranks + how many lower ones are held: eight to ten, then jack to king.
  uint8_t middle[64];
  uint8_t middle_count[64];
  uint8_t top_low[64];
  uint8_t top_high[64];
  // By the number of bits below the pair's.
  uint8_t pair_low[64];
  uint8_t pair_high[64];
};

extern const LaneTables kLaneTables;
extern const SetTables kSetTables;

}  // namespace razz::detail
