#include "system/text.hpp"

#include "razz/error.hpp"

namespace razz::detail {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

// Characters that would move the cursor, break the line or turn the text round.
bool is_control(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069);
}

}  // namespace

char32_t next_character(std::string_view text, std::size_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return kReplacement;

  const int more = 1 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  char32_t character = lead & (0x3FU >> more);
  for (int i = 0; i < more; ++i) {
    if (at == text.size() || (text[at] & 0xC0) != 0x80) return kReplacement;
    character = character << 6 | (text[at++] & 0x3FU);
  }
  const bool overlong = (more == 2 && character < 0x800) || (more == 3 && character < 0x10000);
  const bool surrogate = character >= 0xD800 && character < 0xE000;
  return overlong || surrogate || character > 0x10FFFF ? kReplacement : character;
}

std::string code_point_name(char32_t character) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string digits;
  for (; character != 0 || digits.size() < 4; character >>= 4) {
    digits.insert(digits.begin(), kDigits[character & 15]);
  }
  return "U+" + digits;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kMostBytes = 60;
  std::string quoted = "'";
  std::size_t at = 0;
  while (at < text.size() && quoted.size() <= kMostBytes) {
    const std::size_t start = at;
    const char32_t character = next_character(text, at);
    if (character == kReplacement || is_control(character)) {
      quoted += '<' + code_point_name(character) + '>';
    } else {
      quoted += text.substr(start, at - start);
    }
  }
  return quoted + (at < text.size() ? "...'" : "'");
}

std::size_t index_among(std::span<const std::string_view> choices, std::string_view name,
                        std::string_view text) {
  std::string all;
  for (std::size_t index = 0; index < choices.size(); ++index) {
    if (choices[index] == text) return index;
    all += (index == 0 ? "" : ", ") + std::string(choices[index]);
  }
  throw Error(std::string(name) + " must be one of " + all + "; not " + quote(text));
}

void check_range(std::string_view name, std::int64_t value, std::int64_t least, std::int64_t most) {
  if (value >= least && value <= most) return;
  throw Error(std::string(name) + " must be " + std::to_string(least) + " to " +
              std::to_string(most) + ", not " + std::to_string(value));
}

std::string joined(std::span<const std::string> words, std::string_view between) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : between).append(word);
  return text;
}

}  // namespace razz::detail
