#pragma once

#include "equity/holes.hpp"

namespace razz::detail {

/// The fewest of the best hole cards behind this rank that make up `percent` of its starts. They
/// rank by their equity against any three cards.
HoleSet best_starts(int door, double percent);

}  // namespace razz::detail
