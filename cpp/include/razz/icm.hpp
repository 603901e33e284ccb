#pragma once

#include <vector>

#include "razz/rules.hpp"

namespace razz {

/// Each player's expected prize, by the Malmuth-Harville model: a player's chance of the best place
/// that is left is their share of the chips of those not yet placed. Players with no chips share
/// the last places. There are 1 to 16 stacks, and `prizes` are from first place.
std::vector<double> icm(const std::vector<Chips>& stacks, const std::vector<double>& prizes);

}  // namespace razz
