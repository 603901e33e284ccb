#pragma once

// As much JSON as the saved forms need: every number is whole, and every text is one of our names.
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace razz::detail::json {

inline std::string name(std::string_view text) { return '"' + std::string(text) + '"'; }
inline std::string flag(bool value) { return std::string{value ? "true" : "false"}; }
inline std::string number(std::int64_t value) { return std::to_string(value); }
inline std::string unless(std::int64_t none, std::int64_t value) {
  return value == none ? "null" : number(value);
}

template <class Items, class Write>
std::string list(const Items& items, Write write) {
  std::string text = "[";
  for (const auto& item : items) text.append(text.size() == 1 ? "" : ",").append(write(item));
  return text + ']';
}

using Field = std::pair<std::string_view, std::string>;
std::string object(std::span<const Field> fields);
inline std::string object(std::initializer_list<Field> fields) {
  return object(std::span(fields.begin(), fields.size()));
}

/// A parsed value. Asking it for what it is not throws an Error that names its field.
class Value {
 public:
  static constexpr std::size_t kMostBytes = 1 << 20;

  static Value parse(std::string_view text);

  [[nodiscard]] bool is_null() const { return kind_ == Kind::null; }
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::int64_t number(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] const std::string& text() const;
  /// The place of its text among `names`.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;
  [[nodiscard]] std::span<const Value> items(std::size_t least, std::size_t most) const;
  [[nodiscard]] bool has(std::string_view field) const;
  const Value& operator[](std::string_view field) const;
  /// Throws unless it is an object of exactly this many fields.
  void check_fields(std::size_t count) const;

  // For migrations.
  Value& operator[](std::string_view field);
  /// Gives an object one more field, from JSON text. One that it had already is then repeated.
  void add(std::string_view field, std::string_view text);
  /// Removes a field, and returns it.
  Value take(std::string_view field);

 private:
  class Parser;
  enum class Kind : std::uint8_t { null, flag, number, text, list, object };

  void expect(Kind kind, std::string_view what) const;

  Kind kind_ = Kind::null;
  std::int64_t number_ = 0;
  std::string field_;  // its own, or that of the list that it is in
  std::string text_;
  std::vector<Value> items_;
};

}  // namespace razz::detail::json
