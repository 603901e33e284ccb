#pragma once

// Picking some tables out from among the others.
#include "lanes/lane_group.hpp"

namespace razz::detail::RAZZ_ISA {

using Sixteen = uint8_t __attribute__((vector_size(16)));

/// By a set of eight lanes: their numbers, a byte each from the lowest.
struct LaneLists {
  uint64_t of[256]{};

  constexpr LaneLists() {
    for (int set = 1; set < 256; ++set) {
      of[set] = of[set & (set - 1)] << 8 | static_cast<uint64_t>(__builtin_ctz(set));
    }
  }
};
inline constexpr LaneLists kLaneLists;

RAZZ_INLINE uint64_t matches(const Row& row, size_t first, size_t count, uint8_t value) {
  const uint64_t bits = bits_of(LaneGroup{first}[row] == value);
  return count - first < kWidth ? bits & ((uint64_t{1} << (count - first)) - 1) : bits;
}

inline size_t find(const Row& row, size_t count, uint8_t value, uint16_t* found) {
  using Eight = uint8_t __attribute__((vector_size(8)));
  using Numbers = uint16_t __attribute__((vector_size(16)));
  size_t size = 0;
  for (size_t first = 0; first < count; first += kWidth) {
    uint64_t bits = matches(row, first, count, value);
    if (bits == 0) continue;
    Numbers base = Numbers{} + static_cast<uint16_t>(first);
#pragma GCC unroll 8
    for (size_t lane = 0; lane < kWidth; lane += 8, bits >>= 8, base += 8) {
      const auto list = load_as<Eight>(&kLaneLists.of[bits & 0xFF]);
#ifdef RAZZ_X86
      const auto wide = Numbers(_mm_cvtepu8_epi16(_mm_loadu_si64(&list)));
#else
      const auto wide = __builtin_convertvector(list, Numbers);
#endif
      store_as(found + size, wide + base);
      size += __builtin_popcountll(bits & 0xFF);
    }
  }
  return size;
}

inline void pack(const Row& row, size_t count, uint8_t value, const lanes::RowCopy* moves,
                 size_t rows) {
  // One shuffle serves the same sixteen tables of every row.
  struct Piece {
    uint8_t shuffle[24];
    uint32_t from;
    uint32_t to;
  };
  Piece pieces[lanes::kTables / 16 + 1];
  size_t used = 0;
  uint32_t size = 0;
  for (size_t first = 0; first < count; first += kWidth) {
    uint64_t bits = matches(row, first, count, value);
    for (size_t lane = 0; lane < kWidth; lane += 16, bits >>= 16) {
      Piece& piece = pieces[used];
      store_as(piece.shuffle + 8, uint64_t{0});
      store_as(piece.shuffle, kLaneLists.of[bits & 0xFF]);
      store_as(piece.shuffle + __builtin_popcountll(bits & 0xFF),
               kLaneLists.of[bits >> 8 & 0xFF] + 0x0808'0808'0808'0808);
      piece.from = static_cast<uint32_t>(first + lane);
      piece.to = size;
      size += __builtin_popcountll(bits & 0xFFFF);
      used += (bits & 0xFFFF) != 0 ? 1 : 0;
    }
  }
  for (const lanes::RowCopy* move = moves; move != moves + rows; ++move) {
    const uint8_t* const from = move->from->at;
    uint8_t* const to = move->to;
#pragma GCC unroll 4
    for (size_t i = 0; i < used; ++i) {
      const auto bytes = load_as<Sixteen>(from + pieces[i].from);
      const auto shuffle = load_as<Sixteen>(pieces[i].shuffle);
#ifdef RAZZ_X86
      store_as(to + pieces[i].to, _mm_shuffle_epi8(__m128i(bytes), __m128i(shuffle)));
#else
      store_as(to + pieces[i].to, RAZZ_ISA::shuffle(Bytes::of(bytes), Bytes::of(shuffle)).raw);
#endif
    }
  }
}

#ifdef RAZZ_MASK_REGISTERS
[[gnu::target("avx512vbmi2")]] inline void pack_wide(const Row& row, size_t count, uint8_t value,
                                                     const lanes::RowCopy* moves, size_t rows) {
  struct Piece {
    uint64_t lanes;
    uint32_t from;
    uint32_t to;
  };
  Piece pieces[lanes::kTables / kWidth + 1];
  size_t used = 0;
  uint32_t size = 0;
  for (size_t first = 0; first < count; first += kWidth) {
    const uint64_t bits = matches(row, first, count, value);
    pieces[used] = {bits, static_cast<uint32_t>(first), size};
    size += __builtin_popcountll(bits);
    used += bits != 0 ? 1 : 0;
  }
  for (const lanes::RowCopy* move = moves; move != moves + rows; ++move) {
    const uint8_t* const from = move->from->at;
    uint8_t* const to = move->to;
    for (const Piece* piece = pieces; piece != pieces + used; ++piece) {
      const auto bytes = load_as<Register>(from + piece->from);
      store_as(to + piece->to, _mm512_mask_compress_epi8(bytes, piece->lanes, bytes));
    }
  }
}
#else
inline constexpr auto pack_wide = pack;
#endif

}  // namespace razz::detail::RAZZ_ISA
