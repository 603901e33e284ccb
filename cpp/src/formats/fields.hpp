#pragma once

// The JSON that views, saved hands and saved tables have in common.
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "formats/json.hpp"
#include "razz/card.hpp"
#include "razz/rules.hpp"

namespace razz::detail::json {

/// An unseen card is null.
std::string of_cards(std::span<const Card> cards);
Holding cards_from(const Value& value, std::size_t most);
/// Null is kNoSeat.
int seat_from(const Value& value, int players);
/// As text, since JavaScript would round so large a number.
std::string of_word(std::uint64_t word);
std::uint64_t word_from(const Value& value, std::string_view name);

/// With the fields that this version has.
std::string of_rules(const Rules& rules, int version);
/// Of a view, or a saved hand or table. Throws unless this release can read it.
int version_of(const Value& saved);
Rules rules_from(const Value& fields, int version);

/// Rules with their version, for a binary file to hold. A reader passes over the `others`.
std::string of_rules_alone(const Rules& rules, std::vector<Field> others = {});
Rules rules_alone_from(std::string_view text);

}  // namespace razz::detail::json
