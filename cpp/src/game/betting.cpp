#include "razz/detail/game/betting.hpp"

#include <string>

#include "razz/error.hpp"

namespace razz::detail {

void refuse_action(std::int64_t number) {
  throw IllegalAction("there is no action " + std::to_string(number) +
                      ": FOLD is 0, CALL is 1 and RAISE is 2");
}

Betting::Betting(const Rules& rules, int street, Chips pot, std::span<const Chips> stacks)
    : rules_(rules),
      pot_(pot),
      dead_(pot),
      live_(Seats::first(static_cast<int>(stacks.size()))),
      players_(static_cast<int>(stacks.size())),
      street_(street) {
  for (const int seat : live_) {
    starts_[seat] = stacks_[seat] = stacks[seat];
    with_chips_.add(seat, stacks[seat] > 0);
    shortest_ = std::min(shortest_, stacks[seat]);
  }
}

void Betting::make_antes_dead(const Antes& antes) {
  dead_ = pot_;
  starts_ = stacks_;
  if (antes.kind == Antes::Kind::untrimmed) return;
  for (const int seat : live_) {
    if (bets_[seat] == antes.amounts[seat]) continue;
    for (const int other : live_) starts_[seat] -= std::max<Chips>(bets_[other] - bets_[seat], 0);
  }
}

void Betting::check_legal(Action action) const {
  if (legal_actions().has(action)) return;
  if (action == Action::fold) {
    throw IllegalAction(bring_in_is_owed() ? "cannot fold instead of the bring-in"
                                           : "cannot fold with nothing to call; CALL checks");
  }
  if (action != Action::raise) refuse_action(static_cast<int>(action));
  if (wagers_ == cap_) {
    throw IllegalAction("cannot raise: the betting is capped at " + std::to_string(cap_));
  }
  const Seats able = able_to_go_higher();
  if (!able.has(actor_)) throw IllegalAction("cannot raise: a call takes the whole stack");
  if (!able.several()) {
    throw IllegalAction("cannot raise: no opponent has the chips to answer it");
  }
  throw IllegalAction("cannot raise: an all-in of under half a bet does not reopen the betting");
}

void Betting::award(const BySeat<Chips>& winnings) {
  assert(phase_ == Phase::pay && is_consistent());
  for (int seat = 0; seat < players_; ++seat) stacks_[seat] += winnings[seat];
  phase_ = Phase::over;
}

Seats Betting::first_to_act(Seats openers) const {
  assert((phase_ == Phase::act || phase_ == Phase::opener) && to_act_ == with_chips_);
  Seats seats;
  for (const int opener : openers) seats.add(with_chips_.clockwise_from(opener));
  return seats;
}

void Betting::open_among(Seats openers) {
  const Seats seats = first_to_act(openers);
  actor_ = seats.front();
  phase_ = seats.several() ? Phase::opener : Phase::act;
  if (street_ == 3) bring_in_ = bring_in_if(first_to_act(openers & all_in()).has(actor_));
}

bool Betting::open_instead(int seat, Seats openers) {
  Seats leading_to_it;
  for (const int opener : openers)
    leading_to_it.add(opener, first_to_act(Seats::of(opener)).has(seat));
  if (!leading_to_it.empty()) open_among(leading_to_it);
  return actor() == seat;
}

void Betting::drop(int seat, int dealt, Log& log) {
  assert(live_.has(seat) && live_.several() && phase_ != Phase::over);
  for (Seats* const seats : {&live_, &with_chips_, &to_act_, &may_raise_}) seats->remove(seat);
  dropped_.add(seat);
  if (phase_ == Phase::act || phase_ == Phase::opener) {
    move_on(log);
  } else if (!live_.several()) {
    street_ = dealt;
    phase_ = Phase::pay;
  }
}

bool Betting::raise_as_recorded(Chips total, Log& log) {
  // A raise to `limit` may be cut down to the raiser's chips, or to all that an opponent can call.
  const auto goes_to = [&](Chips limit) {
    limit = std::min(limit, bets_[actor_] + stacks_[actor_]);
    return total == limit || (total < limit && total == most_an_opponent_has());
  };
  const Seats able = able_to_go_higher();
  const bool over_an_all_in = last_raiser_ != kNoSeat && stacks_[last_raiser_] == 0 &&
                              able.has(actor_) && able.several() && wagers_ < cap_;
  const Chips next_multiple = (bet_ / bet_size_ + 1) * bet_size_;

  const bool as_here = can_raise() && goes_to(level_ + bet_size_);
  const bool completes_it = over_an_all_in && can_raise() && goes_to(next_multiple);
  // A room that raises from the all-in amount counts it as a wager, which lets anyone raise again.
  const bool goes_on_from_it = over_an_all_in && goes_to(bet_ + bet_size_);
  if (!as_here && !completes_it && !goes_on_from_it) return false;
  raise(total, is_full_wager(total) || (!as_here && total == next_multiple), log);
  pass_turn(log);
  return true;
}

bool Betting::may_fold_all_in(int seat) const {
  if (phase_ == Phase::over || !all_in().has(seat)) return false;
  bool matched = false;
  for (const int other : live_.without(seat)) matched = matched || bets_[other] >= bets_[seat];
  return matched;
}

bool Betting::is_consistent() const {
  Chips total = dead_;
  for (int seat = 0; seat < players_; ++seat) {
    const Chips wagered = std::max<Chips>(paid(seat), 0);
    total += wagered;
    if (stacks_[seat] < 0 || bets_[seat] < 0 || bets_[seat] > wagered) return false;
    if (bets_[seat] > bet_) return false;
    if (with_chips_.has(seat) != (live_.has(seat) && stacks_[seat] > 0)) return false;
  }
  return total == pot_ && !live_.empty() && level_ <= bet_ && wagers_ <= cap_;
}

}  // namespace razz::detail
