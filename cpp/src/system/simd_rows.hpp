#pragma once

#include "system/byte_row.hpp"
#include "system/simd.hpp"

namespace razz::detail::RAZZ_ISA {

/// The tables that share a vector.
struct LaneGroup {
  size_t first;

  RAZZ_INLINE Bytes operator[](const ByteRow& row) const { return load(row.at + first); }
  RAZZ_INLINE void set(ByteRow& row, Bytes bytes) const { store(row.at + first, bytes); }
  RAZZ_INLINE void set(ByteRow& row, Mask where, Bytes bytes) const {
    set(row, pick(where, bytes, (*this)[row]));
  }

  /// Each table's byte from the row of its own `seat`, which is a set of one; 0 if that is empty.
  [[nodiscard]] RAZZ_INLINE Bytes of(Bytes seat, const ByteRow* rows, int players) const {
    Bytes found = only(seat == 1, (*this)[rows[0]]);
    for (int other = 1; other < players; ++other) {
      found = found | only(seat == bit(other), (*this)[rows[other]]);
    }
    return found;
  }
};

}  // namespace razz::detail::RAZZ_ISA
