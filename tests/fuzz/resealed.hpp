#pragma once

#include <cstddef>
#include <string>

#include "system/checksummed_file.hpp"

/// Most changes to a sealed file would only spoil its checksum, so `check` also gets it with its
/// length and checksum put right.
template <class Check>
void check_as_it_is_and_resealed(const std::string& bytes, const Check& check) {
  constexpr std::size_t kLengthAt = 20;
  constexpr std::size_t kContentsAt = kLengthAt + 8;
  check(bytes);
  if (bytes.size() < kContentsAt + 4) return;
  std::string checksummed = bytes.substr(0, kLengthAt);
  razz::detail::append_number(checksummed, bytes.size() - kContentsAt - 4, 8);
  checksummed += bytes.substr(kContentsAt, bytes.size() - kContentsAt - 4);
  razz::detail::append_number(checksummed, razz::detail::crc32(0, checksummed), 4);
  check(checksummed);
}
