#pragma once

// The JSON that views and saved hands have in common.
#include <span>
#include <string>

#include "razz/card.hpp"
#include "razz/rules.hpp"
#include "system/json.hpp"

namespace razz::detail::json {

/// An unseen card is null.
std::string of_cards(std::span<const Card> cards);
/// With the fields of `version_for(rules)`.
std::string of_rules(const Rules& rules);
/// Of a view or a saved hand. Throws unless this release can read it.
int version_of(const Value& saved);
Rules rules_from(const Value& fields, int version);

/// Rules with their version, for a binary file to hold.
std::string of_rules_alone(const Rules& rules);
Rules rules_alone_from(std::string_view text);

}  // namespace razz::detail::json
