#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "equity/holes.hpp"
#include "equity/query.hpp"

namespace razz::detail {

/// The literal reading takes cards in the order written, and refuses nothing that it can read. It
/// is that of the hands in a saved solution.
enum class Parsing : std::uint8_t { as_meant, literal };

/// Reads "A23", "(xx)8", "8(A2)", "([A-8][A-8]!)5" and the like.
HandSpec parse_hand(std::string_view text, Parsing reading = Parsing::as_meant);

/// Text that means in both readings what this text means in one.
std::string spelt_plainly(std::string_view text, Parsing reading);

/// Of a hand's first two cards, whether they are a range, known or unseen.
HoleWeights hole_weights(const HandSpec& hand);

/// Reads a range by itself, behind a door card that may be kUnseen.
HoleMatrix parse_bare_range(std::string_view text, Card door);

}  // namespace razz::detail
