#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <span>

#include "razz/action.hpp"
#include "razz/detail/game/sink.hpp"
#include "razz/rules.hpp"
#include "razz/seats.hpp"

namespace razz::detail {

/// What a hand waits for: a street's cards, an action, the pots to be paid, or nothing more. With
/// an unseen up-card it may have to wait and see who opens.
enum class Phase : std::uint8_t { deal, act, pay, over, opener };

/// What each player is to ante.
struct Antes {
  enum class Kind : std::uint8_t {
    trimmed,    // like any other chips put in: what nobody matches comes back
    untrimmed,  // all in the main pot, where a short ante can win them; only in a record
    dead        // all in the main pot, but a short ante wins only its own size from each
  };

  BySeat<Chips> amounts{};
  Kind kind = Kind::trimmed;

  static constexpr Antes from(const Rules& rules) {
    Antes antes;
    antes.amounts.fill(rules.ante);
    return antes;
  }

  friend bool operator==(const Antes&, const Antes&) = default;
};

/// What a call is called. `opens` is whether the street has had no bring-in or bet.
constexpr EventKind verb_of_call(int street, bool opens, Chips amount) {
  if (street == 3 && opens) return EventKind::bring_in;
  return amount == 0 ? EventKind::check : EventKind::call;
}

/// The same for a raise, after this many full wagers.
constexpr EventKind verb_of_raise(int street, bool opens, int wagers) {
  if (street > 3 && opens) return EventKind::bet;
  return wagers == 0 ? EventKind::complete : EventKind::raise;
}

/// The chips and the turns of one hand. It has no cards: each street, it is told who opens.
/// It trusts its caller, who must take only the step that `phase` asks for.
class Betting {
 public:
  /// Posts the antes.
  template <class Sink>
  Betting(const Rules& rules, std::span<const Chips> stacks, const Antes& antes, Sink& sink);
  /// Just before `street` opens. Every seat is live and plays for `pot`, even with no chips behind.
  Betting(const Rules& rules, int street, Chips pot, std::span<const Chips> stacks);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] Phase phase() const { return phase_; }
  [[nodiscard]] int street() const { return street_; }
  [[nodiscard]] int players() const { return players_; }
  [[nodiscard]] Seats live() const { return live_; }
  [[nodiscard]] Seats all_in() const { return live_ - with_chips_; }
  [[nodiscard]] Chips pot() const { return pot_; }
  [[nodiscard]] Chips stack(int seat) const { return stacks_[seat]; }
  [[nodiscard]] Chips bet(int seat) const { return bets_[seat]; }
  [[nodiscard]] const BySeat<Chips>& stacks() const { return stacks_; }
  [[nodiscard]] const BySeat<Chips>& bets() const { return bets_; }
  /// What the seat has put in, apart from dead money. For a short ante it is below 0, by the dead
  /// money that it cannot win.
  [[nodiscard]] Chips paid(int seat) const { return starts_[seat] - stacks_[seat]; }
  /// The part of the pot that a player who has paid `most` plays for.
  [[nodiscard]] Chips pot_up_to(Chips most) const;
  /// On this street, or on the last once the betting is over; kNoSeat if nobody has.
  [[nodiscard]] int last_raiser() const { return last_raiser_; }
  /// Whether no street to come can have any betting.
  [[nodiscard]] bool is_over() const {
    return phase_ == Phase::pay || (phase_ == Phase::deal && !with_chips_.several());
  }

  /// In Phase::deal: begins the street's round, with `opener()` as the seat that the cards say
  /// opens. A street with no betting ends at once, and needs no opener.
  template <class Opener>
  void open(const Opener& opener);

  // All of these but `actor` and `legal_actions` need Phase::act.
  template <class Sink>
  void act(Action action, Sink& sink);
  [[nodiscard]] int actor() const { return phase_ == Phase::act ? actor_ : kNoSeat; }
  [[nodiscard]] LegalActions legal_actions() const {
    return phase_ == Phase::act ? LegalActions(can_fold(), can_raise()) : LegalActions();
  }
  [[nodiscard]] bool can_fold() const;
  [[nodiscard]] bool can_raise() const;
  [[nodiscard]] Chips to_call() const;
  [[nodiscard]] Chips raise_to() const;
  /// What the actor's call would win. A short stack cannot win what it does not match.
  [[nodiscard]] Chips to_win() const { return pot_up_to(paid(actor_) + to_call()); }
  /// The most that any of the actor's opponents can put in on this street.
  [[nodiscard]] Chips most_an_opponent_has() const;
  /// Whether a call would post the bring-in.
  [[nodiscard]] bool bring_in_is_due() const { return bring_in_ != BringIn::none; }
  /// Whether the actor may not fold instead.
  [[nodiscard]] bool bring_in_is_owed() const { return bring_in_ == BringIn::owed; }
  /// Who has a turn to come if nobody raises, the actor included.
  [[nodiscard]] Seats to_act() const { return to_act_; }
  /// The full wagers made on this street.
  [[nodiscard]] int wagers() const { return wagers_; }
  /// Throws an IllegalAction that gives the reason, unless the action is legal.
  void check_legal(Action action) const;

