// A hand that agrees with a view. It is played again from the view's events, with new hidden cards.
#include <algorithm>
#include <tuple>

#include "game/hand_access.hpp"
#include "game/log.hpp"
#include "game/moves.hpp"
#include "razz/detail/cards/deck.hpp"
#include "replay/record.hpp"
#include "system/text.hpp"

namespace razz {
namespace {

using namespace detail;

// Whether the view has nothing that only a real table gives.
bool is_plain(const Snapshot& view) {
  const auto is_a_tables = [](const Event& event) { return event.kind > EventKind::award; };
  return view.turn == turns_in(view.events) && std::ranges::none_of(view.events, is_a_tables);
}

// Fills the unseen places in the deals, and returns the cards left over.
template <class Source>
Cards redraw(std::vector<Event>& events, Source& source) {
  Cards known;
  for (const Card card : dealing_order(events)) {
    if (card != kUnseen) known.push_back(card);
  }
  check_cards(known);
  const Cards deck = Deck::shuffled(known, source);
  std::size_t next = known.size();
  for (Event& event : events) {
    for (Card& card : event.cards) {
      if (event.kind == EventKind::deal && card == kUnseen && next < kDeckSize) card = deck[next++];
    }
  }
  Cards rest;
  while (next < kDeckSize) rest.push_back(deck[next++]);
  return rest;
}

bool agrees(const Hand& hand, const Snapshot& view) {
  const auto table = [](const Snapshot& s) {
    return std::tie(s.live, s.stacks, s.bets, s.pot, s.street, s.actor, s.legal_actions, s.to_call,
                    s.raise_to, s.wagers);
  };
  const auto same = [](const Event& a, const Event& b) {
    return a.kind == b.kind && a.seat == b.seat && a.amount == b.amount;
  };
  const auto fits = [](Card drawn, Card seen) { return seen == kUnseen || drawn == seen; };
  const Snapshot ours = take_snapshot(hand.view(view.seat), {});
  return table(ours) == table(view) && std::ranges::equal(ours.hole, view.hole, fits) &&
         std::ranges::equal(hand.events(), view.events, same);
}

// The ways that the antes may have been set, likeliest first. Events give only what was posted,
// and one who is all-in for that may have owed more.
std::vector<Antes> antes_implied_by(const Snapshot& view, std::span<const Event> events) {
  Antes posted;
  for (const Event& event : events) {
    if (event.kind == EventKind::ante) posted.amounts[event.seat] = event.amount;
  }
  const Chips chip = view.rules.chip;
  const Chips largest = std::ranges::max(posted.amounts);
  const Chips usual = std::max(view.rules.ante, (largest + chip - 1) / chip * chip);
  const std::vector<Chips> stacks = starting_stacks(view);
  std::vector<Antes> all;
  for (const Chips owed : {usual, usual + chip}) {
    std::vector<Antes> ways{posted};
    for (int seat = 0; seat < view.players; ++seat) {
      if (posted.amounts[seat] != stacks[seat] || stacks[seat] == owed) continue;
      for (std::size_t way = 0, count = ways.size(); way < count; ++way) {
        ways.push_back(ways[way]);
        ways[way].amounts[seat] = owed;
      }
    }
    all.insert(all.end(), ways.begin(), ways.end());
  }
  return all;
}

std::optional<Move> move_of(const Event& event, const Hand& hand) {
  if (const std::optional<Action> action = action_of(event.kind))
    return acting(*action, event.seat);
  if (event.kind == EventKind::muck) return Move{Move::Kind::muck, event.seat};
  if (event.kind == EventKind::forfeit) return Move{Move::Kind::forfeit, event.seat};
  const bool is_asked = hand.waiting_for() == Wait{Wait::Kind::show, event.seat};
  if (event.kind == EventKind::show && is_asked) return Move{Move::Kind::show, event.seat};
  return std::nullopt;
}

// Most views come from a hand that a deck and the rules account for.
std::optional<Hand> as_dealt(const Snapshot& view, const std::vector<Event>& events, Stream choices,
                             Showdown showdown, std::span<const Chips> antes = {},
                             HandAccess::Conventions conventions = {true, true}) {
  const auto is_odd = [&view](Chips ante) { return ante % view.rules.chip != 0 || ante > kMaxBet; };
  if (std::ranges::any_of(antes, is_odd)) return std::nullopt;
  Hand hand = HandAccess::undealt({.rules = view.rules,
                                   .stacks = starting_stacks(view),
                                   .showdown = showdown,
                                   .antes = {antes.begin(), antes.end()}},
                                  choices, conventions);
  HandAccess::add_cards(hand, dealing_order(events));
  try {
    for (const Event& event : events) {
      if (const std::optional<Move> move = move_of(event, hand)) HandAccess::play(hand, *move);
    }
  } catch (const IllegalAction&) {
    return std::nullopt;
  }
  if (!agrees(hand, view)) return std::nullopt;
  return hand;
}

std::optional<Hand> as_recorded(const Snapshot& view, const std::vector<Event>& events,
                                Stream choices, const Antes& antes) {
  Record record{view.rules, antes, starting_stacks(view), steps_in(events)};
  record.winnings.resize(view.players);
  Seats mucked = Seats::first(view.players) - view.live;
  for (const Event& event : events) {
    if (event.kind == EventKind::fold || event.kind > EventKind::award) mucked.remove(event.seat);
    if (event.kind == EventKind::award) record.winnings[event.seat] += event.amount;
  }
  for (const int seat : mucked) record.steps.push_back({Step::Kind::muck, seat});
  // Antes that differ are dead money, except in some records.
  const auto [least, most] = std::ranges::minmax(std::span(antes.amounts).first(view.players));
  using enum Antes::Kind;
  for (const Antes::Kind kind :
       {least == most ? trimmed : dead, least == most ? untrimmed : trimmed}) {
    record.antes.kind = kind;
    try {
      if (Hand hand = replay(record, choices); agrees(hand, view)) return hand;
    } catch (const BadStep&) {
      continue;
    }
  }
  return std::nullopt;
}

// A history may not show that a forfeit came before the street's last card, except by who opens.
std::optional<Hand> with_forfeits_sooner(Snapshot view, std::vector<Event> events, Stream choices,
                                         const Antes& antes) {
  std::size_t end = events.size();
  while (end > 0 && events[end - 1].kind == EventKind::forfeit) --end;
  if (end == 0 || end == events.size() || events[end - 1].kind != EventKind::deal) return {};
  for (const std::span<Event> all : {std::span(events), std::span(view.events)}) {
    const std::span<Event> tail = all.subspan(end - 1);
    // NOLINTNEXTLINE(modernize-use-ranges): Clang 14 cannot compile the subrange that it returns
    std::rotate(tail.begin(), tail.begin() + 1, tail.end());
  }
  return as_recorded(view, events, choices, antes);
}

// Events do not hold the cards of a first deal that is under way.
bool lacks_cards(const Hand& hand) {
  const State& state = HandAccess::state(hand);
  bool lacks = false;
  for (const int seat : state.betting().live()) lacks = lacks || state.boards().has_unseen(seat);
  return lacks && !hand.is_over();
}

template <class Source>
Hand sample_with(const Snapshot& view, Source source) {
  check_ranges(view);
  std::vector<Event> events = with_shown_cards(view.events);
  const Cards rest = redraw(events, source);
  const Stream choices(source.next_word());
  // The simplest account is taken. A record is the last resort for a real table's view.
  const bool plain = is_plain(view);
  std::optional<Hand> hand = as_dealt(view, events, choices, Showdown::all);
  for (const Antes& antes : hand ? std::vector<Antes>() : antes_implied_by(view, events)) {
    const std::span<const Chips> by_seat = std::span(antes.amounts).first(view.players);
    if (!hand && plain) hand = as_recorded(view, events, choices, antes);
    for (const bool is_usual : {true, false}) {
      for (const Showdown showdown : {Showdown::cash, Showdown::ask}) {
        if (!hand) hand = as_dealt(view, events, choices, showdown, by_seat, {is_usual, is_usual});
      }
    }
    if (!hand && !plain) hand = as_recorded(view, events, choices, antes);
    if (!hand) hand = with_forfeits_sooner(view, events, choices, antes);
  }
  if (!hand || lacks_cards(*hand)) {
    throw Error(
        "cannot sample this view: it is damaged, is half-way through the first deal, has an unseen "
        "up-card or a forfeit in mid-deal, or its result rests on cards never shown");
  }
  HandAccess::add_cards(*hand, rest);
  return std::move(*hand);
}

}  // namespace

Hand sample(const Snapshot& view, std::optional<std::uint64_t> seed) {
  if (!seed) return sample_with(in_hand_seats(view), SecureStream());
  return sample_with(in_hand_seats(view), Stream::of_run(*seed).of_hand(0, Stream::Use::sample));
}

}  // namespace razz
