#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace razz::detail {

/// Decodes the UTF-8 character at `at` and steps over it. A broken one reads as U+FFFD.
char32_t next_character(std::string_view text, std::size_t& at);

/// "U+0422".
std::string code_point_name(char32_t character);

/// A user's text, made fit for an error message: quoted, short, on one line, valid UTF-8.
std::string quote(std::string_view text);

/// The place of a user's text among `choices`. The Error for any other lists them.
std::size_t index_among(std::span<const std::string_view> choices, std::string_view name,
                        std::string_view text);

/// Throws an Error that names the value unless it lies between `least` and `most`.
void check_range(std::string_view name, std::int64_t value, std::int64_t least, std::int64_t most);

std::string joined(std::span<const std::string> words, std::string_view between);

}  // namespace razz::detail
