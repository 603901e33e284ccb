#include "system/checksummed_file.hpp"

#include <algorithm>
#include <array>
#include <istream>
#include <ostream>
#include <utility>

#include "razz/error.hpp"
#include "system/memory.hpp"

namespace razz::detail {
namespace {

constexpr std::size_t kChunk = 1 << 20;

// By how many zero bytes follow, so that eight bytes can be looked up at once.
constexpr auto kCrcs = [] {
  std::array<std::array<std::uint32_t, 256>, 8> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t crc = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xEDB8'8320;
      table[byte] = crc;
    }
  }
  return tables;
}();

std::string up_to(const ByteSource& source, std::size_t count) {
  std::string bytes = source(count);
  for (bool more = !bytes.empty(); more && bytes.size() < count;) {
    const std::string next = source(count - bytes.size());
    more = !next.empty();
    bytes += next;
  }
  return bytes;
}

}  // namespace

ByteSink sink_into(std::ostream& out, const std::string& what) {
  return [&out, what](std::string_view bytes) {
    if (!out.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush()) {
      throw std::ios_base::failure("cannot write " + what);
    }
  };
}

ByteSource source_from(std::istream& in, const std::string& what) {
  if (!in || in.rdbuf() == nullptr) throw std::ios_base::failure("cannot read " + what);
  // The buffer, since the stream itself would take its end for a failure.
  return [&in](std::size_t most) {
    std::string bytes(most, '\0');
    bytes.resize(in.rdbuf()->sgetn(bytes.data(), static_cast<std::streamsize>(most)));
    return bytes;
  };
}

ByteSource source_from(std::string_view bytes) {
  return [bytes](std::size_t most) mutable {
    std::string part(bytes.substr(0, most));
    bytes.remove_prefix(part.size());
    return part;
  };
}

std::uint32_t crc32(std::uint32_t crc, std::string_view bytes) {
  crc = ~crc;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    const std::uint64_t word = number_in(bytes.substr(0, 8)) ^ crc;
    crc = 0;
    for (std::size_t i = 0; i < 8; ++i) crc ^= kCrcs[7 - i][word >> 8 * i & 0xFF];
  }
  for (const char byte : bytes)
    crc = crc >> 8 ^ kCrcs[0][(crc ^ static_cast<std::uint8_t>(byte)) & 0xFF];
  return ~crc;
}

ChecksummedWriter::ChecksummedWriter(ByteSink sink, std::string_view signature,
                                     std::uint32_t version, std::uint64_t length)
    : sink_(std::move(sink)), waiting_(signature) {
  append_number(waiting_, version, 4);
  append_number(waiting_, length, 8);
}

void ChecksummedWriter::write(std::string_view bytes) {
  waiting_ += bytes;
  if (waiting_.size() >= kChunk) flush();
}

void ChecksummedWriter::finish() {
  append_number(waiting_, crc32(crc_, waiting_), 4);
  flush();
}

void ChecksummedWriter::flush() {
  crc_ = crc32(crc_, waiting_);
  sink_(waiting_);
  waiting_.clear();
}

ChecksummedReader::ChecksummedReader(const ByteSource& source, std::string_view signature,
                                     std::uint32_t newest, std::uint64_t longest) {
  const std::string start = up_to(source, signature.size());
  if (start.empty()) throw Error("it is empty");
  if (!signature.starts_with(start))
    throw Error("it is some other kind of file, or its first bytes are damaged");
  std::uint32_t crc = crc32(0, start);
  const auto next = [&](std::size_t count) {
    std::string bytes = up_to(source, count);
    if (bytes.size() != count) throw Error("it is cut short");
    crc = crc32(crc, bytes);
    return bytes;
  };
  version_ = static_cast<std::uint32_t>(number_in(next(4)));
  if (version_ < 1 || version_ > newest)
    throw Error("it is damaged, or comes from a later release of razz");
  left_ = number_in(next(8));
  if (left_ > longest) throw Error("it is damaged: it claims to be larger than any such file is");
  if (left_ > kChunk && left_ > usable_memory() / 4 * 3) {
    throw Error("it is damaged, or too large for the " + bytes_in_words(usable_memory()) +
                " of memory here");
  }
  for (std::uint64_t done = 0; done < left_; done += kChunk) {
    chunks_.push_back(next(std::min<std::uint64_t>(kChunk, left_ - done)));
  }
  if (const std::uint32_t found = crc; number_in(next(4)) != found) {
    throw Error("it has been altered or damaged: its checksum is wrong");
  }
  if (!source(1).empty()) throw Error("it has been altered: more follows its end");
}

std::string ChecksummedReader::take(std::uint64_t count) {
  if (count > left_) throw Error("it is damaged: a part of it runs past its end");
  left_ -= count;
  std::string bytes;
  while (bytes.size() < count) {
    const std::size_t now =
        std::min<std::uint64_t>(count - bytes.size(), chunks_.front().size() - used_);
    bytes.append(chunks_.front(), used_, now);
    used_ += now;
    if (used_ < chunks_.front().size()) break;
    chunks_.pop_front();
    used_ = 0;
  }
  return bytes;
}

}  // namespace razz::detail
