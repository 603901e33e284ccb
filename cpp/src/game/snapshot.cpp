#include <algorithm>
#include <tuple>
#include <utility>

#include "game/log.hpp"
#include "razz/detail/game/move.hpp"
#include "razz/error.hpp"
#include "razz/view.hpp"
#include "system/text.hpp"

namespace razz {
namespace {

// Seat s becomes `to[s]`. One that has none is left out, and its own view is a spectator's.
Snapshot renumbered(Snapshot view, const BySeat<int>& to, int players) {
  const auto number = [&](int seat) { return seat < 0 || seat >= kMaxSeats ? kNoSeat : to[seat]; };
  std::vector<Event> events = std::exchange(view.events, {});
  Snapshot moved = view;
  moved.events = std::move(events);
  moved.players = players;
  moved.seat = number(view.seat);
  moved.actor = number(view.actor);
  moved.boards = {};
  moved.stacks = moved.bets = {};
  moved.live = moved.not_dealt_in = moved.empty_seats = {};
  for (int seat = 0; seat < view.players; ++seat) {
    if (to[seat] == kNoSeat) continue;
    moved.boards[to[seat]] = view.boards[seat];
    moved.stacks[to[seat]] = view.stacks[seat];
    moved.bets[to[seat]] = view.bets[seat];
    moved.live.add(to[seat], view.live.has(seat));
  }
  for (Event& event : moved.events) event.seat = number(event.seat);
  return moved;
}

}  // namespace

Options Snapshot::options() const {
  Options options;
  if (actor < 0 || actor >= kMaxSeats) return options;
  const auto offer = [&](Action action, EventKind verb, Chips cost) {
    if (!legal_actions.has(action)) return;
    options.push_back({action, verb, cost, cost > 0 && cost == stacks[actor]});
  };
  const bool opens = bets == BySeat<Chips>{};
  offer(Action::fold, EventKind::fold, 0);
  offer(Action::call, detail::verb_of_call(street, opens, to_call), to_call);
  offer(Action::raise, detail::verb_of_raise(street, opens, wagers),
        raise_to.value_or(0) - bets[actor]);
  return options;
}

Options View::options() const { return detail::take_snapshot(*this, {}).options(); }

bool operator==(const Snapshot& a, const Snapshot& b) {
  const auto fields = [](const Snapshot& s) {
    return std::tie(s.seat, s.rules, s.players, s.hole, s.boards, s.community, s.live, s.stacks,
                    s.bets, s.pot, s.street, s.wagers, s.actor, s.legal_actions, s.to_call,
                    s.raise_to, s.events, s.turn, s.not_dealt_in, s.empty_seats);
  };
  return fields(a) == fields(b);
}

void detail::refuse_seat(int seat, int players) {
  throw Error("seat must be 0 to " + std::to_string(players - 1) + ", not " + std::to_string(seat));
}

void detail::hide_down_cards(Event& event, int viewer) {
  if (event.kind != EventKind::deal || event.seat == kNoSeat || event.seat == viewer) return;
  int index = event.street == 3 ? 0 : event.street - 1;
  for (Card& card : event.cards) {
    if (!is_up_card(index++)) card = kUnseen;
  }
}

std::vector<Event> detail::events_seen(std::span<const Event> log, int viewer, std::size_t since) {
  const std::span<const Event> latest = log.subspan(std::min(since, log.size()));
  std::vector<Event> events(latest.begin(), latest.end());
  for (Event& event : events) hide_down_cards(event, viewer);
  return events;
}

Snapshot detail::take_snapshot(const View& view, std::vector<Event> events) {
  for (Event& event : events) hide_down_cards(event, view.seat());
  Snapshot snapshot{.seat = view.seat(),
                    .rules = view.rules(),
                    .players = view.players(),
                    .hole = view.hole(),
                    .community = view.community(),
                    .live = view.live(),
                    .pot = view.pot(),
                    .street = view.street(),
                    .wagers = view.wagers(),
                    .actor = view.actor(),
                    .legal_actions = view.legal_actions(),
                    .to_call = view.to_call(),
                    .raise_to = view.raise_to(),
                    .events = std::move(events),
                    .random = view.random()};
  snapshot.turn = turns_in(snapshot.events);
  for (int seat = 0; seat < view.players(); ++seat) {
    for (const Card card : view.board(seat)) snapshot.boards[seat].push_back(card);
    snapshot.stacks[seat] = view.stack(seat);
    snapshot.bets[seat] = view.bet(seat);
  }
  return snapshot;
}

void detail::check_ranges(const Snapshot& view) {
  check_range("players", view.players, 2, kMaxSeats);
  check_range("street", view.street, 3, 7);
  check_range("wagers", view.wagers, 0, kHighestCap);
  check_range("to_call", view.to_call, 0, kMostChips);
  validate(view.rules);
  for (const Chips stack : view.stacks) check_range("a stack", stack, 0, kMostChips);
  for (const Chips bet : view.bets) check_range("a bet", bet, 0, kMostChips);
  check_range("the number of events", std::ssize(view.events), 0, kMostEvents);
  for (const Event& event : view.events) {
    const bool community = event.kind == EventKind::deal && event.seat == kNoSeat;
    check_range("an event's seat", community ? 0 : event.seat, 0, view.players - 1);
    check_range("an event's street", event.street, 3, 7);
    check_range("an event's amount", event.amount, 0, kMostChips);
  }
}

std::vector<Chips> detail::starting_stacks(const Snapshot& view) {
  std::vector<Chips> stacks(view.stacks.begin(), view.stacks.begin() + view.players);
  for (const Event& event : view.events) {
    const bool gained = event.kind == EventKind::award || event.kind == EventKind::return_uncalled;
    if (event.seat != kNoSeat) stacks[event.seat] += gained ? -event.amount : event.amount;
  }
  return stacks;
}

Snapshot detail::in_table_seats(Snapshot view, Seats dealt_in, int seats) {
  Snapshot seated = renumbered(std::move(view), numbers_at_table(dealt_in), seats);
  seated.not_dealt_in = Seats::first(seats) - dealt_in;
  return seated;
}

Snapshot detail::in_hand_seats(Snapshot view) {
  if (view.not_dealt_in.empty()) return view;
  check_range("players", view.players, 2, kMaxSeats);
  const Seats dealt_in = seats_dealt_in(view);
  if (dealt_in.empty()) throw Error("this view has no hand: none has been started at its table");
  BySeat<int> to{};
  to.fill(kNoSeat);
  for (int place = 0; const int seat : dealt_in) to[seat] = place++;
  return renumbered(std::move(view), to, dealt_in.size());
}

}  // namespace razz
