#pragma once

// What can be read back from a hand's events.
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "razz/action.hpp"
#include "razz/event.hpp"
#include "razz/rules.hpp"
#include "razz/seats.hpp"

namespace razz::detail {

/// The longest hand that the rules allow has under 4,500 steps. A record's hand may be played on.
inline constexpr int kMostSteps = 5000;
inline constexpr int kMostEvents = 2 * kMostSteps;
inline constexpr Chips kMostChips = kMaxSeats * kMaxStack;

/// The action that an event records, if it records one.
std::optional<Action> action_of(EventKind kind);

std::vector<Action> actions_in(std::span<const Event> events);

/// The cards and the actions. That is a hand's `turn`, unless it has steps of other kinds.
std::int64_t turns_in(std::span<const Event> events);

/// With each card that was dealt unseen, and shown later, named in its deal.
std::vector<Event> with_shown_cards(std::vector<Event> events);

/// The cards as they left the deck, with kUnseen for any that the events hide.
Cards dealing_order(std::span<const Event> events);

}  // namespace razz::detail
