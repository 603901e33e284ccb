#include "system/memory.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <new>

#include "system/cgroups.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace razz::detail {
namespace {

std::uint64_t physical_memory() {
#ifdef _WIN32
  MEMORYSTATUSEX status{sizeof status};
  if (GlobalMemoryStatusEx(&status)) return status.ullTotalPhys;
#else
  const std::int64_t pages = sysconf(_SC_PHYS_PAGES);
  if (pages > 0) return static_cast<std::uint64_t>(pages * sysconf(_SC_PAGESIZE));
#endif
  return std::numeric_limits<std::uint64_t>::max();
}

}  // namespace

std::uint64_t usable_memory([[maybe_unused]] const std::string& root) {
  std::uint64_t most = std::min<std::uint64_t>(physical_memory(), SIZE_MAX);
#ifndef __wasm__  // which has no files, and would grow by the code to read them
  for_each_cgroup(root, "memory", [&most](const std::string& group, bool version_2) {
    std::uint64_t limit = 0;  // "max" reads as 0
    open_system_file(group + (version_2 ? "/memory.max" : "/memory.limit_in_bytes")) >> limit;
    if (limit > 0) most = std::min(most, limit);
  });
#endif
  return most;
}

std::string bytes_in_words(std::uint64_t bytes) {
  constexpr std::array kUnits{" MB", " GB", " TB"};
  std::size_t unit = 0;
  std::uint64_t tenths = (bytes + 50'000) / 100'000;
  for (; tenths >= 9995 && unit + 1 < kUnits.size(); ++unit) tenths = (tenths + 500) / 1000;
  if (tenths >= 100) return std::to_string((tenths + 5) / 10) + kUnits[unit];
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + kUnits[unit];
}

AlignedBuffer::AlignedBuffer(std::size_t bytes, bool scattered) {
  constexpr std::size_t kHugePage = 2 << 20;
  const std::size_t alignment = bytes >= (scattered ? 1 : 8) * kHugePage ? kHugePage : 64;
  std::size_t room = bytes + alignment;
  block_.reset(std::calloc(room, 1));
  void* start = block_.get();
  if (start == nullptr) throw std::bad_alloc();
  data_ = static_cast<std::byte*>(std::align(alignment, bytes, start, room));
#ifdef MADV_HUGEPAGE
  if (alignment == kHugePage) madvise(data_, bytes, MADV_HUGEPAGE);  // only a hint
#endif
}

}  // namespace razz::detail
