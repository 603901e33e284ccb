#pragma once

// The JSON that views, saved hands and saved tables have in common.
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "formats/json.hpp"
#include "game/rules_fields.hpp"
#include "razz/card.hpp"

namespace razz::detail::json {

/// An unseen card is null.
std::string of_cards(std::span<const Card> cards);
Holding cards_from(const Value& value, std::size_t most);
/// Null is kNoSeat.
int seat_from(const Value& value, int players);
/// As text, since JavaScript would round so large a number.
std::string of_word(std::uint64_t word);
std::uint64_t word_from(const Value& value, std::string_view name);

/// The version of every text format. formats/migrations.hpp reads the earlier ones.
inline constexpr int kVersion = 5;

/// A field's value. It is checked, since a Snapshot's rules are open to any change.
std::string of_field(const RulesField& field, const Rules& rules);
std::string of_rules(const Rules& rules);
Rules rules_from(const Value& fields);
/// A field that is missing or null takes its default.
Rules rules_with_defaults(const Value& fields);

/// Rules with their version, for a binary file to hold. A reader passes over the `others`.
std::string of_rules_alone(const Rules& rules, std::vector<Field> others = {});
Rules rules_alone_from(std::string_view text);

}  // namespace razz::detail::json
