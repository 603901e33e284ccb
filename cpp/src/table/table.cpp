#include "razz/table.hpp"

#include <algorithm>
#include <utility>

#include "game/hand_access.hpp"
#include "game/moves.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"
#include "table/busting.hpp"

namespace razz {

using detail::check_range;
using detail::HandAccess;
using detail::Move;
using detail::numbers_at_table;
using detail::seat_name;

namespace {

// Of those dealt in. Another's is left out, unless it is the one who was to ante for the table.
std::vector<Chips> antes_of(Seats dealt_in, const std::vector<Chips>& by_seat, int seats) {
  if (by_seat.empty()) return {};
  if (std::ssize(by_seat) != seats) {
    throw Error("the table has " + std::to_string(seats) + " seats but there are " +
                std::to_string(by_seat.size()) + " antes: give one for each seat");
  }
  std::vector<Chips> antes;
  for (const int seat : dealt_in) antes.push_back(by_seat[seat]);
  for (const int seat : Seats::first(seats) - dealt_in) {
    check_range("an ante", by_seat[seat], 0, kMaxBet);
    if (by_seat[seat] <= std::ranges::max(antes)) continue;
    throw IllegalAction(
        "cannot start a hand: " + seat_name(seat) + " has the largest ante, but is not dealt in",
        ErrorCode::not_in_hand);
  }
  return antes;
}

}  // namespace

Table::Table(const TableOptions& options) : options_(options) {
  validate(options.rules);
  check_range("seats", options.seats, 2, kMaxSeats);
  detail::check_options(options.dealer, options.showdown);
}

void Table::check_seat(int seat) const { check_range("seat", seat, 0, seats() - 1); }

void Table::check_taken(int seat) const {
  check_seat(seat);
  if (!taken_.has(seat)) throw IllegalAction(seat_name(seat) + " is empty", ErrorCode::seat_empty);
}

void Table::sit(int seat, Chips chips) {
  check_seat(seat);
  check_range("chips", chips, 1, kMaxStack);
  if (taken_.has(seat)) throw IllegalAction(seat_name(seat) + " is taken", ErrorCode::seat_taken);
  taken_.add(seat);
  newcomers_.add(seat, hand_.has_value());
  stacks_[seat] = chips;
}

void Table::add_chips(int seat, Chips chips) {
  check_taken(seat);
  check_range("chips", chips, 1, kMaxStack);
  if (stacks_[seat] + added_[seat] + chips > kMaxStack) {
    throw Error("cannot add the chips: a stack may be at most " + std::to_string(kMaxStack));
  }
  (in_play() ? added_ : stacks_)[seat] += chips;
}

void Table::sit_out(int seat) {
  check_taken(seat);
  sitting_out_.add(seat);
}

void Table::sit_in(int seat) {
  check_taken(seat);
  sitting_out_.remove(seat);
}

Chips Table::leave(int seat) {
  check_taken(seat);
  if (in_play() && dealt_in_.has(seat)) {
    throw IllegalAction(
        seat_name(seat) +
            " cannot leave in mid-hand: sit it out, time it out or forfeit, and leave "
            "when the hand is over",
        ErrorCode::hand_in_play);
  }
  for (Seats* const seats : {&taken_, &sitting_out_, &newcomers_}) seats->remove(seat);
  return std::exchange(stacks_[seat], 0) + std::exchange(added_[seat], 0);
}

void Table::start_hand(const std::optional<Rules>& rules, const std::vector<Chips>& antes) {
  if (in_play())
    throw IllegalAction("cannot start a hand: the last one is not over", ErrorCode::hand_in_play);
  HandOptions options{.rules = rules.value_or(options_.rules),
                      .seed = options_.seed,
                      .dealer = options_.dealer,
                      .showdown = options_.showdown};
  Seats players;
  for (const int seat : taken_ - sitting_out_) {
    if (stacks_[seat] == 0) continue;
    if (stacks_[seat] > kMaxStack) {
      throw IllegalAction("cannot start a hand: " + seat_name(seat) + " has won its way past " +
                          std::to_string(kMaxStack) + " chips, so it must leave or sit out");
    }
    players.add(seat);
    options.stacks.push_back(stacks_[seat]);
  }
  if (!players.several()) {
    throw IllegalAction(
        "cannot start a hand: it needs two players who have chips and are not sitting out, but "
        "there " +
            std::string(players.empty() ? "are none" : "is only one"),
        ErrorCode::too_few_players);
  }
  options.antes = antes_of(players, antes, seats());
  Hand hand = HandAccess::dealt(options, hand_number_);
  busted_.reserve(busted_.size() + kMaxSeats);

  first_turn_ = turn() + 1;
  hand_ = std::move(hand);
  ++hand_number_;
  options_.rules = options.rules;
  dealt_in_ = players;
  newcomers_ = {};
  if (!in_play()) settle();
}

void Table::check_in_play(std::optional<Turn> turn) const {
  detail::check_turn(turn, this->turn());
  if (!in_play())
    throw IllegalAction(hand_ ? "the hand is over" : "no hand has been started",
                        ErrorCode::no_hand);
}

void Table::play(Move move, std::optional<Turn> turn) {
  check_in_play(turn);
  if (move.kind != Move::Kind::deal) {
    check_taken(move.seat);
    if (!dealt_in_.has(move.seat))
      throw IllegalAction(seat_name(move.seat) + " was not dealt in", ErrorCode::not_in_hand);
    move.seat = place_of(move.seat);
  }
  busted_.reserve(busted_.size() + kMaxSeats);  // so that settling cannot fail
  // NOLINTNEXTLINE(*-optional-access): it is in play
  HandAccess::play(hand_.value(), move, numbers_at_table(dealt_in_));
  if (!in_play()) settle();
}

void Table::settle() {
  const BySeat<Chips> began = stacks_;
  Seats broke;
  for (const int seat : taken_) {
    if (dealt_in_.has(seat)) stacks_[seat] = hand()->view().stack(place_of(seat));
    stacks_[seat] += std::exchange(added_[seat], 0);
    broke.add(seat, dealt_in_.has(seat) && stacks_[seat] == 0);
  }
  detail::bust_out(broke, began, [this](Seats together) {
    if (busted_.size() == kMostBusts) busted_.erase(busted_.begin());
    busted_.push_back(together);
  });
}

void Table::act(Action action, int seat, std::optional<Turn> turn) {
  play(detail::acting(action, seat), turn);
}

void Table::deal(Card card, std::optional<Turn> turn) { play(detail::dealing(card), turn); }

void Table::show(int seat, std::span<const Card> cards, std::optional<Turn> turn) {
  play(detail::showing(seat, cards), turn);
}

void Table::muck(int seat, std::optional<Turn> turn) { play({Move::Kind::muck, seat}, turn); }

void Table::forfeit(int seat) { play({Move::Kind::forfeit, seat}, std::nullopt); }

void Table::time_out(std::optional<Turn> turn) {
  check_in_play(turn);
  const std::optional<Wait> wait = waiting_for();
  if (!wait || wait->kind == Wait::Kind::card) {
    throw IllegalAction("nobody can time out: a card is due");
  }
  if (wait->seat == kNoSeat) {
    throw IllegalAction("nobody can time out: an unseen up-card leaves the opener in doubt");
  }
  const detail::State& state = HandAccess::state(*hand());
  if (wait->kind == Wait::Kind::show) {
    state.boards().has_unseen(place_of(wait->seat)) ? muck(wait->seat) : show(wait->seat);
    return;
  }
  const bool is_free = state.betting().bring_in_is_owed() || state.betting().to_call() == 0;
  act(is_free ? Action::call : Action::fold, wait->seat);
}

std::optional<Wait> Table::waiting_for() const {
  std::optional<Wait> wait = hand_ ? hand_->waiting_for() : std::nullopt;
  if (wait) wait->seat = seat_at(wait->seat);
  return wait;
}

std::optional<Chips> Table::stack(int seat) const {
  check_seat(seat);
  if (!taken_.has(seat)) return std::nullopt;
  return in_play() && dealt_in_.has(seat) ? hand()->view().stack(place_of(seat)) : stacks_[seat];
}

detail::InlineVector<Chips, kMaxSeats> Table::payoffs() const {
  detail::InlineVector<Chips, kMaxSeats> payoffs;
  if (!hand_ || in_play()) return payoffs;
  const auto own = hand_->payoffs();
  for (int seat = 0; seat < seats(); ++seat) {
    payoffs.push_back(dealt_in_.has(seat) ? own[place_of(seat)] : 0);
  }
  return payoffs;
}

Pots Table::pots() const {
  Pots pots = hand_ ? hand_->pots() : Pots();
  for (Pot& pot : pots) {
    for (Seats* const places : {&pot.seats, &pot.winners, &pot.odd_chips}) {
      for (const int place : std::exchange(*places, {})) places->add(seat_at(place));
    }
    pot.remainder_seat = seat_at(pot.remainder_seat);
  }
  return pots;
}

detail::InlineVector<int, kMaxSeats> Table::showdown_order() const {
  if (!hand_) return {};
  auto order = hand_->showdown_order();
  for (int& place : order) place = seat_at(place);
  return order;
}

int Table::seat_at(int place) const {
  return place == kNoSeat ? kNoSeat : numbers_at_table(dealt_in_)[place];
}

int Table::viewer_at(int seat) const {
  if (seat != kNoSeat) check_seat(seat);
  return (dealt_in_ & (taken_ - newcomers_)).has(seat) ? place_of(seat) : kNoSeat;
}

Snapshot Table::view(int seat) const {
  const int viewer = viewer_at(seat);
  Snapshot own{.rules = rules(), .has_random = false};
  if (hand_) own = hand_->snapshot(viewer);

  Snapshot view = detail::in_table_seats(std::move(own), dealt_in_, seats());
  view.seat = (taken_ - newcomers_).has(seat) ? seat : kNoSeat;
  view.turn = turn();
  view.empty_seats = Seats::first(seats()) - taken_;
  for (int other = 0; other < seats(); ++other) view.stacks[other] = stack(other).value_or(0);
  return view;
}

std::vector<Event> Table::events(int seat, std::size_t since) const {
  const int viewer = viewer_at(seat);
  if (!hand_) return {};
  std::vector<Event> events = detail::events_seen(hand_->events(), viewer, since);
  for (Event& event : events) event.seat = seat_at(event.seat);
  return events;
}

}  // namespace razz
