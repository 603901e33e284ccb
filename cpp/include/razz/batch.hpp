#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "razz/card.hpp"
#include "razz/eval.hpp"

namespace razz {

/// Ranks `out.size()` rows of `width` cards (5 to 7), which lie end to end in `cards`.
/// `threads` of 0 means every CPU that the process may use. The Error for a bad row names the
/// first one, and `out` then holds nothing of use.
void evaluate_batch(std::span<const Card> cards, int width, std::span<Low> out, int threads = 0);

/// "avx512", "avx2", "neon", "simd128" or "scalar": as RAZZ_BACKEND says, or else the fastest.
std::string_view backend();

namespace detail {

/// A table of card ids in any integer type and layout. Strides are in bytes.
struct IdTable {
  const void* data;
  std::size_t rows;
  int width;
  std::ptrdiff_t row_stride;
  std::ptrdiff_t column_stride;
  int id_bytes;
  bool is_signed;
};

void evaluate_table(const IdTable& table, Low* out, int threads, std::string_view backend_name);

}  // namespace detail
}  // namespace razz
