#include "razz/view.hpp"

#include <algorithm>

#include "formats/fields.hpp"
#include "game/rules_fields.hpp"
#include "system/text.hpp"

namespace razz {
namespace {

using namespace detail::json;

std::string event_json(const Event& event) {
  return object({
      {"kind", name(detail::kEventNames.at(static_cast<std::size_t>(event.kind)))},
      {"street", number(event.street)},
      {"seat", unless(kNoSeat, event.seat)},
      {"amount", number(event.amount)},
      {"cards", of_cards(event.cards)},
  });
}

}  // namespace

std::string to_json(const Snapshot& snapshot) {
  detail::check_range("players", snapshot.players, 2, kMaxSeats);
  const Seats seats = Seats::first(snapshot.players);
  detail::InlineVector<int, 3> legal;
  for (int action = 0; action < 3; ++action) {
    if (snapshot.legal_actions.has(static_cast<Action>(action))) legal.push_back(action);
  }
  const int version = std::max(detail::version_for(snapshot.rules),
                               detail::is_plain(snapshot) ? 1 : detail::kTableVersion);
  const auto stack = [&](int seat) {
    return snapshot.empty_seats.has(seat) ? "null" : number(snapshot.stacks[seat]);
  };
  std::vector<Field> fields{
      {"version", number(version)},
      {"seat", unless(kNoSeat, snapshot.seat)},
      {"rules", of_rules(snapshot.rules, version)},
      {"hole", of_cards(snapshot.hole)},
      {"boards", list(seats, [&](int seat) { return of_cards(snapshot.boards[seat]); })},
      {"community", unless(kUnseen, snapshot.community.value_or(kUnseen))},
      {"live", list(seats, [&](int seat) { return flag(snapshot.live.has(seat)); })},
      {"stacks", list(seats, stack)},
      {"bets", list(seats, [&](int seat) { return number(snapshot.bets[seat]); })},
      {"pot", number(snapshot.pot)},
      {"street", number(snapshot.street)},
      {"wagers", number(snapshot.wagers)},
      {"actor", unless(kNoSeat, snapshot.actor)},
      {"legal_actions", list(legal, [](int action) { return number(action); })},
      {"to_call", number(snapshot.to_call)},
      {"raise_to", unless(0, snapshot.raise_to.value_or(0))},
      {"events", list(snapshot.events, event_json)},
  };
  if (version >= detail::kTableVersion) {
    fields.emplace_back("turn", number(snapshot.turn));
    fields.emplace_back("dealt_in", list(seats - snapshot.not_dealt_in, number));
  }
  return object(fields);
}

}  // namespace razz
