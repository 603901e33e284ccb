#include "equity/tokens.hpp"

#include <cmath>
#include <locale>
#include <optional>
#include <sstream>
#include <string>

namespace razz::detail {
namespace {

bool is_among(char32_t character, std::u32string_view set) {
  return set.find(character) != std::u32string_view::npos;
}

void skip_spaces(Scanner& scanner) {
  while (scanner.character() == ' ') scanner.advance();
}

std::string read_digits(Scanner& scanner, std::u32string_view set) {
  std::string digits;
  for (; is_among(scanner.character(), set); scanner.advance()) {
    digits += static_cast<char>(scanner.character());
    if (digits.back() == '1' && scanner.at_rank()) digits += '0';  // it was read as a ten
  }
  return digits;
}

// Takes a '%' if one is next, but for spaces.
bool skip_percent(Scanner& scanner) {
  Scanner ahead = scanner;
  skip_spaces(ahead);
  if (ahead.character() != '%') return false;
  ahead.advance();
  scanner = ahead;
  return true;
}

// Nothing unless it is finite and not negative.
std::optional<double> number_from(const std::string& digits) {
  std::istringstream stream(digits);
  stream.imbue(std::locale::classic());
  double number = 0;
  if (!(stream >> number) || !stream.eof() || !std::isfinite(number) || number < 0)
    return std::nullopt;
  return number;
}

double read_weight(Scanner& scanner, int position) {
  skip_spaces(scanner);
  const std::optional<double> weight = number_from(read_digits(scanner, U"0123456789.eE+-"));
  if (!weight) {
    refuse_at(scanner, position, "'@' needs a finite weight that is not negative, such as @0.5");
  }
  return skip_percent(scanner) ? *weight / 100 : *weight;
}

// Digits are ranks, unless a '%' follows them.
std::optional<double> read_percentage(Scanner& scanner) {
  Scanner ahead = scanner;
  const std::string digits = read_digits(ahead, U"0123456789.");
  if (digits.empty() || !skip_percent(ahead)) return std::nullopt;
  const double percent = number_from(digits).value_or(-1);
  if (percent < 0 || percent > 100) {
    refuse_at(scanner, scanner.position(), "a percentage of starts is from 0% to 100%");
  }
  scanner = ahead;
  return percent;
}

// At anything but a rank. A gap gives kEnd.
char read_mark(Scanner& scanner) {
  const char32_t character = scanner.character();
  char kind = Token::kEnd;
  if (character == '?') {
    refuse_at(
        scanner, scanner.position(),
        "'?' is ambiguous: write x for an unseen card, and leave out a suit that is not known");
  }
  if (is_among(character, U"xX*")) {
    kind = 'x';
  } else if (is_among(character, U"()[],-!@")) {
    kind = static_cast<char>(character);
  } else if (!scanner.at_gap()) {
    scanner.refuse_character();
  }
  scanner.advance();
  return kind;
}

}  // namespace

void refuse_at(const Scanner& scanner, int position, const std::string& why) {
  scanner.refuse("at position " + std::to_string(position) + ", " + why);
}

std::vector<Token> read_tokens(Scanner& scanner) {
  std::vector<Token> tokens;
  int suit_could_be_at = 0;
  char gap = '\0';
  Scanner ahead = scanner;
  while (!ahead.done() && ahead.character() != '%') ahead.advance();
  const bool has_percent = !ahead.done();
  while (!scanner.done()) {
    Token token{.position = scanner.position(), .offset = scanner.offset(), .gap = gap};
    const char32_t character = scanner.character();
    if (const std::optional<double> percent =
            has_percent ? read_percentage(scanner) : std::nullopt) {
      token.kind = '%';
      token.weight = *percent;
    } else if (scanner.at_rank()) {
      token.kind = Token::kCard;
      token.card = scanner.take_card();
      suit_could_be_at = token.is_suited() ? 0 : scanner.position();
    } else {
      token.kind = read_mark(scanner);
      token.after_rank = token.kind == 'x' && token.position == suit_could_be_at;
      if (token.kind == '@') token.weight = read_weight(scanner, token.position);
    }
    if (token.kind != Token::kEnd) {
      tokens.push_back(token);
      gap = '\0';
    } else if (is_among(character, U";/|")) {
      gap = static_cast<char>(character);
    } else if (gap == '\0') {
      gap = ' ';
    }
  }
  tokens.push_back({.position = scanner.position() + 1, .offset = scanner.offset(), .gap = gap});
  return tokens;
}

}  // namespace razz::detail
