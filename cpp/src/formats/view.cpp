// A view as JSON.
#include "razz/view.hpp"

#include <algorithm>
#include <limits>

#include "formats/fields.hpp"
#include "formats/migrations.hpp"
#include "game/log.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz {
namespace {

using namespace detail;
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

std::string option_json(const Option& option) {
  return object({
      {"action", number(static_cast<int>(option.action))},
      {"verb", name(kEventNames.at(static_cast<std::size_t>(option.verb)))},
      {"cost", number(option.cost)},
      {"all_in", flag(option.all_in)},
  });
}

// Each field is checked by itself. Whatever plays from a view checks that they agree.
Event event_from(const Value& fields, int players) {
  const Event event{static_cast<EventKind>(fields["kind"].choice(kEventNames)),
                    static_cast<int>(fields["street"].number(3, 7)),
                    seat_from(fields["seat"], players), fields["amount"].number(0, kMostChips),
                    cards_from(fields["cards"], 7)};
  fields.check_fields(5);
  return event;
}

LegalActions legal_from(const Value& value) {
  unsigned bits = 0;
  for (const Value& action : value.items(0, 3)) bits |= 1U << action.number(0, 2);
  if (bits == 0) return {};
  const LegalActions legal((bits & 1) != 0, (bits & 4) != 0);
  if (legal.bits() != bits) throw Error("legal_actions must have the call, 1, unless it is empty");
  return legal;
}

Snapshot view_from(Value fields) {
  if (fields.has("format")) {
    throw Error(fields.has("seats") ? "this is a saved table, which Table.from_json reads"
                                    : "this is a saved hand, which Hand.from_json reads");
  }
  migrate_view(fields);
  const std::size_t count = fields["stacks"].items(2, kMaxSeats).size();
  const auto players = static_cast<int>(count);
  Snapshot view{.seat = seat_from(fields["seat"], players),
                .rules = rules_from(fields["rules"]),
                .players = players,
                .hole = cards_from(fields["hole"], 3),
                .pot = fields["pot"].number(0, kMostChips),
                .street = static_cast<int>(fields["street"].number(3, 7)),
                .wagers = static_cast<int>(fields["wagers"].number(0, kHighestCap)),
                .actor = seat_from(fields["actor"], players),
                .legal_actions = legal_from(fields["legal_actions"]),
                .to_call = fields["to_call"].number(0, kMostChips),
                .has_random = false};
  validate(view.rules);
  for (int seat = 0; seat < players; ++seat) {
    const auto own = [&](std::string_view name) -> const Value& {
      return fields[name].items(count, count)[seat];
    };
    view.boards[seat] = cards_from(own("boards"), 4);
    view.live.add(seat, own("live").flag());
    view.empty_seats.add(seat, own("stacks").is_null());
    if (!view.empty_seats.has(seat)) view.stacks[seat] = own("stacks").number(0, kMostChips);
    view.bets[seat] = own("bets").number(0, kMostChips);
  }
  if (!fields["community"].is_null()) {
    view.community = static_cast<Card>(fields["community"].number(0, kDeckSize - 1));
  }
  if (!fields["raise_to"].is_null()) view.raise_to = fields["raise_to"].number(1, kMostChips);
  for (const Value& event : fields["events"].items(0, kMostEvents)) {
    view.events.push_back(event_from(event, players));
  }
  view.turn = fields["turn"].number(0, std::numeric_limits<std::int64_t>::max());
  view.not_dealt_in = Seats::first(players);
  for (const Value& seat : fields["dealt_in"].items(0, count)) {
    view.not_dealt_in.remove(static_cast<int>(seat.number(0, players - 1)));
  }
  // The options follow from the rest, so they are not read, and need not be there.
  fields.check_fields(fields.has("options") ? 20 : 19);
  return view;
}

}  // namespace

std::string to_json(const Snapshot& snapshot) {
  detail::check_range("players", snapshot.players, 2, kMaxSeats);
  const Seats seats = Seats::first(snapshot.players);
  detail::InlineVector<int, 3> legal;
  for (int action = 0; action < 3; ++action) {
    if (snapshot.legal_actions.has(static_cast<Action>(action))) legal.push_back(action);
  }
  const auto stack = [&](int seat) {
    return snapshot.empty_seats.has(seat) ? "null" : number(snapshot.stacks[seat]);
  };
  return object({
      {"version", number(kVersion)},
      {"seat", unless(kNoSeat, snapshot.seat)},
      {"rules", of_rules(snapshot.rules)},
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
      {"options", list(snapshot.options(), option_json)},
      {"events", to_json(snapshot.events)},
      {"turn", number(snapshot.turn)},
      {"dealt_in", list(seats - snapshot.not_dealt_in, number)},
  });
}

std::string to_json(std::span<const Event> events) { return list(events, event_json); }

Snapshot Snapshot::from_json(std::string_view text) {
  try {
    return view_from(Value::parse(text));
  } catch (const Error& error) {
    throw Error(std::string("cannot read the view: ") + error.what(), ErrorCode::bad_save);
  }
}

}  // namespace razz
