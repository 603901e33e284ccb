#pragma once

#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

namespace razz::detail {

inline constexpr size_t kRowLength = 1024;
/// Of any instruction set's vectors, in bytes.
inline constexpr size_t kWidest = 64;

/// A byte for each of many tables. The padding keeps a table's bytes out of each other's cache
/// sets.
struct alignas(kWidest) ByteRow {
  uint8_t at[kRowLength + kWidest];
};

}  // namespace razz::detail
