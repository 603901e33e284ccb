#pragma once

// The algorithm for AVX2 and NEON. Each byte lane holds one row, and each vector one
// column. Sorting the columns puts repeated cards and pairs side by side; dropping the pairs leaves
// the lowest distinct ranks, whose table entries add up to the Low.
//
// `Isa` has internal linkage, and so has all that is built from it here. It supplies:
//   Bytes, Mask, kRows           a vector of kRows bytes, and a flag for each
//   load_pairs<Width>, zip<N>    the two steps that turn rows into columns
//   store_sum                    adds three 16-bit terms a row, and undoes the load's row order
//   and lane-wise operations, named for what they do.

#include "eval/kernel.hpp"

namespace razz::detail {

template <class Isa, int Width>
class LaneRanker {
 public:
  static size_t rank(const uint8_t* cards, size_t rows, uint16_t* out) {
    size_t row = 0;
    // Loads reach up to 24 bytes past a block, so the last rows are left to the scalar kernel.
    for (; row + Isa::kRows + 5 <= rows; row += Isa::kRows) {
      if (row + kRowsAhead + Isa::kRows <= rows) {
        for (size_t at = 0; at < Isa::kRows * Width; at += 64)
          Isa::fetch(cards + (row + kRowsAhead) * Width + at);
        Isa::fetch(out + row + kRowsAhead);
      }
      if (!rank_block(cards + row * Width, out + row)) break;
    }
    return row + rank_scalar(cards + row * Width, rows - row, Width, out + row);
  }

 private:
  // NOLINTBEGIN(readability-redundant-typename): Clang needs it before version 16
  using Bytes = typename Isa::Bytes;
  using Mask = typename Isa::Mask;
  // NOLINTEND(readability-redundant-typename)

  // Above every rank, and a table look-up of it gives 0.
  static constexpr uint8_t kNone = 0xFF;

  // Returns false if some row is bad.
  RAZZ_INLINE static bool rank_block(const uint8_t* cards, uint16_t* out) {
    Bytes column[8];
    load_columns(cards, column);
    if (!sort_cards(column)) return false;
    for (int i = 0; i < Width; ++i) column[i] = rank_of(column[i]);
    const Bytes pair = drop_pairs(column);
    store_lows(column, pair, out);

    // Two pair or worse: one seven-card row in 600.
    const Mask rare = Isa::equal(column[3], Isa::splat(kNone));
    if (Isa::any(rare)) [[unlikely]] {
      for (uint64_t lanes = Isa::bits(rare); lanes != 0; lanes &= lanes - 1) {
        const size_t row = Isa::first_row(lanes);
        rank_scalar(cards + row * Width, 1, Width, out + row);
      }
    }
    return true;
  }

  // An 8 x 8 transposition of 16-bit cells, each holding one column of two rows.
  RAZZ_INLINE static void load_columns(const uint8_t* cards, Bytes* column) {
    alignas(16) static constexpr uint8_t kTwoRows[16] = {0, Width,     1, Width + 1, 2, Width + 2,
                                                         3, Width + 3, 4, Width + 4, 5, Width + 5,
                                                         6, Width + 6, 7, Width + 7};
    Bytes other[8];
    for (int i = 0; i < 8; ++i) {
      other[i] = Isa::look_up(Isa::template load_pairs<Width>(cards, i), Isa::table(kTwoRows));
    }
    for (int i = 0; i < 8; i += 2) {
      Isa::template zip<2>(other[i], other[i + 1], column[i], column[i + 1]);
    }
    for (int i = 0; i < 8; i += 4) {
      Isa::template zip<4>(column[i], column[i + 2], other[i], other[i + 1]);
      Isa::template zip<4>(column[i + 1], column[i + 3], other[i + 2], other[i + 3]);
    }
    for (int i = 0; i < 8; i += 2) {
      Isa::template zip<8>(other[i / 2], other[i / 2 + 4], column[i], column[i + 1]);
    }
  }

  // Adding 80 makes the aces, and only them, negative: a signed sort is then in Razz order.
  RAZZ_INLINE static bool sort_cards(Bytes* column) {
    Bytes highest = Isa::splat(51);
    for (int i = 0; i < Width; ++i) {
      highest = Isa::max(highest, column[i]);
      column[i] = Isa::add(column[i], Isa::splat(80));
    }
    sort<Width, true>(column);
    Mask repeated = Isa::equal(column[0], column[1]);
    for (int i = 2; i < Width; ++i) {
      repeated = Isa::either(repeated, Isa::equal(column[i - 1], column[i]));
    }
    return !Isa::any(Isa::or_not(repeated, Isa::equal(highest, Isa::splat(51))));
  }

