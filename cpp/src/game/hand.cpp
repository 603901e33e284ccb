#include "razz/hand.hpp"

#include <algorithm>
#include <string>

#include "razz/detail/cards/deck.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz {
namespace {

using detail::Phase;

detail::State checked_state(const Rules& rules, std::span<const Chips> stacks,
                            const detail::Antes& antes, detail::Log& log) {
  validate(rules);
  detail::check_stacks(stacks);
  for (const Chips ante : antes.amounts) detail::check_range("an ante", ante, 0, kMaxBet);
  log.reserve(4 * stacks.size());
  return {rules, stacks, antes, log};
}

}  // namespace

Hand::Hand(const Rules& rules, std::span<const Chips> stacks, const detail::Antes& antes,
           detail::Stream choices)
    : state_(checked_state(rules, stacks, antes, events_)),
      dice_(choices, state_.betting().players()) {
  std::ranges::copy(stacks, starting_stacks_.begin());
}

Hand::Hand(const Rules& rules, std::span<const Chips> stacks, std::optional<std::uint64_t> seed,
           std::span<const Card> deck)
    : Hand(rules, stacks, detail::Antes::from(rules), detail::Stream(0)) {
  using detail::Deck;
  using detail::Stream;
  detail::check_cards(deck);
  if (seed) {
    const Stream run = Stream::of_run(*seed);
    deck_ = Deck::shuffled(deck, run.of_hand(0, Stream::Use::cards));
    dice_ = {run.of_hand(0, Stream::Use::choices), state_.betting().players()};
  } else {
    detail::SecureStream secure;
    deck_ = Deck::shuffled(deck, secure);
    dice_ = {Stream(secure.next_word()), state_.betting().players()};
  }
  play_on();
}

void Hand::check_turn(std::optional<int> seat) const {
  if (is_over()) throw IllegalAction("cannot act: the hand is over");
  if (state_.phase() != Phase::act) throw IllegalAction("cannot act: the record stops here");
  if (seat && (*seat < 0 || *seat >= state_.betting().players())) {
    throw IllegalAction("there is no seat " + std::to_string(*seat) +
                        " (if that is an amount, leave it out: the limit fixes it)");
  }
  if (seat && *seat != state_.betting().actor()) {
    throw IllegalAction("seat " + std::to_string(*seat) + " is out of turn: seat " +
                        std::to_string(state_.betting().actor()) + " is to act");
  }
}

void Hand::act(Action action, std::optional<int> seat) {
  check_turn(seat);
  state_.betting().check_legal(action);
  // With room for the rest of the hand's dealing and paying, nothing below can fail half-way.
  constexpr std::size_t kMostEventsAStep = 128;
  if (events_.capacity() < events_.size() + kMostEventsAStep) {
    events_.reserve(2 * events_.size() + kMostEventsAStep);
  }
  decisions_.reserve(events_.capacity());
  decisions_.push_back(decision_of(state_.betting(), action));
  dice_.roll(state_.betting().actor());
  state_.act(action, events_);
  play_on();
}

void Hand::play_on() {
  while (state_.phase() == Phase::deal && dealt_ < deck_.size()) {
    state_.deal(deck_[dealt_++], events_);
  }
  if (state_.phase() != Phase::pay) return;
  // A record's hand, played further, may come to a showdown of cards that nobody saw.
  for (const int seat : state_.at_showdown()) {
    if (std::ranges::count(state_.boards().cards(seat), kUnseen) > 0) return;
  }
  for (const int seat : state_.showdown_order()) {
    events_.push_back({EventKind::show, state_.betting().street(), seat});
    for (const Card card : state_.boards().cards(seat)) events_.back().cards.push_back(card);
  }
  pay(state_.pots());
}

void Hand::pay(const Pots& pots) {
  pots_ = pots;
  state_.pay(pots_, events_);
}

View Hand::view(int seat) const {
  if (seat == kNoSeat) return {state_, seat, 0, decisions_};
  detail::check_range("seat", seat, 0, state_.betting().players() - 1);
  return {state_, seat, dice_.peek(seat), decisions_};
}

Snapshot Hand::snapshot(int seat) const {
  Snapshot snapshot = detail::take_snapshot(view(seat), events_);
  // A hand whose cards come from a history or a search has no stream of its own.
  snapshot.has_random = dice_.stream().start() != 0;
  return snapshot;
}

Chips Hand::rake() const {
  Chips rake = 0;
  for (const Pot& pot : pots_) rake += pot.rake;
  return rake;
}

detail::InlineVector<Chips, kMaxSeats> Hand::payoffs() const {
  detail::InlineVector<Chips, kMaxSeats> payoffs;
  if (!is_over()) return payoffs;
  for (int seat = 0; seat < state_.betting().players(); ++seat) {
    payoffs.push_back(state_.betting().stack(seat) - starting_stacks_[seat]);
  }
  return payoffs;
}

detail::InlineVector<int, kMaxSeats> Hand::showdown_order() const {
  if (!is_over()) return {};
  return state_.showdown_order();
}

}  // namespace razz
