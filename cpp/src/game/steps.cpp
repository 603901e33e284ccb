// How a Hand moves on, once a move has been found legal.
#include <algorithm>
#include <utility>

#include "game/moves.hpp"
#include "razz/hand.hpp"

namespace razz {
namespace {

using detail::Move;
using detail::Phase;

template <class Item>
void make_room(std::vector<Item>& items, std::size_t more) {
  constexpr std::size_t kUsualHand = 64;
  if (items.capacity() < items.size() + more) items.reserve(2 * items.size() + more + kUsualHand);
}

}  // namespace

void Hand::play(const Move& move, const detail::SeatNumbers& numbers) {
  detail::check_move(*this, move, numbers);
  // With room for the rest of the hand's dealing and paying, nothing below can fail half-way.
  make_room(events_, 128);
  make_room(decisions_, 2);
  make_room(moves_, 1);

  const std::optional<Wait> before = waiting_for();
  moves_.push_back(move);
  make(move);
  play_on();
  // A forfeit moves the turn only if it changes whose step it is.
  const bool is_counted = move.is_action() || move.kind == Move::Kind::deal;
  if (!is_counted && waiting_for() != before) ++uncounted_turns_;
}

void Hand::make(const Move& move) {
  const detail::Betting& betting = state_.betting();
  const bool was_dealing = state_.phase() == Phase::deal;
  if (move.is_action()) {
    if (state_.phase() == Phase::opener) state_.open_instead(move.seat, openers_);
    moves_.back().seat = betting.actor();
    rng_.roll(betting.actor());
    take(static_cast<Action>(move.kind));
  } else if (move.kind == Move::Kind::deal) {
    give(move.cards[0]);
  } else if (move.kind == Move::Kind::show) {
    for (const Card card : move.cards) state_.name(move.seat, card);
    turn_over(move.seat);
  } else if (move.kind == Move::Kind::muck) {
    detail::log_event(events_, EventKind::muck, betting.street(), move.seat);
    state_.muck(move.seat, events_);
  } else {
    settle_bring_in(move.seat);
    give_up(move.seat);
  }
  if (was_dealing && state_.phase() == Phase::act) find_opener();
  if (state_.phase() == Phase::opener) state_.open_among(openers_);
}

void Hand::find_opener() {
  openers_ = state_.boards().possible_openers(state_.betting().street(), state_.betting().live());
  state_.open_among(openers_);
}

// One who owes it posts it. While that is in doubt, one who leaves without posting did not owe it.
void Hand::settle_bring_in(int forfeiter) {
  const detail::Betting& betting = state_.betting();
  if (forfeiter == betting.actor() && betting.bring_in_is_owed()) take(Action::call);
  if (state_.phase() != Phase::opener || betting.street() > 3) return;
  for (const int opener : Seats(openers_)) {
    if (betting.first_to_act(Seats::of(opener)).has(forfeiter)) openers_.remove(opener);
  }
}

void Hand::play_on() {
  turn_up_all_ins();
  while (state_.phase() == Phase::deal && dealt_ < deck_.size()) {
    give(deck_[dealt_++]);
    turn_up_all_ins();
  }
  if (state_.phase() == Phase::pay) show_down();
}

void Hand::turn_up_all_ins() {
  const detail::Betting& betting = state_.betting();
  if (showdown_ != Showdown::ask || !betting.is_over() || betting.all_in().empty() ||
      state_.street_dealt() < 3) {
    return;
  }
  for (const int seat : state_.showdown_order()) {
    if ((betting.live() - shown_).has(seat) && betting.live().several() &&
        !state_.boards().has_unseen(seat)) {
      turn_over(seat);
    }
  }
}

void Hand::show_down() {
  // A record's hand, played further, may come to a showdown of cards that nobody saw.
  for (const int seat : record_ ? state_.at_showdown() : Seats()) {
    if (state_.boards().has_unseen(seat)) return;
  }
  if (showdown_order_.empty()) {
    showdown_order_ = state_.showdown_order();
    const auto turn = [this, order = showdown_order_](int seat) {
      return std::pair(-state_.betting().paid(seat),
                       std::ranges::find(order, seat) - order.begin());
    };
    if (side_pots_first_) std::ranges::sort(showdown_order_, {}, turn);
  }
  for (const int seat : showdown_order_) {
    // All the live players contest the main pot, so only the last one left is not asked.
    const Seats live = state_.betting().live();
    if (!(live - shown_).has(seat) || !live.several()) continue;
    if (showdown_ != Showdown::all || state_.boards().has_unseen(seat)) {
      asked_ = seat;
      return;
    }
    turn_over(seat);
  }
  asked_ = kNoSeat;
  pay(pots_due());
}

void Hand::give(Card card) {
  if (!shown_.empty()) {
    const int seat = state_.recipient();
    if (seat != kNoSeat && (card == kUnseen || state_.betting().street() == 7)) shown_.remove(seat);
  }
  state_.deal(card, events_);
}

void Hand::take(Action action) {
  decisions_.push_back(decision_of(state_.betting(), action));
  state_.act_at_table(action, events_);
}

void Hand::turn_over(int seat, std::optional<std::span<const Card>> named) {
  Event event{EventKind::show, state_.street_begun(), seat};
  for (int index = 0; const Card card : state_.boards().cards(seat)) {
    const bool on_view =
        detail::is_up_card(index++) || !named || std::ranges::count(*named, card) > 0;
    event.cards.push_back(on_view ? card : kUnseen);
  }
  events_.push_back(event);
  shown_.add(seat);
}

void Hand::give_up(int seat) {
  decisions_.push_back({static_cast<std::uint8_t>(state_.street_begun()),
                        static_cast<std::uint8_t>(seat), Action::fold});
  state_.forfeit(seat, events_);
}

Pots Hand::pots_due(Seats closers) const {
  const detail::Betting& betting = state_.betting();
  if (betting.dropped().empty()) return state_.pots();
  // A larger ante is no wager that others failed to cover, but a short one falls short of all.
  BySeat<Chips> posted{};
  const bool are_in_paid = antes_.kind == detail::Antes::Kind::trimmed;
  for (int seat = 0; are_in_paid && seat < betting.players(); ++seat) {
    posted[seat] = std::min(antes_.amounts[seat], starting_stacks_[seat]);
  }
  BySeat<Chips> largest_first = posted;
  std::ranges::sort(largest_first, std::greater());
  const Chips matched = largest_first[1];
  BySeat<Chips> wagers{};
  for (int seat = 0; seat < betting.players(); ++seat) {
    const bool is_short = posted[seat] == starting_stacks_[seat];
    wagers[seat] = betting.paid(seat) - (is_short ? matched : std::min(posted[seat], matched));
  }
  return state_.pots(wagers, closers);
}

void Hand::pay(const Pots& pots) {
  pots_ = pots;
  state_.pay(pots_, events_);
}

}  // namespace razz
