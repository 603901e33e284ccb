#include "analysis/playout.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "razz/error.hpp"

namespace razz::detail {
namespace {

constexpr std::array kDownPlaces{0, 1, 6};

}  // namespace

Playout::Playout(const DecisionPoint& from, std::span<const Entrant> entrants, std::uint64_t seed)
    : from_(&from),
      seed_(seed),
      keeps_events_(any_is<AskOne>(entrants)),
      keeps_betting_(any_is<AskBatch>(entrants)),
      first_betting_(from.events),
      now_{from.state, {}, {}},
      betting_(first_betting_) {}

void Playout::rewind() {
  now_.state = from_->state;
  now_.decisions = from_->decisions;
  if (keeps_events_) now_.events = from_->events;
  if (keeps_betting_) betting_ = first_betting_;
  is_over_ = false;
}

void Playout::restart(const Deal& deal, int viewer, std::int64_t number) {
  rewind();
  deal_ = &deal;
  rng_ = deal.rng;
  drawn_ = 0;
  viewer_ = viewer;
  number_ = number;
  for (const int seat : state().betting().live().without(viewer)) give(seat, deal.down[seat]);
}

void Playout::restart_for_one_turn(const std::array<Card, 3>& down, std::uint32_t roll) {
  rewind();
  deal_ = nullptr;
  roll_ = roll;
  give(player(), down);
}

void Playout::give(int seat, const std::array<Card, 3>& down) {
  const std::size_t count = state().boards().cards(seat).size() == 7 ? 3 : 2;
  for (std::size_t i = 0; i < count; ++i) now_.state.reveal(seat, kDownPlaces[i], down[i]);
  for (Event& event : now_.events) {
    if (event.kind != EventKind::deal || event.seat != seat) continue;
    if (event.street == 3) std::copy_n(down.begin(), 2, event.cards.begin());
    if (event.street == 7) event.cards[0] = down[2];
  }
}

Action Playout::ask(const Entrant& entrant) const {
  try {
    return ask_one(entrant, view(), state(), now_.events);
  } catch (const std::exception& cause) {
    blame(cause);
  }
}

void Playout::blame(const std::exception& cause) const {
  std::throw_with_nested(PlayerError(
      "the player in seat " + std::to_string(player()) + " failed while advising: " + cause.what(),
      player(), seed_, number_));
}

bool Playout::is_past_assumed_cap() const {
  const Betting& betting = state().betting();
  const Betting& first = from_->state.betting();
  const int made = betting.street() == first.street() ? first.wagers() : 0;
  return betting.wagers() >= cap_assumed(betting.rules(), made);
}

void Playout::act(Action action) {
  last_action_ = action;
  if (deal_ == nullptr) {
    is_over_ = true;
    return;
  }
  if (action == Action::raise && is_past_assumed_cap()) action = Action::call;
  if (keeps_betting_) betting_.add(state().betting(), action);
  now_.decisions.push_back(decision_of(state().betting(), action));
  rng_.roll(player());

  const auto step = [&](auto& sink) {
    now_.state.act(action, sink);
    const bool is_in = state().betting().live().has(viewer_);
    auto dealer = [this](int seat, int index) { return draw(seat, index); };
    while (is_in && state().phase() == Phase::deal) now_.state.deal_street(dealer, sink);
    is_over_ = !is_in || state().phase() != Phase::act;
  };
  NoLog no_log;
  keeps_events_ ? step(now_.events) : step(no_log);
}

// Each seat's cards have their own places in the deck, so that a fold changes nobody else's. Past
// the end of a short deck, any place that nobody has drawn from is as good.
Card Playout::draw(int seat, int index) {
  const Betting& first = from_->state.betting();
  const int before = seat == kNoSeat ? 0 : place_among(first.live(), seat);
  int place = (index - first.street()) * first.live().size() + before;
  if (place >= std::ssize(deal_->deck) || (drawn_ >> place & 1) != 0) {
    place = std::countr_one(drawn_);
  }
  drawn_ |= std::uint64_t{1} << place;
  return deal_->deck[place];
}

Chips Playout::gain() const {
  Chips chips = state().betting().stack(viewer_) - from_->state.betting().stack(viewer_);
  if (!state().betting().live().has(viewer_)) return chips;
  state().for_each_pot([&](const Pot& pot) {
    if (pot.winners.has(viewer_)) chips += pot.share_of(viewer_);
  });
  return chips;
}

}  // namespace razz::detail