  /// In Phase::pay: gives out the pots, and ends the hand.
  void award(const BySeat<Chips>& winnings);

  // What only a real table does. The first three come before anyone has acted on the street.
  /// Who would have the first turn, if one of `openers` opened.
  [[nodiscard]] Seats first_to_act(Seats openers) const;
  /// Gives the turn to the one of those that there is, or else waits in Phase::opener.
  void open_among(Seats openers);
  /// Gives `seat` the turn, if it is one of those.
  bool open_instead(int seat, Seats openers);
  /// Takes out a live seat, in or out of turn. Another stays live. `dealt` is the last street of
  /// which any card is out.
  void drop(int seat, int dealt, Log& log);
  [[nodiscard]] Seats dropped() const { return dropped_; }

  // What only a record does.
  /// Raises to `total`, if any room would allow that.
  bool raise_as_recorded(Chips total, Log& log);
  /// Whether the seat is all-in, and no turn or price depends on its staying in.
  [[nodiscard]] bool may_fold_all_in(int seat) const;

 private:
  enum class BringIn : std::uint8_t { none, owed, optional };

  void make_antes_dead(const Antes& antes);
  [[nodiscard]] BringIn bring_in_if(bool is_passed) const {
    const bool may_fold = is_passed && rules_.passed_bring_in == PassedBringIn::optional;
    return may_fold ? BringIn::optional : BringIn::owed;
  }
  void put_in(int seat, Chips amount);
  [[nodiscard]] Seats able_to_go_higher() const;
  [[nodiscard]] bool is_full_wager(Chips total) const { return 2 * (total - level_) >= bet_size_; }
  template <class Sink>
  void call(Sink& sink);
  template <class Sink>
  void raise(Chips total, bool full, Sink& sink);
  template <class Sink>
  void pass_turn(Sink& sink);
  template <class Sink>
  void move_on(Sink& sink);
  template <class Sink>
  void return_uncalled(Sink& sink);
  void end_street();
  [[nodiscard]] bool is_consistent() const;

  Rules rules_;
  BySeat<Chips> starts_{};  // the stacks before any chip that can close a pot went in
  BySeat<Chips> stacks_{};
  BySeat<Chips> bets_{};  // on this street
  Chips pot_ = 0;         // with this street's bets
  Chips dead_ = 0;        // what every live player plays for, whatever they paid
  Chips bet_ = 0;         // the amount to match
  Chips level_ = 0;       // the amount of the last full wager
  Chips bet_size_ = 0;
  // Nobody has less than `shortest_ - spent_` for this street: a quick way to rule out all-ins.
  Chips shortest_ = kMaxStack;
  Chips spent_ = 0;

  Seats live_;
  Seats with_chips_;  // live and not all-in
  Seats to_act_;      // have not acted since `bet_` last rose
  Seats may_raise_;   // have not acted since the last full wager; nobody, once capped
  Seats dropped_;

  int players_;
  int street_;
  int actor_ = 0;
  int wagers_ = 0;
  int cap_ = 0;
  int last_raiser_ = kNoSeat;
  Phase phase_ = Phase::deal;
  BringIn bring_in_ = BringIn::none;
};

// What a simulation reaches is inline, so that it compiles into one loop.

template <class Sink>
Betting::Betting(const Rules& rules, std::span<const Chips> stacks, const Antes& antes, Sink& sink)
    : Betting(rules, 3, 0, stacks) {
  for (const int seat : live_) {
    const Chips ante = std::min(antes.amounts[seat], stacks[seat]);
    put_in(seat, ante);
    if (ante > 0) log_event(sink, EventKind::ante, street_, seat, ante);
  }
  antes.kind == Antes::Kind::trimmed ? return_uncalled(sink) : make_antes_dead(antes);
  bets_ = {};
  for (const int seat : live_) shortest_ = std::min(shortest_, stacks_[seat]);
}

inline Chips Betting::pot_up_to(Chips most) const {
  if (most < 0) [[unlikely]] {
    return dead_ + most;
  }
  Chips total = dead_;
  for (int seat = 0; seat < players_; ++seat) total += std::clamp<Chips>(paid(seat), 0, most);
  return total;
}

template <class Opener>
inline void Betting::open(const Opener& opener) {
  assert(phase_ == Phase::deal);
  if (!with_chips_.several()) {
    end_street();
    return;
  }
  phase_ = Phase::act;
  const int first = opener();
  actor_ = with_chips_.clockwise_from(first);
  to_act_ = may_raise_ = with_chips_;
  bet_ = street_ == 3 ? rules_.bring_in : 0;
  bet_size_ = street_ < 5 ? rules_.small_bet : rules_.big_bet;
  level_ = 0;
  wagers_ = 0;
  cap_ = rules_.uncapped_heads_up && !live_.rest().several() ? kHighestCap : rules_.max_bets;
  bring_in_ = street_ == 3 ? bring_in_if(actor_ != first) : BringIn::none;
}

