#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "razz/card.hpp"
#include "razz/rules.hpp"

namespace razz::bindings {

/// What is left of one line of a room's history. It knows only the plainest spellings.
class PlainWords {
 public:
  explicit PlainWords(std::string_view text) : rest_(text) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool done() const { return rest_.empty(); }
  /// Of the last amount's currency.
  [[nodiscard]] std::string_view sign() const { return sign_; }

  bool take(std::string_view words) {
    if (!rest_.starts_with(words)) return false;
    rest_.remove_prefix(words.size());
    return true;
  }
  /// The first that fits.
  bool take_any(std::initializer_list<std::string_view> choices) {
    return std::ranges::any_of(choices, [this](std::string_view words) { return take(words); });
  }

  /// Of `fewest` to `most` digits.
  std::optional<Chips> number(std::size_t fewest, std::size_t most) {
    Chips value = 0;
    std::size_t count = 0;
    for (; count < rest_.size() && rest_[count] >= '0' && rest_[count] <= '9'; ++count) {
      if (count == most) return std::nullopt;
      value = 10 * value + (rest_[count] - '0');
    }
    if (count < fewest) return std::nullopt;
    rest_.remove_prefix(count);
    return value;
  }

  /// In hundredths: "$1,200.50", "40" or "0.5€".
  std::optional<Chips> amount() {
    sign_ = {};
    take_sign();
    const bool may_have_groups = !rest_.starts_with('0') && PlainWords(rest_).number(1, 3);
    std::optional<Chips> whole = number(1, 12);
    for (int groups = 0;
         whole && may_have_groups && groups < 3 && rest_.size() > 1 && rest_[1] != ' ' && take(",");
         ++groups) {
      const std::optional<Chips> group = number(3, 3);
      whole = group ? std::optional(1000 * *whole + *group) : std::nullopt;
    }
    std::optional<Chips> part = 0;
    if (take(".")) {
      const std::size_t before = rest_.size();
      part = number(1, 2);
      if (part && before - rest_.size() == 1) *part *= 10;
    }
    if (sign_.empty()) take_sign();
    return whole && part ? std::optional(100 * *whole + *part) : std::nullopt;
  }

  /// Adds those of "[As 2d X]" to `cards`.
  bool cards_into(Holding& cards) {
    if (!take("[")) return false;
    for (bool more = true; more; more = take(" ")) {
      if (cards.size() == 7 || rest_.size() < 2) return false;
      const std::size_t rank = std::string_view("23456789TJQKA").find(rest_[0]);
      const std::size_t suit = std::string_view("cdhs").find(rest_[1]);
      if (rank != std::string_view::npos && suit != std::string_view::npos) {
        cards.push_back(static_cast<Card>(4 * rank + suit));
        rest_.remove_prefix(2);
      } else if (take("X")) {
        cards.push_back(kUnseen);
      } else {
        return false;
      }
    }
    return take("]");
  }

 private:
  void take_sign() {
    for (const std::string_view sign : {"$", "\u20ac", "\u00a3"}) {
      if (sign_.empty() && take(sign)) sign_ = sign;
    }
  }

  std::string_view rest_;
  std::string_view sign_;
};

}  // namespace razz::bindings
