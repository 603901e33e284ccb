#pragma once

#include "formats/json.hpp"
#include "razz/hand.hpp"

namespace razz::detail {

/// As `Hand::from_json`, for a saved hand that is a part of something larger, and has been
/// migrated.
Hand hand_from(const json::Value& saved);

}  // namespace razz::detail