inline Chips Betting::to_call() const {
  Chips price = bet_;
  if (!with_chips_.several()) [[unlikely]] {
    // Everyone else is all-in, perhaps for less than the bring-in.
    price = std::max(most_an_opponent_has(), bets_[actor_]);
  }
  return std::min(price - bets_[actor_], stacks_[actor_]);
}

inline Chips Betting::raise_to() const {
  return std::min(level_ + bet_size_, bets_[actor_] + stacks_[actor_]);
}

inline Chips Betting::most_an_opponent_has() const {
  Chips most = 0;
  for (const int seat : live_.without(actor_)) most = std::max(most, bets_[seat] + stacks_[seat]);
  return most;
}

inline Seats Betting::able_to_go_higher() const {
  if (shortest_ > spent_ + bet_) return with_chips_;
  Seats able;
  for (const int seat : with_chips_) able.add(seat, bets_[seat] + stacks_[seat] > bet_);
  return able;
}

inline bool Betting::can_fold() const {
  return (bet_ > bets_[actor_] || rules_.free_fold) && !bring_in_is_owed();
}

inline bool Betting::can_raise() const {
  const Seats able = able_to_go_higher();
  return (able & may_raise_).has(actor_) && able.several();
}

template <class Sink>
void Betting::act(Action action, Sink& sink) {
  assert(legal_actions().has(action));
  if (action == Action::call) {
    call(sink);
  } else if (action == Action::raise) {
    const Chips total = raise_to();
    raise(total, is_full_wager(total), sink);
  } else {
    live_.remove(actor_);
    with_chips_.remove(actor_);
    log_event(sink, EventKind::fold, street_, actor_);
  }
  pass_turn(sink);
}

inline void Betting::put_in(int seat, Chips amount) {
  stacks_[seat] -= amount;
  bets_[seat] += amount;
  pot_ += amount;
  if (stacks_[seat] == 0) [[unlikely]] {
    with_chips_.remove(seat);
  }
}

template <class Sink>
void Betting::call(Sink& sink) {
  const Chips amount = to_call();
  log_event(sink, verb_of_call(street_, bring_in_is_due(), amount), street_, actor_, amount);
  put_in(actor_, amount);
  bring_in_ = BringIn::none;
}

template <class Sink>
void Betting::raise(Chips total, bool full, Sink& sink) {
  const Chips amount = total - bets_[actor_];
  log_event(sink, verb_of_raise(street_, bet_ == 0, wagers_), street_, actor_, amount);
  put_in(actor_, amount);

  bring_in_ = BringIn::none;
  bet_ = total;
  to_act_ = with_chips_;
  last_raiser_ = actor_;
  if (full) {
    level_ = total;
    may_raise_ = ++wagers_ < cap_ ? with_chips_ : Seats();
  }
}

template <class Sink>
void Betting::pass_turn(Sink& sink) {
  to_act_.remove(actor_);
  may_raise_.remove(actor_);
  move_on(sink);
}

template <class Sink>
void Betting::move_on(Sink& sink) {
  assert(is_consistent());
  if (!to_act_.empty()) {
    actor_ = to_act_.clockwise_from(actor_);
    if (with_chips_.several() || to_call() > 0) return;
  }
  // Two players who still have chips have both matched the bet.
  if (!with_chips_.several()) return_uncalled(sink);
  bets_ = {};
  spent_ += bet_;
  bring_in_ = BringIn::none;
  end_street();
}

template <class Sink>
void Betting::return_uncalled(Sink& sink) {
  // A player who folded cannot have a bet that is the largest and unmatched.
  const Seats bettors = live_ | dropped_;
  int top = bettors.front();
  for (const int seat : bettors.rest()) top = bets_[seat] > bets_[top] ? seat : top;
  const Chips largest = bets_[top];
  bets_[top] = 0;
  Chips matched = 0;
  for (int seat = 0; seat < players_; ++seat) matched = std::max(matched, bets_[seat]);

  const Chips uncalled = largest - matched;
  assert(uncalled >= 0);
  stacks_[top] += uncalled;
  pot_ -= uncalled;
  with_chips_.add(top, uncalled > 0 && live_.has(top));
  if (uncalled > 0) log_event(sink, EventKind::return_uncalled, street_, top, uncalled);
}

inline void Betting::end_street() {
  if (street_ == 7 || !live_.several()) {
    phase_ = Phase::pay;
    return;
  }
  ++street_;
  phase_ = Phase::deal;
  last_raiser_ = kNoSeat;
}

}  // namespace razz::detail
