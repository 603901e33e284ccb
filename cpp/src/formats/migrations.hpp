#pragma once

// Each brings parsed JSON of any earlier version up to the current one, which is all that the
// readers know. It throws for a later one.
#include "formats/json.hpp"

namespace razz::detail::json {

/// For anything that has a "version" and "rules". Returns the version that it had.
int migrate_rules(Value& saved);
void migrate_view(Value& saved);
void migrate_hand(Value& saved);
void migrate_table(Value& saved);

}  // namespace razz::detail::json
