#include "tree/line.hpp"

#include <string>

#include "cards/scanner.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {

std::vector<Action> parse_line(std::string_view text) {
  const auto refuse = [text](const std::string& why) {
    throw Error("cannot read the line " + quote(text) + ": " + why);
  };
  if (text.size() > Scanner::kMaxBytes) {
    refuse("too long: the limit is " + std::to_string(Scanner::kMaxBytes) + " bytes");
  }
  std::vector<Action> actions;
  for (Scanner scanner(text); !scanner.done();) {
    const auto is_among = [character = scanner.character()](std::u32string_view set) {
      return set.find(character) != std::u32string_view::npos;
    };
    const std::size_t start = scanner.offset();
    const int position = scanner.position();
    const bool is_gap = scanner.at_gap();
    scanner.advance();
    if (is_among(U"fF")) {
      actions.push_back(Action::fold);
    } else if (is_among(U"cCkK")) {
      actions.push_back(Action::call);
    } else if (is_among(U"rRbB")) {
      actions.push_back(Action::raise);
    } else if (!is_gap) {
      refuse(quote(text.substr(start, scanner.offset() - start)) + " at position " +
             std::to_string(position) +
             " is not an action; write f to fold, c to check or call, and r to bet or raise");
    }
  }
  return actions;
}

}  // namespace razz::detail
