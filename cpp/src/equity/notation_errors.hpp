#pragma once

// Text that could be read, but not as a player means it. Each error gives the right spelling.
#include <span>
#include <string_view>

#include "equity/holes.hpp"
#include "equity/tokens.hpp"

namespace razz::detail {

/// One item of a range, such as "[A-8][A-8]!@0.5".
struct Alternative {
  HoleSet holes;
  double weight = 1;
  std::string_view text;
};

/// Throws for "8- 8- 6", "A26,A36" and the like: a range with no parentheses round it.
void refuse_bare_range(std::string_view text, std::span<const Token> tokens);

/// Throws if later items take all of an item's holdings, and give any of them another weight.
void refuse_overridden(std::string_view text, std::span<const Alternative> items);

}  // namespace razz::detail
