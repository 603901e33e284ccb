#include "game/log.hpp"

#include "razz/error.hpp"

namespace razz::detail {

std::optional<Action> action_of(EventKind kind) {
  switch (kind) {
    case EventKind::fold: return Action::fold;
    case EventKind::bring_in:
    case EventKind::check:
    case EventKind::call: return Action::call;
    case EventKind::bet:
    case EventKind::complete:
    case EventKind::raise: return Action::raise;
    default: return std::nullopt;
  }
}

std::vector<Action> actions_in(std::span<const Event> events) {
  std::vector<Action> actions;
  for (const Event& event : events) {
    if (const std::optional<Action> action = action_of(event.kind)) actions.push_back(*action);
  }
  return actions;
}

std::int64_t turns_in(std::span<const Event> events) {
  std::int64_t turns = 0;
  for (const Event& event : events) {
    if (event.kind == EventKind::deal) turns += std::ssize(event.cards);
    if (action_of(event.kind)) ++turns;
  }
  return turns;
}

std::vector<Event> with_shown_cards(std::vector<Event> events) {
  BySeat<InlineVector<Card*, 7>> dealt;
  for (Event& event : events) {
    if (event.seat == kNoSeat) continue;
    InlineVector<Card*, 7>& own = dealt[event.seat];
    for (std::size_t index = 0; index < event.cards.size(); ++index) {
      if (event.kind == EventKind::deal && own.size() < 7) {
        own.push_back(&event.cards[index]);
      } else if (index < own.size() && event.cards[index] != kUnseen) {
        *own[index] = event.cards[index];
      }
    }
  }
  return events;
}

Cards dealing_order(std::span<const Event> events) {
  Cards order;
  // Third street's events hold three passes each. Every later card goes out in the last of these.
  for (std::size_t pass = 0; pass < 3; ++pass) {
    for (const Event& event : events) {
      if (event.kind != EventKind::deal || event.cards.size() + pass < 3) continue;
      if (order.size() == kDeckSize) throw Error("these events deal more than a deck");
      order.push_back(event.cards[event.cards.size() + pass - 3]);
    }
  }
  return order;
}

}  // namespace razz::detail
