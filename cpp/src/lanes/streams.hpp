#pragma once

// Each table's two random streams.
#include "lanes/lane_group.hpp"
#include "system/simd_random.hpp"

namespace razz::detail::RAZZ_ISA {

/// A stream for each table of a LaneGroup, in the order of `word_of`.
class Streams {
 public:
  // NOLINTNEXTLINE(*-member-init): its loop sets what is used
  RAZZ_INLINE Streams(const uint64_t* starts, LaneGroup group) {
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) counters_[i] = load_as<U64>(starts + group.first + i * kWords);
  }

  RAZZ_INLINE void skip(Bytes words) {
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) counters_[i] += small_times(widen<U64>(words, i), kStep);
  }

  /// The top 24 bits of the `nth` word from here. Quarter q has the tables that are byte q of 32
  /// bits. Each step is taken for all before the next, as a multiplication is slow to finish.
  RAZZ_INLINE void top_bits(uint64_t nth, U32 (&quarters)[4]) const {
    U64 words[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) words[i] = stir_once(counters_[i] + nth * kStep);
#pragma GCC unroll 8
    for (U64& word : words) word = stir_again(word);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; ++i) quarters[i] = high_halves(words[i], words[i + 4]) >> 8;
  }

 private:
  U64 counters_[8];
};

/// As `Stream::of_hand`, for the cards and the choices.
inline void seed(Tables& tables, uint64_t run, uint64_t first) {
  constexpr uint64_t kDeal = 16 * kStep;
  const U64 starts = spaced(8 * kDeal) + (run + first * kDeal + kStep);
  for (size_t group = 0; group < tables.count; group += kWidth) {
    for (size_t i = 0; i < 8; ++i) {
      const U64 counters = starts + (group + i) * kDeal;
      store_as(tables.deck + group + i * kWords, mix(counters));
      store_as(tables.rng + group + i * kWords, mix(counters + kStep));
    }
  }
}

/// The tables whose actor's number is below each of two percentages.
struct Thresholds {
  Mask lower;
  Mask higher;
};

/// `word` is each actor's next. Only the tables that are `asking` get an answer.
template <uint64_t kLower, uint64_t kHigher>
RAZZ_INLINE Thresholds roll(const Tables& tables, LaneGroup group, Bytes word, Mask asking) {
  // The least roll that fails `chance(view, percent)`.
  constexpr auto kLeast = [](uint64_t percent) {
    return static_cast<uint32_t>(((percent << 24) + 99) / 100);
  };
  // Late in a round few tables are left, and one at a time is quicker.
  if (count(asking) <= 6) {
    uint8_t words[kWidth];
    store(words, word);
    uint64_t lower = 0;
    uint64_t higher = 0;
    for (uint64_t left = bits_of(asking); left != 0; left &= left - 1) {
      const size_t lane = __builtin_ctzll(left);
      const uint64_t start = tables.rng[group.first + lanes::word_of(lane, kWidth)];
      const uint64_t roll = stir(start + (words[lane] + uint64_t{1}) * kStep) >> 40;
      lower |= left & (0 - left) & (0 - uint64_t{roll < kLeast(kLower)});
      higher |= left & (0 - left) & (0 - uint64_t{roll < kLeast(kHigher)});
    }
    return {mask_of(lower), mask_of(higher)};
  }
  Streams rng(tables.rng, group);
  rng.skip(word + 1);
  U32 rolls[4];
  rng.top_bits(0, rolls);
  U32 below{};
#pragma GCC unroll 4
  for (const U32 roll : rolls) {
    // The top byte of each difference is all ones if the roll is below.
    below = below >> 8 | ((roll - kLeast(kLower)) & 0x0100'0000) |
            ((roll - kLeast(kHigher)) & 0x0200'0000);
  }
  return {asking & has(Bytes::of(below), 1), asking & has(Bytes::of(below), 2)};
}

}  // namespace razz::detail::RAZZ_ISA
