#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "razz/card.hpp"
#include "razz/rules.hpp"
#include "razz/seats.hpp"

namespace razz {

enum class EventKind : std::uint8_t {
  ante,
  deal,
  bring_in,
  check,
  call,
  bet,
  complete,
  raise,
  fold,
  return_uncalled,
  show,
  award,
  muck,
  forfeit,
};

/// One line of a hand's log. A deal holds one player's cards for one street, in dealing order.
/// Where a forfeit cuts the first deal short, it has the one or two that were out.
struct Event {
  EventKind kind = EventKind::ante;
  int street = 3;
  int seat = kNoSeat;  // kNoSeat for the community card
  Chips amount = 0;    // the chips moved
  Holding cards = {};

  friend bool operator==(const Event&, const Event&) = default;
};

namespace detail {

inline constexpr std::array<std::string_view, 14> kEventNames{
    "ante",  "deal", "bring-in", "check", "call",  "bet",  "complete",
    "raise", "fold", "return",   "show",  "award", "muck", "forfeit"};

}  // namespace detail
}  // namespace razz
