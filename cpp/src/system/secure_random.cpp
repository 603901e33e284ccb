#include <cerrno>
#include <system_error>

#include "razz/detail/system/random.hpp"

#ifdef _WIN32
#include <windows.h>
// windows.h must come first.
#include <bcrypt.h>
#else
#include <sys/random.h>
#include <unistd.h>
#endif

namespace razz::detail {

std::uint32_t SecureStream::next() {
  if (left_ == 0) {
    static_assert(sizeof words_ <= 256, "the most that getentropy gives in one call");
#ifdef _WIN32
    const bool filled = BCryptGenRandom(nullptr, reinterpret_cast<PUCHAR>(words_.data()),
                                        sizeof words_, BCRYPT_USE_SYSTEM_PREFERRED_RNG) >= 0;
    const int cause = EIO;
#else
    const bool filled = getentropy(words_.data(), sizeof words_) == 0;
    const int cause = errno;
#endif
    if (!filled) {
      throw std::system_error(cause, std::generic_category(), "no secure random numbers");
    }
    left_ = words_.size();
  }
  return words_[--left_];
}

std::uint64_t SecureStream::next_word() {
  const std::uint64_t high = next();
  return high << 32 | next();
}

}  // namespace razz::detail
