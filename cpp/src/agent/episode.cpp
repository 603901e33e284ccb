#include "agent/episode.hpp"

#include "game/hand_access.hpp"
#include "game/log.hpp"

namespace razz::detail {

Episode::Episode(const Match& match, std::int64_t number, Keeps keeps)
    : match_(&match),
      number_(number),
      shift_(match.shift(number)),
      keeps_(keeps),
      state_(keeps.events ? State(match.rules(), match.stacks_by_seat(shift_),
                                  Antes::from(match.rules()), log_)
                          : match.anted(shift_)),
      dealer_(Dealer(match.cards(number), match.players())),
      rng_(match.rng(number)),
      betting_(match.players()) {
  if (match.duplicate()) dealer_ = DuplicateDealer(match.cards(number), match.players());
  NoLog no_log;
  keeps_.events ? deal_on(log_) : deal_on(no_log);
}

void Episode::restart(std::int64_t number) {
  assert(!match_->duplicate() && !keeps_.events);
  number_ = number;
  turns_ = {};
  decisions_.clear();
  state_ = match_->anted(0);
  dealer_.emplace<Dealer>(match_->cards(number), match_->players());
  rng_ = match_->rng(number);
  betting_.clear(match_->players());
  NoLog no_log;
  deal_on(no_log);
}

template <class Sink>
void Episode::deal_on(Sink& sink) {
  while (state_.phase() == Phase::deal) {
    std::visit([&](auto& dealer) { state_.deal_street(dealer, sink); }, dealer_);
  }
}

Action Episode::ask(const Entrant& entrant) const {
  try {
    return ask_one(entrant, view(), state_, log_);
  } catch (const std::exception& cause) {
    blame(cause);
  }
}

void Episode::act(Action action) {
  const int seat = state_.betting().actor();
  betting_.add(state_.betting(), action);
  if (keeps_.decisions) decisions_.push_back(decision_of(state_.betting(), action));
  turns_.count(state_.betting(), action);
  rng_.roll(seat);

  const auto step = [&](auto& sink) {
    state_.act(action, sink);
    deal_on(sink);
  };
  NoLog no_log;
  keeps_.events ? step(log_) : step(no_log);
}

void Episode::results(Chips* payoffs) const {
  for (int seat = 0; seat < match_->players(); ++seat) {
    payoffs[seat] = -state_.betting().paid(seat);
  }
  state_.for_each_pot([payoffs](const Pot& pot) {
    for (const int seat : pot.winners) payoffs[seat] += pot.share_of(seat);
  });
}

Hand Episode::hand() const {
  // The order of a duplicate deal's cards is known only now that the folds are.
  const Cards first = match_->duplicate() ? dealing_order(log_) : Cards();
  Hand hand = HandAccess::undealt(match_->rules(), match_->stacks_by_seat(shift_), rng_.stream());
  HandAccess::add_cards(hand, Deck::shuffled(first, match_->cards(number_)));
  for (const Action action : actions_in(log_)) hand.act(action);
  return hand;
}

}  // namespace razz::detail
