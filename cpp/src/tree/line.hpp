#pragma once

#include <string_view>
#include <vector>

#include "razz/action.hpp"

namespace razz::detail {

/// By `Action`.
inline constexpr std::string_view kActionLetters = "fcr";

/// Reads actions as letters: f, c or k, and r or b. Spaces and '/' are ignored.
std::vector<Action> parse_line(std::string_view text);

}  // namespace razz::detail
