#include "formats/json.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail::json {

std::string object(std::span<const Field> fields) {
  std::string text =
      list(fields, [](auto& field) { return name(field.first) + ':' + field.second; });
  text.front() = '{';
  text.back() = '}';
  return text;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than kDeepest
class Value::Parser {
 public:
  explicit Parser(std::string_view text) : whole_(text), rest_(text) {}

  Value document(const std::string& name) {
    take("\xEF\xBB\xBF");
    Value document = value(name, 0);
    skip_space();
    if (!rest_.empty()) refuse("its end");
    return document;
  }

 private:
  static constexpr int kDeepest = 8;
  static constexpr std::size_t kLongestText = 64;

  Value value(const std::string& field, int depth) {
    if (depth > kDeepest) throw Error("the JSON is nested too deeply");
    Value found;
    found.field_ = field;
    if (take("{")) {
      found.kind_ = Kind::object;
      items("}", [&] {
        const std::string key = text();
        if (!take(":")) refuse("':'");
        found.items_.push_back(value(key, depth + 1));
      });
    } else if (take("[")) {
      found.kind_ = Kind::list;
      items("]", [&] { found.items_.push_back(value(field, depth + 1)); });
    } else if (rest_.starts_with('"')) {
      found.kind_ = Kind::text;
      found.text_ = text();
    } else if (const bool yes = take("true"); yes || take("false")) {
      found.kind_ = Kind::flag;
      found.number_ = yes ? 1 : 0;
    } else if (!take("null")) {
      found.kind_ = Kind::number;
      found.number_ = number();
    }
    return found;
  }

  template <class Read>
  void items(std::string_view close, Read read) {
    if (take(close)) return;
    do {
      read();
    } while (take(","));
    if (!take(close)) refuse("',' or '" + std::string(close) + "'");
  }

  std::string text() {
    if (!take("\"")) refuse("a name in double quotes");
    const std::size_t size = std::min({rest_.find_first_of("\"\\"), rest_.size(), kLongestText});
    const std::string text(rest_.substr(0, size));
    rest_.remove_prefix(size);
    if (!rest_.starts_with('"')) refuse("a short name with no escapes");
    rest_.remove_prefix(1);
    return text;
  }

  std::int64_t number() {
    std::int64_t number = 0;
    const auto [end, failure] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (failure != std::errc()) refuse("a value, or a number that fits 64 bits");
    rest_.remove_prefix(end - rest_.data());
    // Some libraries write every number with a point.
    if (rest_.starts_with(".0")) rest_.remove_prefix(2);
    if (rest_.find_first_of(".eE0123456789") == 0) refuse("a whole number");
    return number;
  }

  void skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  bool take(std::string_view token) {
    skip_space();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  [[noreturn]] void refuse(const std::string& wanted) const {
    if (rest_.empty()) throw Error(whole_.empty() ? "the text is empty" : "the JSON is cut off");
    throw Error("the JSON needs " + wanted + " at byte " +
                std::to_string(whole_.size() - rest_.size() + 1) + ", not " +
                quote(rest_.substr(0, 12)));
  }

  std::string_view whole_;
  std::string_view rest_;
};
// NOLINTEND(misc-no-recursion)

Value Value::parse(std::string_view text) {
  if (text.size() > kMostBytes) throw Error("the JSON is over 1 MiB");
  return Parser(text).document("the JSON");
}

void Value::expect(Kind kind, std::string_view what) const {
  if (kind_ != kind) throw Error(field_ + " must be " + std::string(what));
}

bool Value::flag() const {
  expect(Kind::flag, "true or false");
  return number_ != 0;
}

std::int64_t Value::number(std::int64_t least, std::int64_t most) const {
  expect(Kind::number, "a whole number");
  check_range(field_, number_, least, most);
  return number_;
}

const std::string& Value::text() const {
  expect(Kind::text, "text");
  return text_;
}

std::size_t Value::choice(std::span<const std::string_view> names) const {
  return index_among(names, field_, text());
}

std::span<const Value> Value::items(std::size_t least, std::size_t most) const {
  expect(Kind::list, "a list");
  check_range("the length of " + field_, static_cast<std::int64_t>(items_.size()),
              static_cast<std::int64_t>(least), static_cast<std::int64_t>(most));
  return items_;
}

bool Value::has(std::string_view field) const {
  return kind_ == Kind::object && std::ranges::count(items_, field, &Value::field_) > 0;
}

const Value& Value::operator[](std::string_view field) const {
  expect(Kind::object, "an object");
  const auto found = std::ranges::find(items_, field, &Value::field_);
  if (found == items_.end()) throw Error(field_ + " has no field " + quote(field));
  return *found;
}

Value& Value::operator[](std::string_view field) {
  return items_[&std::as_const(*this)[field] - items_.data()];
}

void Value::add(std::string_view field, std::string_view text) {
  expect(Kind::object, "an object");
  items_.push_back(Parser(text).document(std::string(field)));
}

Value Value::take(std::string_view field) {
  const auto place = items_.begin() + (&(*this)[field] - items_.data());
  Value taken = std::move(*place);
  items_.erase(place);
  return taken;
}

void Value::check_fields(std::size_t count) const {
  expect(Kind::object, "an object");
  if (items_.size() > count) throw Error(field_ + " has an unknown or repeated field");
}

}  // namespace razz::detail::json
