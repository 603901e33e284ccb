#pragma once

#include <map>
#include <string>

#include "razz/detail/game/match.hpp"

namespace razz::detail {

/// Gives some players their first cards, each written as for `equity`. Every deal that fits is then
/// as likely as it would be by chance. Throws, with the cause, if none does.
void name_cards(Match& match, const std::map<int, std::string>& hands);

}  // namespace razz::detail
