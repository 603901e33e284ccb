// Each byte lane holds one row. AVX-512 VBMI looks up 64-entry tables in one step, so this kernel
// works on sets of ranks, as the scalar one does, and need not sort as the narrower ones do.
#include <immintrin.h>

#include "eval/kernel.hpp"

namespace razz::detail {
namespace {

using Bytes = __m512i;
using Mask = __mmask64;
constexpr size_t kRows = 64;

// A set of ranks for each row, in the two parts that SetTables describes.
struct Ranks {
  Bytes low;
  Bytes high;
};

Bytes load(const uint8_t* bytes) { return _mm512_loadu_si512(bytes); }
Bytes splat(int byte) { return _mm512_set1_epi8(static_cast<char>(byte)); }
Bytes add(Bytes a, Bytes b) { return _mm512_add_epi8(a, b); }
Bytes size(Ranks set) { return add(_mm512_popcnt_epi8(set.low), _mm512_popcnt_epi8(set.high)); }

// Only the low six bits of an index count.
Bytes look_up(const uint8_t* table, Bytes index) {
  return _mm512_permutexvar_epi8(index, load(table));
}

// Bit by bit.
Bytes any_of(Bytes a, Bytes b, Bytes c) { return _mm512_ternarylogic_epi32(a, b, c, 0xFE); }
Bytes two_of(Bytes a, Bytes b, Bytes c) { return _mm512_ternarylogic_epi32(a, b, c, 0xE8); }
Bytes select(Bytes which, Bytes yes, Bytes no) {
  return _mm512_ternarylogic_epi32(which, yes, no, 0xCA);
}

template <int Width>
struct ByColumn {
  uint8_t from[64] = {};
  constexpr ByColumn() {
    for (int i = 0; i < 64; ++i) from[i] = static_cast<uint8_t>(i % 8 * Width + i / 8);
  }
};

// Each load gives eight rows, a column to a word. Those 8 x 8 words are then transposed.
template <int Width>
RAZZ_INLINE void load_columns(const uint8_t* cards, Bytes* column) {
  static constexpr ByColumn<Width> kByColumn;
  Bytes other[8];
  for (size_t i = 0; i < 8; ++i) other[i] = look_up(cards + 8 * i * Width, load(kByColumn.from));
  for (size_t i = 0; i < 4; ++i) {
    column[i] = _mm512_unpacklo_epi64(other[2 * i], other[2 * i + 1]);
    column[i + 4] = _mm512_unpackhi_epi64(other[2 * i], other[2 * i + 1]);
  }
  const auto unzip = [](const Bytes* from, Bytes* to) {
    for (size_t i = 0; i < 4; ++i) {
      to[i] = _mm512_shuffle_i32x4(from[2 * i], from[2 * i + 1], 0x88);
      to[i + 4] = _mm512_shuffle_i32x4(from[2 * i], from[2 * i + 1], 0xDD);
    }
  };
  unzip(column, other);
  unzip(other, column);
}

template <int Width>
RAZZ_INLINE Mask all_different(const Bytes* column) {
  Mask different = ~Mask{0};
  for (int i = 1; i < Width; ++i) {
    for (int j = 0; j < i; ++j) {
      different = _mm512_mask_cmpneq_epi8_mask(different, column[i], column[j]);
    }
  }
  return different;
}

template <int Width>
RAZZ_INLINE void count_ranks(const uint8_t* bits, const Bytes* column, Bytes& once, Bytes& twice) {
  Bytes bit[7];
  for (int i = 0; i < 7; ++i) bit[i] = i < Width ? look_up(bits, column[i]) : splat(0);
  const Bytes first = any_of(bit[0], bit[1], bit[2]);
  const Bytes second = any_of(bit[3], bit[4], bit[5]);
  once = any_of(first, second, bit[6]);
  twice = any_of(two_of(bit[0], bit[1], bit[2]), two_of(bit[3], bit[4], bit[5]),
                 two_of(first, second, bit[6]));
}

// In rows that are `paired`, the ranks below the lowest of `twice`; elsewhere, all of them.
Ranks below_pair(Mask paired, Ranks twice) {
  const auto below_lowest = [](Bytes set) { return _mm512_andnot_si512(set, add(set, splat(-1))); };
  const Bytes low = _mm512_maskz_mov_epi8(paired, twice.low);
  const Bytes high = _mm512_maskz_mov_epi8(paired, twice.high);
  return {below_lowest(low),
          _mm512_maskz_mov_epi8(_mm512_testn_epi8_mask(low, low), below_lowest(high))};
}

// Takes the pair's rank out of the scale, moving those above it down. The parts' top bits are
// left holding rubbish.
Ranks close_gap(Ranks held, Ranks below) {
  const Bytes moved =
      select(splat(63), _mm512_srli_epi16(held.low, 1), _mm512_slli_epi16(held.high, 6));
  return {select(below.low, held.low, moved),
          select(below.high, held.high, _mm512_srli_epi16(held.high, 1))};
}

// `playing` is five or more ranks, or three kickers. `pair` indexes the pair's term.
RAZZ_INLINE void store_lows(Ranks playing, Mask paired, Bytes pair, uint16_t* out) {
  const SetTables& tables = kSetTables;
  const Bytes count = _mm512_popcnt_epi8(_mm512_and_si512(playing.low, splat(127)));
  const Bytes middle = select(splat(7), count, _mm512_slli_epi16(playing.high, 3));
  const Bytes top = select(splat(7), look_up(tables.middle_count, middle), playing.high);
  const Bytes first_ten =
      add(_mm512_permutex2var_epi8(load(tables.bottom), playing.low, load(tables.bottom + 64)),
          look_up(tables.middle, middle));

  // Kickers add up to one byte, and so do the first ten ranks with the 1 that Lows start from. So
  // whichever a row has, there is only one carry.
  const Bytes top_low = look_up(tables.top_low, top);
  const Bytes pair_low = look_up(tables.pair_low, pair);
  const Bytes small = add(first_ten, _mm512_mask_blend_epi8(paired, pair_low, top_low));
  const Bytes low = add(small, _mm512_mask_blend_epi8(paired, top_low, pair_low));
  Bytes high = add(look_up(tables.top_high, top), look_up(tables.pair_high, pair));
  high = _mm512_mask_add_epi8(high, _mm512_cmplt_epu8_mask(low, small), high, splat(1));

  const Bytes order = _mm512_set_epi64(7, 3, 6, 2, 5, 1, 4, 0);
  const Bytes lows = _mm512_permutexvar_epi64(order, low);
  const Bytes highs = _mm512_permutexvar_epi64(order, high);
  _mm512_storeu_si512(out, _mm512_unpacklo_epi8(lows, highs));
  _mm512_storeu_si512(out + 32, _mm512_unpackhi_epi8(lows, highs));
}

// Returns false if some row is bad.
template <int Width>
RAZZ_INLINE bool rank_block(const uint8_t* cards, uint16_t* out) {
  Bytes column[8];
  load_columns<Width>(cards, column);
  Ranks held{};
  Ranks twice{};
  count_ranks<Width>(kSetTables.low_bit, column, held.low, twice.low);
  count_ranks<Width>(kSetTables.high_bit, column, held.high, twice.high);

  // An id from 52 to 63 shows in `held`, and a higher one in its own top bits.
  Bytes all_bits = held.high;
  for (int i = 0; i < Width; ++i) all_bits = _mm512_or_si512(all_bits, column[i]);
  if (_mm512_mask_testn_epi8_mask(all_different<Width>(column), all_bits, splat(0xC0)) !=
      ~Mask{0}) {
    return false;
  }

  const Bytes ranks = size(held);
  const Mask paired = _mm512_cmplt_epu8_mask(ranks, splat(5));
  const Ranks below = below_pair(paired, twice);
  store_lows(close_gap(held, below), paired, size(below), out);

  // Two pair or worse: one seven-card row in 600.
  for (Mask rare = _mm512_cmplt_epu8_mask(ranks, splat(4)); rare != 0; rare &= rare - 1)
      [[unlikely]] {
    const size_t row = _tzcnt_u64(rare);
    rank_scalar(cards + row * Width, 1, Width, out + row);
  }
  return true;
}

RAZZ_INLINE void fetch(const void* start, size_t lines) {
  for (size_t i = 0; i < lines; ++i)
    _mm_prefetch(static_cast<const char*>(start) + 64 * i, _MM_HINT_T0);
}

template <int Width>
size_t rank(const uint8_t* cards, size_t rows, uint16_t* out) {
  size_t row = 0;
  // Loads reach up to 24 bytes past a block, so the last rows are left to the scalar kernel.
  for (; row + kRows + 5 <= rows; row += kRows) {
    if (const size_t ahead = row + kRowsAhead; ahead + kRows <= rows) {
      fetch(cards + ahead * Width, Width);
      fetch(out + ahead, 2);
    }
    if (!rank_block<Width>(cards + row * Width, out + row)) break;
  }
  return row + rank_scalar(cards + row * Width, rows - row, Width, out + row);
}

}  // namespace

size_t rank_avx512(const uint8_t* cards, size_t rows, int width, uint16_t* out) {
  if (width == 5) return rank<5>(cards, rows, out);
  if (width == 6) return rank<6>(cards, rows, out);
  return rank<7>(cards, rows, out);
}

}  // namespace razz::detail
