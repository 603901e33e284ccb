#include "tree/line.hpp"

#include <array>
#include <string>

#include "cards/scanner.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {

Line::Line(std::string_view text) : text_(text) {
  if (text.size() > Scanner::kMaxBytes) {
    refuse("too long: the limit is " + std::to_string(Scanner::kMaxBytes) + " bytes");
  }
  for (Scanner scanner(text); !scanner.done();) {
    const auto is_among = [character = scanner.character()](std::u32string_view set) {
      return set.find(character) != std::u32string_view::npos;
    };
    const std::size_t start = scanner.offset();
    const int position = scanner.position();
    const bool is_gap = scanner.at_gap();
    scanner.advance();
    if (is_among(U"fF")) {
      actions_.push_back(Action::fold);
    } else if (is_among(U"cCkK")) {
      actions_.push_back(Action::call);
    } else if (is_among(U"rRbB")) {
      actions_.push_back(Action::raise);
    } else if (is_among(U"/")) {
      ++slashes_.back();
      last_slash_ = actions_.size();
    } else if (!is_gap) {
      refuse(quote(text.substr(start, scanner.offset() - start)) + " at position " +
             std::to_string(position) +
             " is not an action; write f to fold, c to check or call, and r to bet or raise");
    }
    says_bet_.resize(actions_.size(), is_among(U"bB"));
    slashes_.resize(actions_.size() + 1);
  }
}

void Line::check_slash(std::size_t done, bool is_new_street, int street) const {
  const int slashes = slashes_[done];
  const bool may_have_none = done >= last_slash_.value_or(0);
  if (slashes == (is_new_street ? 1 : 0) || (slashes == 0 && may_have_none)) return;
  const std::string place =
      done == 0 ? "before the first action" : "after action " + std::to_string(done);
  if (slashes == 0) refuse(street_name(street) + " begins " + place + ", but no slash is there");
  if (slashes > 1) refuse("there are " + std::to_string(slashes) + " slashes " + place);
  refuse("there is a slash " + place + ", but the betting on " + street_name(street) +
         " is not over there");
}

void Line::refuse(const std::string& why) const {
  throw Error("cannot read the line " + quote(text_) + ": " + why);
}

std::string without_slashes(std::string_view line) {
  const Line read(line);
  if (!read.has_slashes()) return std::string(line);
  std::string letters;
  for (const Action action : read.actions()) letters += kActionLetters[static_cast<int>(action)];
  return letters;
}

std::string street_name(int street) {
  constexpr std::array<std::string_view, 5> kNames{"third", "fourth", "fifth", "sixth", "seventh"};
  return std::string(kNames[street - 3]) + " street";
}

}  // namespace razz::detail
