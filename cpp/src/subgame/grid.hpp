#pragma once

// A grid has a row for each holding: the ranks that a player's down cards can have.
#include <array>
#include <cstdint>

#include "game/public_state.hpp"
#include "razz/ranges.hpp"

namespace razz::detail {

/// A row is two hole cards, and on seventh street the last card too.
inline constexpr std::size_t kLastRows = kHoles * kRanks;
constexpr std::size_t rows_on(int street) { return street == 7 ? kLastRows : kHoles; }

/// The ranks of a row, ascending.
std::array<std::uint8_t, 3> ranks_in_row(std::size_t row, int street);
/// Cards for a row, with any last card third. None is among `gone`, by `card_bit`.
DownCards cards_in_row(std::size_t row, int street, std::uint64_t gone);
/// The ways to deal a row's cards.
int ways_in_row(std::size_t row, int street, const ByRank& deck);
/// The first seventh-street row that has the same three ranks.
std::size_t first_row_like(std::size_t row);

/// The actor's row. A community card is its last card.
std::uint16_t row_of(const InfoState& info);

/// The ranks of the cards that are not among `seen`, by `card_bit`.
ByRank ranks_left(std::uint64_t seen);
/// The up-cards and the actor's own.
std::uint64_t seen_in(const InfoState& info);

}  // namespace razz::detail
