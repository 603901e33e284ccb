#pragma once

// The words of one hand's notation.
#include <cstddef>
#include <vector>

#include "cards/scanner.hpp"

namespace razz::detail {

struct Token {
  static constexpr char kCard = 'A';
  static constexpr char kEnd = '\0';

  char kind = kEnd;        // kCard, 'x', or one of ( ) [ ] , - ! @ %
  int position = 0;        // in characters, from 1
  std::size_t offset = 0;  // in bytes, from 0
  char gap = '\0';         // before it: one of ; / |, or a space for any other gap
  Card card = kUnseen;
  double weight = 1;        // after '@', or before '%'
  bool after_rank = false;  // an 'x' just where a suit could be

  [[nodiscard]] bool is_suited() const { return kind == kCard && card < kNoSuit; }
  [[nodiscard]] bool is_bare_rank() const { return kind == kCard && card >= kNoSuit; }
  [[nodiscard]] int rank() const { return low_rank(card % kNoSuit); }
};

/// Reads to the end of the text. The last token is kEnd.
std::vector<Token> read_tokens(Scanner& scanner);

[[noreturn]] void refuse_at(const Scanner& scanner, int position, const std::string& why);

}  // namespace razz::detail
