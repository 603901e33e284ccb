#include "razz/hand.hpp"

#include <algorithm>
#include <string>

#include "game/hand_access.hpp"
#include "game/log.hpp"
#include "game/moves.hpp"
#include "razz/detail/cards/deck.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz {
namespace {

using detail::Move;
using detail::Phase;

detail::State checked_state(const Rules& rules, std::span<const Chips> stacks,
                            const detail::Antes& antes, detail::Log& log) {
  validate(rules);
  detail::check_stacks(stacks);
  for (const Chips ante : antes.amounts) detail::check_range("an ante", ante, 0, kMaxBet);
  log.reserve(4 * stacks.size());
  return {rules, stacks, antes, log};
}

detail::Antes antes_of(const HandOptions& options, bool are_dead) {
  detail::Antes antes = detail::Antes::from(options.rules);
  if (options.antes.empty()) return antes;
  // The Hand checks these too, but what follows relies on them.
  validate(options.rules);
  detail::check_stacks(options.stacks);
  if (options.antes.size() != options.stacks.size()) {
    throw Error("there are " + std::to_string(options.stacks.size()) + " stacks but " +
                std::to_string(options.antes.size()) + " antes: give one for each seat");
  }
  for (const Chips ante : options.antes) {
    if (ante % options.rules.chip == 0) continue;
    throw Error("an ante must be a multiple of chip, which is " +
                std::to_string(options.rules.chip) + "; not " + std::to_string(ante));
  }
  std::ranges::copy(options.antes, antes.amounts.begin());
  // Equal ones are an ordinary ante.
  const auto [least, most] = std::ranges::minmax(options.antes);
  if (least != most && are_dead) antes.kind = detail::Antes::Kind::dead;
  return antes;
}

// A seat's first two cards are logged only with the third.
Turn cards_not_yet_logged(const detail::State& state, Dealing dealer) {
  if (dealer != Dealing::manual || state.street_dealt() >= 3) return 0;
  Turn cards = 0;
  for (const int seat : state.betting().live()) cards += std::ssize(state.boards().cards(seat)) % 3;
  return cards;
}

int checked_seat(int seat, const View& table) {
  detail::check_range("seat", seat, 0, table.players() - 1);
  return seat;
}

}  // namespace

Hand::Hand(const Rules& rules, std::span<const Chips> stacks, const detail::Antes& antes,
           detail::Stream choices)
    : state_(checked_state(rules, stacks, antes, events_)),
      rng_(choices, state_.betting().players()),
      antes_(antes) {
  std::ranges::copy(stacks, starting_stacks_.begin());
}

Hand::Hand(const Rules& rules, std::span<const Chips> stacks, std::optional<std::uint64_t> seed,
           std::span<const Card> deck)
    : Hand(rules, stacks, detail::Antes::from(rules), detail::Stream(0)) {
  shuffle(seed, 0, deck);
}

Hand Hand::from_options(const HandOptions& options) {
  return detail::HandAccess::dealt(options, 0);
}

Hand detail::HandAccess::undealt(const HandOptions& options, Stream choices,
                                 Conventions conventions) {
  check_options(options.dealer, options.showdown);
  Hand hand(options.rules, options.stacks, antes_of(options, conventions.dead_antes), choices);
  hand.dealer_ = options.dealer;
  hand.showdown_ = options.showdown;
  hand.side_pots_first_ = options.showdown == Showdown::cash && conventions.side_pots_first;
  return hand;
}

void Hand::shuffle(std::optional<std::uint64_t> seed, std::int64_t number,
                   std::span<const Card> first) {
  using detail::Deck;
  using detail::Stream;
  detail::check_cards(first);
  const bool has_deck = dealer_ == Dealing::automatic;
  if (!has_deck && !first.empty()) throw Error("a manual dealer has no deck: deal those cards");
  if (seed) {
    const Stream run = Stream::of_run(*seed);
    if (has_deck) deck_ = Deck::shuffled(first, run.of_hand(number, Stream::Use::cards));
    rng_ = {run.of_hand(number, Stream::Use::choices), state_.betting().players()};
  } else {
    detail::SecureStream secure;
    if (has_deck) deck_ = Deck::shuffled(first, secure);
    rng_ = {Stream(secure.next_word()), state_.betting().players()};
  }
  play_on();
}

std::optional<Wait> Hand::waiting_for() const {
  if (state_.phase() == Phase::act || state_.phase() == Phase::opener) {
    return Wait{Wait::Kind::action, state_.betting().actor()};
  }
  if (state_.phase() == Phase::deal && dealer_ == Dealing::manual) {
    return Wait{Wait::Kind::card, state_.recipient()};
  }
  if (asked_ != kNoSeat) return Wait{Wait::Kind::show, asked_};
  return std::nullopt;
}

Turn Hand::turn() const {
  return detail::turns_in(events_) + uncounted_turns_ + cards_not_yet_logged(state_, dealer_);
}

void Hand::act_at(Action action, std::optional<int> seat, std::optional<Turn> turn) {
  if (turn) detail::check_turn(turn, this->turn());
  if (seat && !is_over() && (*seat < 0 || *seat >= state_.betting().players())) {
    throw IllegalAction("there is no seat " + std::to_string(*seat) +
                        " (if that is an amount, leave it out: the limit fixes it)");
  }
  play(detail::acting(action, seat.value_or(kNoSeat)), detail::kOwnNumbers);
}

void Hand::deal(Card card, std::optional<Turn> turn) {
  detail::check_turn(turn, this->turn());
  play(detail::dealing(card), detail::kOwnNumbers);
}

void Hand::show(int seat, std::span<const Card> cards, std::optional<Turn> turn) {
  detail::check_turn(turn, this->turn());
  play(detail::showing(checked_seat(seat, view()), cards), detail::kOwnNumbers);
}

void Hand::muck(int seat, std::optional<Turn> turn) {
  detail::check_turn(turn, this->turn());
  play({Move::Kind::muck, checked_seat(seat, view())}, detail::kOwnNumbers);
}

void Hand::forfeit(int seat) {
  play({Move::Kind::forfeit, checked_seat(seat, view())}, detail::kOwnNumbers);
}

View Hand::view(int seat) const {
  if (seat == kNoSeat) return {state_, seat, 0, decisions_};
  detail::check_range("seat", seat, 0, state_.betting().players() - 1);
  return {state_, seat, rng_.peek(seat), decisions_};
}

Snapshot Hand::snapshot(int seat) const {
  Snapshot snapshot = detail::take_snapshot(view(seat), events_);
  // A hand whose cards come from a history has no stream of its own.
  snapshot.has_random = rng_.stream().start() != 0;
  snapshot.turn += uncounted_turns_ + cards_not_yet_logged(state_, dealer_);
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
  return showdown_order_;
}

}  // namespace razz