  // Bits 2 to 5 of a sorted card are 0 for an ace, and 4 to 15 for deuce to king.
  RAZZ_INLINE static Bytes rank_of(Bytes card) {
    alignas(16) static constexpr uint8_t kRank[16] = {0, 0, 0, 0, 1, 2,  3,  4,
                                                      5, 6, 7, 8, 9, 10, 11, 12};
    return Isa::look_up(Isa::table(kRank), Isa::bits_2_to_5(card));
  }

  // Leaves the distinct ranks in order, then kNone. Returns the lowest rank held twice.
  RAZZ_INLINE static Bytes drop_pairs(Bytes* rank) {
    Bytes pair = Isa::splat(kNone);
    for (int i = Width - 1; i > 0; --i) {
      const Mask paired = Isa::equal(rank[i - 1], rank[i]);
      pair = Isa::select(paired, rank[i], pair);
      rank[i] = Isa::fill(paired, rank[i]);
    }
    sort<Width - 1, false>(rank + 1);
    return pair;
  }

  // A row with four distinct ranks plays its lowest pair and the other three.
  RAZZ_INLINE static void store_lows(const Bytes* rank, Bytes lowest_pair, uint16_t* out) {
    const LaneTables& tables = kLaneTables;
    const Bytes none = Isa::splat(kNone);
    const Mask paired = Isa::equal(rank[4], none);
    const Bytes pair = Isa::select(paired, lowest_pair, none);

    // Kickers are numbered among the twelve ranks other than the pair's. Their sum fits a byte.
    Bytes three = Isa::splat(0);
    for (int i = 0; i < 3; ++i) {
      const Mask above_pair = Isa::equal(Isa::min(pair, rank[i]), pair);
      const Bytes kicker = Isa::select(above_pair, Isa::add(rank[i + 1], none), rank[i]);
      three = Isa::add(three, term(tables.nth_lowest[i].low, kicker));
    }
    // A row has either a pair or a fifth rank, so adding those two terms' halves never carries.
    const Bytes fourth = Isa::fill(paired, rank[3]);
    Isa::store_sum(
        out, three, term(tables.nth_lowest[3].low, fourth), term(tables.nth_lowest[3].high, fourth),
        Isa::add(term(tables.nth_lowest[4].low, rank[4]), term(tables.pair.low, pair)),
        Isa::add(term(tables.nth_lowest[4].high, rank[4]), term(tables.pair.high, pair)));
  }

  RAZZ_INLINE static Bytes term(const uint8_t* table, Bytes rank) {
    return Isa::look_up(Isa::table(table), rank);
  }

  // The smallest network for seven values. Leaving out what touches the last ones sorts fewer.
  template <int Count, bool Signed>
  RAZZ_INLINE static void sort(Bytes* value) {
    exchange<Count, Signed, 06, 023, 045, 02, 014, 036, 01, 025, 034, 012, 046, 023, 045, 012, 034,
             056>(value);
  }

  // Each step is two octal digits: the places to put in order.
  template <int Count, bool Signed, int Step, int... Later>
  RAZZ_INLINE static void exchange(Bytes* value) {
    if constexpr (Step % 8 < Count) {
      const Bytes a = value[Step / 8];
      const Bytes b = value[Step % 8];
      value[Step / 8] = Signed ? Isa::signed_min(a, b) : Isa::min(a, b);
      value[Step % 8] = Signed ? Isa::signed_max(a, b) : Isa::max(a, b);
    }
    if constexpr (sizeof...(Later) > 0) exchange<Count, Signed, Later...>(value);
  }
};

template <class Isa>
size_t rank_in_lanes(const uint8_t* cards, size_t rows, int width, uint16_t* out) {
  if (width == 5) return LaneRanker<Isa, 5>::rank(cards, rows, out);
  if (width == 6) return LaneRanker<Isa, 6>::rank(cards, rows, out);
  return LaneRanker<Isa, 7>::rank(cards, rows, out);
}

}  // namespace razz::detail
