#pragma once

// Tells a user how a hand's text was read.
#include <string>

#include "equity/query.hpp"

namespace razz::detail {

/// "8 8 down, 6 up". A range is given by the pairs of ranks in it, and their weights.
std::string in_words(const HandSpec& hand);

}  // namespace razz::detail
