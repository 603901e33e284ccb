#include "razz/detail/game/state.hpp"

namespace razz::detail {

void State::deal(Card card, Log& log) {
  assert(phase() == Phase::deal);
  if (boards_.deal(card, betting_.street(), betting_.live(), log)) open();
}

bool State::community_is_coming() const {
  return street_dealt() < 7 && boards_.will_run_short(street_dealt(), betting_.live());
}

Pots State::pots() const {
  Pots pots;
  for_each_pot([&pots](const Pot& pot) { pots.push_back(pot); });
  return pots;
}

void State::split(Pot& pot) const {
  BySeat<int> priority{};
  for (const int seat : pot.winners) priority[seat] = boards_.odd_chip_priority(seat);
  SidePots::split(pot, betting_.rules().chip, priority);
}

void State::pay(const Pots& pots, Log& log) {
  BySeat<Chips> winnings{};
  for (const Pot& pot : pots) {
    for (const int seat : pot.winners) {
      winnings[seat] += pot.share_of(seat);
      log_event(log, EventKind::award, betting_.street(), seat, pot.share_of(seat));
    }
  }
  betting_.award(winnings);
}

InlineVector<int, kMaxSeats> State::showdown_order() const {
  InlineVector<int, kMaxSeats> order;
  Seats waiting = at_showdown();
  if (waiting.empty()) return order;
  int seat = betting_.street() == 7 ? betting_.last_raiser() : kNoSeat;
  if (!waiting.has(seat)) seat = boards_.opener(7, betting_.live());
  while (!waiting.empty()) {
    seat = waiting.clockwise_from(seat);
    order.push_back(seat);
    waiting.remove(seat);
  }
  return order;
}

void State::act_at_table(Action action, Log& log) {
  if (action == Action::fold && !betting_.dropped().empty()) pots_.give_up(betting_.actor());
  act(action, log);
}

void State::muck(int seat, Log& log) {
  assert(betting_.is_over());
  mucked_.add(seat);
  pots_.give_up(seat);
  betting_.drop(seat, street_begun(), log);
}

void State::forfeit(int seat, Log& log) {
  const int street = street_begun();
  // A first deal is logged with its up-card, which these seats will never get.
  const Seats live = betting_.live();
  for (const int left_out : live.rest().several() ? Seats::of(seat) : live) {
    const std::span<const Card> cards = boards_.cards(left_out);
    if (cards.empty() || cards.size() > 2) continue;
    log_event(log, EventKind::deal, 3, left_out);
    for (const Card card : cards) log.back().cards.push_back(card);
  }
  log_event(log, EventKind::forfeit, street, seat);
  pots_.give_up(seat);
  betting_.drop(seat, street, log);
  if (boards_.pass_over(seat) && phase() == Phase::deal &&
      std::ssize(boards_.cards(betting_.live().front())) == street) {
    open();
  }
}

Pots State::pots(const BySeat<Chips>& wagers, Seats closers) const {
  State settled = *this;
  settled.pots_.keep_claims_of(mucked_ | closers, betting_.live(), wagers);
  Pots pots = settled.pots();
  for (Pot& pot : pots) pot.seats = (pot.seats & (betting_.live() | mucked_)) | pot.winners;
  return pots;
}

}  // namespace razz::detail
