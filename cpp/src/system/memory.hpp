#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <string>

namespace razz::detail {

/// The machine's memory in bytes, held to a container's limit. `root` is put before each of the
/// system's paths.
std::uint64_t usable_memory(const std::string& root = "");

/// "650 MB", "1.2 GB".
std::string bytes_in_words(std::uint64_t bytes);

/// Starts to bring memory into the cache.
inline void fetch([[maybe_unused]] const void* place) {
#if defined(__GNUC__) || defined(__clang__)
  __builtin_prefetch(place);
  // Otherwise GCC takes a caller that only fetches to have no effect, and leaves it out.
  asm volatile("");  // NOLINT(portability-no-assembler): it holds no instruction
#endif
}

inline void fetch_all(const void* first, std::size_t bytes) {
  constexpr std::size_t kCacheLine = 64;
  for (std::size_t at = 0; at < bytes; at += kCacheLine)
    fetch(static_cast<const char*>(first) + at);
}

template <class T, std::size_t N>
void fetch_all(std::span<T, N> items) {
  fetch_all(items.data(), items.size_bytes());
}

/// Memory that is aligned for any vector. A large block takes up memory only as it is written to.
class AlignedBuffer {
 public:
  AlignedBuffer() = default;
  /// Throws std::bad_alloc. A block that is `scattered` is read in no order, and gains from huge
  /// pages at a smaller size.
  explicit AlignedBuffer(std::size_t bytes, bool scattered = false);

  [[nodiscard]] std::byte* data() const { return data_; }

 private:
  struct Free {
    void operator()(void* block) const { std::free(block); }
  };

  std::unique_ptr<void, Free> block_;
  std::byte* data_ = nullptr;
};

}  // namespace razz::detail
