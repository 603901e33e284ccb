#pragma once

#include <cstddef>
#include <string>

#include "system/sealed.hpp"

/// Most changes to a sealed file would only spoil its checksum, so `check` also gets it with its
/// length and checksum put right.
template <class Check>
void check_as_it_is_and_resealed(const std::string& bytes, const Check& check) {
  constexpr std::size_t kLengthAt = 20;
  constexpr std::size_t kContentsAt = kLengthAt + 8;
  check(bytes);
  if (bytes.size() < kContentsAt + 4) return;
  std::string sealed = bytes.substr(0, kLengthAt);
  razz::detail::append_number(sealed, bytes.size() - kContentsAt - 4, 8);
  sealed += bytes.substr(kContentsAt, bytes.size() - kContentsAt - 4);
  razz::detail::append_number(sealed, razz::detail::crc32(0, sealed), 4);
  check(sealed);
}
