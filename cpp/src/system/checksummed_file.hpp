#pragma once

// Binary files that prove themselves whole: a signature, a version (4 bytes) and the length of the
// contents (8), then the contents, and a CRC-32 (4) of all before it. Numbers are little-endian.
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace razz::detail {

using ByteSink = std::function<void(std::string_view)>;
/// Gives up to so many bytes, and none only at the end.
using ByteSource = std::function<std::string(std::size_t)>;

/// A failure of the stream says that it cannot read or write `what`.
ByteSink sink_into(std::ostream& out, const std::string& what);
ByteSource source_from(std::istream& in, const std::string& what);
/// The bytes must outlive it.
ByteSource source_from(std::string_view bytes);

/// Goes on from `crc`, which is 0 at first. It is the CRC-32 of zlib and PNG.
std::uint32_t crc32(std::uint32_t crc, std::string_view bytes);

inline void append_number(std::string& bytes, std::uint64_t number, std::size_t width) {
  for (std::size_t i = 0; i < width; ++i) bytes += static_cast<char>(number >> 8 * i);
}

inline void append_text(std::string& bytes, std::string_view text) {
  append_number(bytes, text.size(), 8);
  bytes += text;
}

inline std::uint64_t number_in(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    number |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
  return number;
}

class ChecksummedWriter {
 public:
  /// Exactly `length` bytes must then be written.
  ChecksummedWriter(ByteSink sink, std::string_view signature, std::uint32_t version,
                    std::uint64_t length);

  static std::uint64_t size_of(std::string_view signature, std::uint64_t length) {
    return signature.size() + 4 + 8 + length + 4;
  }

  void write(std::string_view bytes);
  void finish();

 private:
  void flush();

  ByteSink sink_;
  std::string waiting_;
  std::uint32_t crc_ = 0;
};

/// A whole file at once.
inline std::string checksummed(std::string_view signature, std::uint32_t version,
                               std::string_view contents) {
  std::string bytes;
  ChecksummedWriter file([&bytes](std::string_view part) { bytes += part; }, signature, version,
                         contents.size());
  file.write(contents);
  file.finish();
  return bytes;
}

/// Its errors are clauses, such as "it is cut short", for the caller to introduce.
class ChecksummedReader {
 public:
  /// Reads and checks the whole file, in no more memory than the bytes that have come.
  ChecksummedReader(const ByteSource& source, std::string_view signature, std::uint32_t newest,
                    std::uint64_t longest = UINT64_MAX);

  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] std::uint64_t left() const { return left_; }
  /// The next bytes of the contents, whose memory is given back as they go.
  std::string take(std::uint64_t count);
  std::uint64_t number(std::size_t width) { return number_in(take(width)); }
  /// What `append_text` wrote.
  std::string text() { return take(number(8)); }

 private:
  std::uint32_t version_ = 0;
  std::uint64_t left_ = 0;
  std::deque<std::string> chunks_;
  std::size_t used_ = 0;  // of the first
};

}  // namespace razz::detail
