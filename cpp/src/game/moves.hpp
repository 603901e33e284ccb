#pragma once

// What a Hand and a Table ask of a caller's move.
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "razz/hand.hpp"

namespace razz::detail {

inline constexpr std::array<std::string_view, 7> kMoveNames{"fold", "call", "raise",  "deal",
                                                            "show", "muck", "forfeit"};
inline constexpr std::array<std::string_view, 2> kDealerNames{"auto", "manual"};
inline constexpr std::array<std::string_view, 3> kShowdownNames{"all", "ask", "cash"};
inline constexpr std::array<std::string_view, 3> kWaitNames{"card", "action", "show"};

// These throw unless their arguments are in range.
Move acting(Action action, int seat);
Move dealing(Card card);
Move showing(int seat, std::span<const Card> cards);
void check_options(Dealing dealer, Showdown showdown);

/// Throws an IllegalAction unless `given` is missing or is `current`.
void check_turn(std::optional<Turn> given, Turn current);

/// Throws an IllegalAction unless the hand allows the move. Its message names no hidden card.
void check_move(const Hand& hand, const Move& move, const SeatNumbers& numbers);

/// "seat 3".
inline std::string seat_name(int seat) { return "seat " + std::to_string(seat); }

}  // namespace razz::detail
