#include "formats/fields.hpp"

#include <array>
#include <charconv>
#include <limits>
#include <vector>

#include "formats/migrations.hpp"
#include "razz/error.hpp"
#include "razz/seats.hpp"

namespace razz::detail::json {

using FieldKind = RulesField::Kind;

namespace {

std::int64_t number_of(const RulesField& field, const Value& value) {
  if (field.kind == FieldKind::flag) return value.flag() ? 1 : 0;
  if (field.kind == FieldKind::choice)
    return static_cast<std::int64_t>(value.choice(field.choices));
  // The field has a range of its own.
  return value.number(std::numeric_limits<std::int64_t>::min(),
                      std::numeric_limits<std::int64_t>::max());
}

}  // namespace

std::string of_cards(std::span<const Card> cards) {
  return list(cards, [](Card card) { return unless(kUnseen, card); });
}

Holding cards_from(const Value& value, std::size_t most) {
  Holding cards;
  for (const Value& card : value.items(0, most)) {
    cards.push_back(card.is_null() ? kUnseen : static_cast<Card>(card.number(0, kDeckSize - 1)));
  }
  return cards;
}

int seat_from(const Value& value, int players) {
  return value.is_null() ? kNoSeat : static_cast<int>(value.number(0, players - 1));
}

std::string of_word(std::uint64_t word) {
  std::array<char, 16> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), word, 16).ptr;
  return name({digits.data(), static_cast<std::size_t>(end - digits.data())});
}

std::uint64_t word_from(const Value& value, std::string_view name) {
  const std::string& hex = value.text();
  std::uint64_t word = 0;
  const auto [end, failure] = std::from_chars(hex.data(), hex.data() + hex.size(), word, 16);
  if (failure != std::errc() || end != hex.data() + hex.size()) {
    throw Error(std::string(name) + " must be 1 to 16 hexadecimal digits");
  }
  return word;
}

std::string of_field(const RulesField& field, const Rules& rules) {
  const RulesField::Value value = field.get(rules);
  if (field.kind == FieldKind::flag) return flag(value == 1);
  if (field.kind != FieldKind::choice) return value ? number(*value) : "null";
  field.check(rules, value);
  return name(field.choices[value.value_or(0)]);
}

std::string of_rules(const Rules& rules) {
  std::vector<Field> fields;
  for (const RulesField& field : rules_fields())
    fields.emplace_back(field.name, of_field(field, rules));
  return object(fields);
}

Rules rules_from(const Value& fields) {
  Rules rules;
  for (const RulesField& field : rules_fields()) {
    const Value& value = fields[field.name];
    if (field.kind != FieldKind::limit || !value.is_null())
      field.set(rules, number_of(field, value));
  }
  fields.check_fields(rules_fields().size());
  return rules;
}

Rules rules_with_defaults(const Value& fields) {
  std::vector<RulesField::Value> given;
  std::size_t count = 0;
  for (const RulesField& field : rules_fields()) {
    const bool is_named = fields.has(field.name);
    count += is_named ? 1 : 0;
    given.emplace_back();
    if (is_named && !fields[field.name].is_null())
      given.back() = number_of(field, fields[field.name]);
  }
  fields.check_fields(count);
  return rules_with(given);
}

std::string of_rules_alone(const Rules& rules, std::vector<Field> others) {
  others.insert(others.begin(), {{"version", number(kVersion)}, {"rules", of_rules(rules)}});
  return object(others);
}

Rules rules_alone_from(std::string_view text) {
  Value saved = Value::parse(text);
  migrate_rules(saved);
  return rules_from(saved["rules"]);
}

}  // namespace razz::detail::json
