#pragma once

#include <cstdint>
#include <memory>

#include "agent/columns.hpp"
#include "razz/detail/game/match.hpp"

namespace razz::detail {

/// What player 0 sees of some hands once third street is dealt, before any action. It has nothing
/// to call and no legal action, and those who are to act are the ones after it in the first round.
std::shared_ptr<Columns> first_views(const Match& match, std::int64_t first, std::size_t hands);

}  // namespace razz::detail
