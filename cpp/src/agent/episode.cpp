#include "agent/episode.hpp"

#include <bit>
#include <stdexcept>

namespace razz::detail {
namespace {

State anted(const Rules& rules, std::span<const Chips> stacks, Log* events) {
  NoLog no_log;
  if (events == nullptr) return {rules, stacks, Antes::from(rules), no_log};
  return {rules, stacks, Antes::from(rules), *events};
}

}  // namespace

Episode::Episode(const Match& match, std::int64_t hand, Keeps keeps)
    : number(hand),
      keeps_(keeps),
      state_(keeps.events ? anted(match.rules(), match.stacks_by_seat(match.shift(hand)), &events_)
                          : match.anted(match.shift(hand))),
      dealer_(Dealer(match, hand)),
      rng_(match.rng(hand)) {
  if (match.fixed_cards() != nullptr) dealer_.emplace<FixedDealer>(match, hand);
  if (match.duplicate()) {
    dealer_.emplace<DuplicateDealer>(match, hand);
    for (int seat = 0, shift = match.shift(hand); seat < match.players(); ++seat)
      players[seat] = static_cast<std::uint8_t>(match.player_in(seat, shift));
  }
  begin();
}

Episode::Episode(const Rules& rules, std::span<const Chips> stacks, Stream run, std::int64_t hand,
                 Keeps keeps)
    : number(hand),
      keeps_(keeps),
      state_(anted(rules, stacks, keeps.events ? &events_ : nullptr)),
      dealer_(Dealer(run.of_hand(hand, Stream::Use::cards))),
      rng_(run.of_hand(hand, Stream::Use::choices), state_.betting().players()) {
  begin();
}

Episode::Episode(const DecisionPoint& from, Keeps keeps)
    : keeps_(keeps),
      decisions_(keeps.decisions ? from.decisions : std::vector<Decision>()),
      events_(keeps.events ? from.events : Log()),
      state_(from.state),
      dealer_(PlayoutDealer{}),
      rng_(Stream(0), 0) {
  if (!keeps.public_state && !keeps.record) return;
  const PublicState known = public_state_of(state_, from.events, {});
  if (keeps.public_state) public_state_ = known;
  if (keeps.record) recorder_ = Recorder(known);
}

void Episode::restart(const Match& match, std::int64_t hand) {
  assert(!match.duplicate() && !keeps_.events);
  number = hand;
  counts_ = {};
  decisions_.clear();
  state_ = match.anted(0);
  dealer_.emplace<Dealer>(match, hand);
  rng_ = match.rng(hand);
  begin();
}

void Episode::restart_from(const Episode& other) {
  horizon = other.horizon;
  state_ = other.state_;
  if (keeps_.decisions) decisions_ = other.decisions_;
  if (keeps_.events) events_ = other.events_;
  if (keeps_.public_state) public_state_ = other.public_state_;
  if (keeps_.record) recorder_ = other.recorder_;
}

void Episode::begin() {
  constexpr std::size_t kUsualDecisions = 32;
  if (keeps_.decisions) decisions_.reserve(kUsualDecisions);
  const Betting& betting = state_.betting();
  if (public_state_) {
    public_state_->reset(betting.rules(), betting.players());
  } else if (keeps_.public_state) {
    public_state_.emplace(betting.rules(), betting.players());
  }
  if (keeps_.record) recorder_ = Recorder(betting);
  deal();
}

[[gnu::noinline]] void Episode::deal() {
  NoLog no_log;
  keeps_.events ? deal_on(events_) : deal_on(no_log);
}

void Episode::set_down_cards(int seat, const DownCards& down) {
  constexpr std::array kPlaces{0, 1, 6};
  const std::size_t count = state_.boards().cards(seat).size() == 7 ? 3 : 2;
  for (std::size_t i = 0; i < count; ++i) state_.reveal(seat, kPlaces[i], down[i]);
  for (Event& event : events_) {
    if (event.kind != EventKind::deal || event.seat != seat) continue;
    if (event.street == 3) std::copy_n(down.begin(), 2, event.cards.begin());
    if (event.street == 7) event.cards[0] = down[2];
  }
}

void Episode::set_chance(const Cards& deck, const DecisionRng& rng) {
  dealer_ = PlayoutDealer{&deck, state_.betting().live(), state_.betting().street()};
  rng_ = rng;
}

// Past the end of a short deck, any place that nobody has drawn from is as good.
Card Episode::PlayoutDealer::operator()(int seat, int index) {
  int place = (index - street) * live.size() + (seat == kNoSeat ? 0 : place_among(live, seat));
  if (place >= std::ssize(*deck) || (drawn >> place & 1) != 0) place = std::countr_one(drawn);
  drawn |= std::uint64_t{1} << place;
  return (*deck)[place];
}

template <class Sink>
void Episode::deal_on(Sink& sink) {
  while (state_.phase() == Phase::deal && !has_viewer_folded()) {
    const int street = state_.betting().street();
    std::visit([&](auto& dealer) { state_.deal_street(dealer, sink); }, dealer_);
    if (keeps_.record) recorder_.begin_street(state_, street);
    if (!public_state_) continue;
    public_state_->street = street;
    if (street < 7) {
      for (const int seat : state_.betting().live())
        public_state_->turn_up(seat, street - 3, state_.boards().cards(seat)[street - 1]);
    }
    public_state_->community = state_.boards().community();
    public_state_->exposed = state_.boards().exposed();
  }
}

InfoState Episode::info_state() {
  if (!public_state_) throw std::logic_error("this episode keeps no public state");
  PublicState& known = *public_state_;
  known.update(state_.betting());
  known.decisions = decisions_;
  const std::span<const Card> cards = state_.boards().cards(actor());
  return {&known, {cards[0], cards[1], cards.size() == 7 ? cards[6] : kUnseen}};
}

[[gnu::flatten]] void Episode::act(Action action) {
  const Betting& betting = state_.betting();
  if (action == Action::raise && betting.wagers() >= horizon.caps[betting.street() - 3])
    action = Action::call;
  if (public_state_) public_state_->record(betting, action);
  if (keeps_.record) recorder_.record(betting, action);
  if (keeps_.decisions) decisions_.push_back(decision_of(betting, action));
  counts_.count(betting, action);
  rng_.roll(actor());
  NoLog no_log;
  keeps_.events ? state_.act(action, events_) : state_.act(action, no_log);
  if (state_.phase() == Phase::deal) deal();
}

void Episode::give_up() {
  const Betting& betting = state_.betting();
  if (betting.can_fold()) {
    act(Action::fold);
    return;
  }
  if (public_state_) public_state_->record(betting, Action::fold);
  if (keeps_.record) recorder_.record(betting, Action::fold);
  if (keeps_.decisions) decisions_.push_back(decision_of(betting, Action::fold));
  Log unread;
  state_.forfeit(actor(), keeps_.events ? events_ : unread);
  if (state_.phase() == Phase::deal) deal();
}

void Episode::payoffs(Chips* chips) const {
  for (int seat = 0; seat < state_.betting().players(); ++seat) {
    chips[seat] = -state_.betting().paid(seat);
  }
  state_.for_each_pot([chips](const Pot& pot) {
    for (const int seat : pot.winners) chips[seat] += pot.share_of(seat);
  });
}

}  // namespace razz::detail
