#pragma once

// Each table's two random streams.
#include "sim/lanes/block.hpp"
#include "system/simd_random.hpp"

namespace razz::detail::RAZZ_ISA {

/// A stream for each table of a block, in the order of `word_of`.
class Streams {
 public:
  RAZZ_INLINE Streams(const uint64_t* starts, Block block) {
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) counters_[i] = load_as<U64>(starts + block.first + i * kWords);
  }

  RAZZ_INLINE void skip(Bytes words) {
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) counters_[i] += small_times(U64(words.raw) >> 8 * i & 0xFF, kStep);
  }

  /// The top 24 bits of word `index`, for the tables that are byte `quarter` of 32 bits.
  [[nodiscard]] RAZZ_INLINE U32 top_bits(uint64_t index, size_t quarter) const {
    const uint64_t offset = (index + 1) * kStep;
    const U64 even = stir(counters_[quarter] + offset);
    const U64 odd = stir(counters_[quarter + 4] + offset);
    return U32(even >> 32 | (odd & 0xFFFF'FFFF'0000'0000)) >> 8;
  }

 private:
  U64 counters_[8];
};

/// As `Stream::of_hand`, for the cards and the choices.
inline void shuffle(Tables& tables, uint64_t run, uint64_t first) {
  constexpr uint64_t kDeal = 16 * kStep;
  const U64 starts = spaced(8 * kDeal) + (run + first * kDeal + kStep);
  for (size_t block = 0; block < tables.count; block += kWidth) {
    for (size_t i = 0; i < 8; ++i) {
      const U64 counters = starts + (block + i) * kDeal;
      store_as(tables.deck + block + i * kWords, mix(counters));
      store_as(tables.dice + block + i * kWords, mix(counters + kStep));
    }
  }
}

/// How many of the two percentages each actor's number reaches: 0, 1 or 2.
template <uint32_t kLower, uint32_t kHigher>
RAZZ_INLINE Bytes roll_against(const Tables& tables, Block block, Bytes word) {
  // Adding this to a roll carries into bit 24 unless `chance(view, percent)`.
  constexpr auto kRest = [](uint32_t percent) { return (100 - percent) * (1U << 24) / 100; };
  Streams dice(tables.dice, block);
  dice.skip(word);
  U32 reached{};
#pragma GCC unroll 4
  for (size_t quarter = 0; quarter < 4; ++quarter) {
    const U32 roll = dice.top_bits(0, quarter);
    const U32 carries = ((roll + kRest(kLower)) & 0xFF00'0000) + ((roll + kRest(kHigher)));
    reached = reached >> 8 | (carries & 0xFF00'0000);
  }
  return Bytes::of(reached);
}

}  // namespace razz::detail::RAZZ_ISA
