#include <algorithm>
#include <exception>
#include <string>
#include <utility>

#include "game/hand_access.hpp"
#include "replay/record.hpp"
#include "replay/recorded_pots.hpp"
#include "system/text.hpp"

namespace razz::detail {

namespace {

using Kind = Step::Kind;
using Watch = std::function<void(const Hand&, const Step*)>;

std::string name(int seat) { return "p" + std::to_string(seat + 1); }

}  // namespace

struct Interpretation {  // NOLINT(misc-use-internal-linkage): Replay, which is not internal, has
                         // one
  bool folds_may_be_forfeits = false;
  bool logs_mucks = false;
};

// The dealer of a recorded hand: it allows what any room does, and takes the Hand's own steps.
class Replay {
 public:
  Replay(const Record& record, Stream choices, Interpretation reading)
      : record_(&record),
        reading_(reading),
        hand_(record.rules, record.stacks, record.antes, choices) {}

  [[nodiscard]] const Hand& hand() const { return hand_; }

  void take(const Step& step, const Step* next, const Watch& watch) {
    if (step.amount) check_range("an amount", *step.amount, 0, kMostChips);
    if (step.kind != Kind::community && (step.seat < 0 || step.seat >= betting().players())) {
      throw Error("there are only " + std::to_string(betting().players()) + " players");
    }
    if (changes_nothing(step)) return;
    if (watch) watch(hand_, &step);
    taken_.push_back(step);
    switch (step.kind) {
      case Kind::deal: deal(step.seat, step.cards); break;
      case Kind::community: deal_community(step.cards); break;
      case Kind::show: show(step.seat, step.cards); break;
      case Kind::muck: muck(step.seat); break;
      default: is_forfeit(step, next) ? forfeit(step.seat) : act(step);
    }
  }

  Hand finish() && {
    if (state().phase() == Phase::pay && settle_unshown_hands()) {
      settle_unseen_winners();
      hand_.showdown_order_ = state().showdown_order();
      hand_.pay(fitted_pots().value_or(hand_.pots_due()));
    }
    hand_.record_ =
        std::make_shared<Record>(Record{record_->rules, record_->antes, record_->stacks,
                                        std::move(taken_), record_->payoffs, record_->winnings});
    hand_.shown_ = {};
    hand_.recorded_events_ = hand_.events_.size();
    return std::move(hand_);
  }

 private:
  State& state() { return hand_.state_; }
  [[nodiscard]] const Betting& betting() const { return hand_.state_.betting(); }
  [[nodiscard]] const Boards& boards() const { return hand_.state_.boards(); }

  // A muck by a player who has folded or won; or, in a room that prints amounts, a check or a
  // bring-in by the only player with chips.
  bool changes_nothing(const Step& step) {
    const Seats live = betting().live();
    if (step.kind == Kind::muck) {
      return !live.has(step.seat) || (!live.several() && betting().is_over());
    }
    const bool idle = (step.kind == Kind::call && step.amount == 0) ||
                      (step.kind == Kind::bring_in && step.amount && street_opened_ == 0);
    return idle && live.several() && live.has(step.seat) && betting().stack(step.seat) > 0 &&
           betting().is_over() && all_in(live.without(step.seat));
  }

  [[nodiscard]] bool all_in(Seats seats) const { return (seats - betting().all_in()).empty(); }

  [[noreturn]] void refuse(const std::string& what) {
    const std::string street = " on street " + std::to_string(betting().street());
    if (state().phase() == Phase::act) {
      throw Error(what + ": " + name(betting().actor()) + " is to act" + street);
    }
    if (state().phase() != Phase::deal) throw Error(what + ": the betting is over");
    if (state().recipient() == kNoSeat) {
      throw Error(what + ": too few cards are left, so a community card is due");
    }
    throw Error(what + ": " + name(state().recipient()) + " has only been dealt " +
                std::to_string(given_[state().recipient()].size()) + " of the cards due" + street);
  }

  void mark_seen(Card card) {
    if (card == kUnseen) return;
    check_cards({&card, 1});
    if ((seen_ & card_bit(card)) != 0) check_cards(std::array{card, card});
    seen_ |= card_bit(card);
  }

  // Records deal player by player, and the engine card by card, so cards wait their turn here.
  void deal(int seat, const Holding& cards) {
    if (!betting().live().has(seat)) throw Error(name(seat) + " is out of the hand");
    if (state().phase() != Phase::deal || state().recipient() == kNoSeat) {
      refuse("no card is due to " + name(seat));
    }
    if (std::cmp_greater(given_[seat].size() + cards.size(), betting().street())) {
      refuse("too many cards for " + name(seat));
    }
    for (const Card card : cards) {
      mark_seen(card);
      const auto index = static_cast<int>(given_[seat].size());
      if (index < std::ssize(boards().cards(seat))) state().reveal(seat, index, card);
      given_[seat].push_back(card);
    }
    shown_.remove(seat);
    declared_.remove(seat);
    deal_what_is_given();
  }

  void deal_what_is_given() {
    while (state().phase() == Phase::deal && state().recipient() != kNoSeat) {
      const int next = state().recipient();
      const std::size_t index = boards().cards(next).size();
      if (index >= given_[next].size()) break;
      hand_.give(given_[next][index]);
    }
  }

  void deal_community(const Holding& cards) {
    if (state().phase() != Phase::deal || state().recipient() != kNoSeat) {
      refuse("no community card is due");
    }
    if (cards.size() != 1 || cards[0] == kUnseen) {
      throw Error("the community card is one card, dealt face up");
    }
    mark_seen(cards[0]);
    hand_.give(cards[0]);
  }

  // Rooms fold a player who is sitting out, even one whom the ante put all-in. If the play then
  // goes on without the actor, it was the actor's fold with the wrong name.
  [[nodiscard]] bool folds_all_in(const Step& step, const Step* next) const {
    if (step.kind != Kind::fold || !betting().may_fold_all_in(step.seat)) return false;
    if (betting().phase() != Phase::act || next == nullptr) return true;
    const bool opener_in_doubt = street_opened_ != betting().street();
    return next->seat == betting().actor() || next->kind == Kind::fold ||
           next->kind == Kind::show || (opener_in_doubt && next->kind != Kind::deal);
  }

  [[nodiscard]] bool is_forfeit(const Step& step, const Step* next) const {
    if (step.kind == Kind::fold && reading_.folds_may_be_forfeits) {
      return step.seat != betting().actor() || street_opened_ != betting().street();
    }
    return step.kind == Kind::forfeit || folds_all_in(step, next);
  }

  void forfeit(int seat) {
    if (!betting().live().has(seat)) throw Error(name(seat) + " is out of the hand");
    if (!betting().live().several()) refuse(name(seat) + " cannot forfeit");
    // The cards stated before it come first. Down cards that must precede those are named later.
    while (cards_are_waiting()) {
      if (boards().cards(state().recipient()).size() >= 2) refuse(name(seat) + " cannot act");
      hand_.give(kUnseen);
      deal_what_is_given();
    }
    taken_.back() = {Kind::forfeit, seat};
    if (state().phase() == Phase::act) {
      note_who_may_open();
      if (betting().bring_in_is_owed() && betting().first_to_act(openers_) == Seats::of(seat)) {
        throw Error(name(seat) + " must post the bring-in before forfeiting");
      }
    }
    forfeited_all_in_.add(seat, betting().all_in().has(seat));
    hand_.give_up(seat);
  }

  [[nodiscard]] bool cards_are_waiting() const {
    bool waiting = false;
    for (const int seat : betting().live()) {
      waiting = waiting || given_[seat].size() > boards().cards(seat).size();
    }
    return waiting;
  }

  // A record may not show whether a forfeit came before the street's last card or after it.
  void note_who_may_open() {
    if (street_opened_ == betting().street()) return;
    openers_ = openers_ | boards().openers_in_any_room(betting().street(), betting().live());
  }

  void act(const Step& step) {
    if (state().phase() != Phase::act) refuse(name(step.seat) + " cannot act");
    note_who_may_open();
    street_opened_ = betting().street();
    if (!openers_.empty()) state().open_instead(step.seat, std::exchange(openers_, {}));
    if (betting().actor() != step.seat) refuse(name(step.seat) + " acts out of turn");
    if (step.kind == Kind::raise && is_only_a_call(step)) {
      taken_.back() = {betting().bring_in_is_due() ? Kind::bring_in : Kind::call, step.seat};
      hand_.take(Action::call);
    } else if (step.kind == Kind::raise) {
      raise(step.amount.value_or(0));
    } else if (step.kind == Kind::fold) {
      betting().check_legal(Action::fold);
      hand_.take(Action::fold);
    } else if ((step.kind == Kind::bring_in) == betting().bring_in_is_due()) {
      check_price(step);
      hand_.take(Action::call);
    } else {
      throw Error(step.kind == Kind::call ? name(step.seat) + " must bring in or complete"
                                          : "no bring-in is due");
    }
  }

  // Rooms offer a raise although no opponent has the chips to call more. It all comes back.
  bool is_only_a_call(const Step& raise) {
    const Chips called = betting().bet(raise.seat) + betting().to_call();
    if (!(raise.amount > called) || betting().most_an_opponent_has() > called) return false;
    const Chips size =
        betting().street() < 5 ? betting().rules().small_bet : betting().rules().big_bet;
    const Chips most = betting().bet(raise.seat) + betting().stack(raise.seat);
    const bool is_over_an_all_in = all_in(betting().live().without(raise.seat));
    return raise.amount == betting().raise_to() ||
           (is_over_an_all_in && raise.amount == std::min(called + size, most));
  }

  // Against an all-in for less than the bring-in, a room may take the whole of it and give some
  // back.
  void check_price(const Step& step) {
    const Chips price = betting().to_call();
    const Chips whole = std::min(betting().rules().bring_in, betting().stack(step.seat));
    const bool enters = betting().street() == 3 && betting().bet(step.seat) == 0 && price < whole;
    if (!step.amount || step.amount == price || (enters && step.amount == whole)) return;
    throw Error("wrong amount: " + name(step.seat) + " must put in " + money(price) + ", not " +
                money(*step.amount));
  }

  void raise(Chips total) {
    const Decision decision = decision_of(betting(), Action::raise);
    if (state().raise_as_recorded(total, hand_.events_)) {
      hand_.decisions_.push_back(decision);
      return;
    }
    betting().check_legal(Action::raise);
    const int seat = betting().actor();
    const bool all_in = betting().raise_to() == betting().bet(seat) + betting().stack(seat);
    const bool bring_in = betting().bring_in_is_due() && total == betting().to_call();
    throw Error(std::string("wrong bet size: ") + (all_in ? "all-in" : "the limit") +
                " makes the total for the street " + money(betting().raise_to()) + ", not " +
                money(total) + (bring_in ? "; a bring-in is not a bet" : ""));
  }

  [[nodiscard]] std::string money(Chips chips) const {
    std::string digits = std::to_string(chips);
    const std::size_t places = record_->decimal_places;
    if (places == 0) return digits;
    digits.insert(0, places + 1 - std::min(digits.size(), places + 1), '0');
    return digits.insert(digits.size() - places, ".");
  }

  // Shown cards may come in any order. Those not seen before fill the unseen places in turn.
  void show(int seat, const Holding& cards) {
    const bool first_deal_is_done = state().street_dealt() >= 3 && !cards_are_waiting();
    if (betting().live().has(seat) && !(betting().is_over() && first_deal_is_done)) {
      check_between_streets("nobody shows yet");
    }
    const std::span<const Card> own = boards().cards(seat);
    Holding named;
    for (const Card card : cards) {
      if (card != kUnseen) named.push_back(card);
    }
    check_cards(named);
    for (const Card card : named) {
      const bool is_new = card != boards().community() && std::ranges::count(own, card) == 0;
      if (!state().name(seat, card)) {
        throw Error(name(seat) + " shows " + format_cards({&card, 1}) + " but was dealt " +
                    format_cards(own));
      }
      if (is_new) mark_seen(card);
    }
    shown_.add(seat);
    declared_.add(seat, named.size() == 5);
    // The log has what was shown and no more, since every view gets it.
    hand_.turn_over(seat,
                    cards.empty() ? std::nullopt : std::optional<std::span<const Card>>(named));
  }

  void muck(int seat) {
    check_between_streets("nobody mucks yet");
    throw_in(seat);
  }

  void throw_in(int seat) {
    if (reading_.logs_mucks)
      log_event(hand_.events_, EventKind::muck, state().street_begun(), seat);
    state().muck(seat, hand_.events_);
  }

  void check_between_streets(const std::string& otherwise) {
    if (!betting().is_over()) refuse(otherwise);
    if (state().phase() != Phase::deal) return;
    for (const int seat : betting().live()) {
      if (std::cmp_not_equal(given_[seat].size(), betting().street() - 1) ||
          betting().street() == 3) {
        refuse(otherwise);
      }
    }
  }

  BySeat<std::optional<Chips>> collected() {
    BySeat<std::optional<Chips>> amounts{};
    for (int seat = 0; seat < betting().players(); ++seat) {
      if (!record_->winnings.empty()) amounts[seat] = record_->winnings.at(seat);
      if (record_->payoffs.empty()) continue;
      if (const std::optional<Chips> payoff = record_->payoffs.at(seat)) {
        amounts[seat] = *payoff + record_->stacks[seat] - betting().stack(seat);
      }
    }
    return amounts;
  }

  // In a room, an all-in player's pot stays apart after they are folded, with odd chips of its own.
  std::optional<Pots> fitted_pots() {
    const auto fitted = [this](Seats closers) {
      return fit_pots(hand_.pots_due(closers), collected(), *record_, hand_.events_);
    };
    const std::optional<Pots> pots = fitted({});
    return pots || forfeited_all_in_.empty() ? pots : fitted(forfeited_all_in_);
  }

  // Returns whether the showdown can be judged. A hand with at most two unseen cards plays the
  // rest, if it was shown or is said to have won. Any other was mucked, if the results say so.
  bool settle_unshown_hands() {
    const BySeat<std::optional<Chips>> amounts = collected();
    Seats unknown;
    bool a_known_hand_won = false;
    for (const int seat : betting().live()) {
      const bool won = amounts[seat] > 0;
      unknown.add(seat, std::ranges::count(boards().cards(seat), kUnseen) >
                            (won || shown_.has(seat) ? 2 : 0));
      a_known_hand_won = a_known_hand_won || (won && !unknown.has(seat));
    }
    const auto muck_those = [&](auto chosen) {
      for (const int seat : unknown& betting().live()) {
        if (chosen(amounts[seat]) && betting().live().several()) throw_in(seat);
      }
    };
    // Those said to have won something go last, so that a side pot can still fall to them.
    muck_those([](std::optional<Chips> amount) { return amount == 0; });
    if (a_known_hand_won) {
      muck_those([](std::optional<Chips> amount) { return !amount; });
      muck_those([](std::optional<Chips> /*amount*/) { return true; });
    }
    return (unknown & betting().live()).empty() || !betting().live().several();
  }

  // A room may garble a winner's last card. Hands said to have lost give way, if it could beat
  // them.
  void settle_unseen_winners() {
    const BySeat<std::optional<Chips>> amounts = collected();
    for (const int winner : betting().live() - declared_) {
      if (!(amounts[winner] > 0) || !betting().live().several()) continue;
      if (std::ranges::count(boards().cards(winner), kUnseen) != 1) continue;
      if (fitted_pots()) return;
      const Low best = boards().best_possible_low(winner);
      for (const int seat : betting().live()) {
        const Low low = boards().low(seat);
        if (amounts[seat] == 0 && best < low && low <= boards().low(winner)) throw_in(seat);
      }
    }
  }

  const Record* record_;
  Interpretation reading_;
  Hand hand_;
  std::vector<Step> taken_;
  BySeat<Holding> given_{};
  Seats shown_;     // since their last card
  Seats declared_;  // showed just five cards, as the ones that play
  Seats forfeited_all_in_;
  Seats openers_;  // until someone opens the street
  int street_opened_ = 0;
  std::uint64_t seen_ = 0;
};

namespace {

Hand play_through(const Record& record, Stream choices, Interpretation reading,
                  const Watch& watch) {
  Replay dealer(record, choices, reading);
  for (std::size_t index = 0; index < record.steps.size(); ++index) {
    try {
      const Step* next = index + 1 < record.steps.size() ? &record.steps[index + 1] : nullptr;
      dealer.take(record.steps[index], next, watch);
    } catch (const Error& error) {
      throw BadStep(index, error.what());
    }
  }
  if (watch) watch(dealer.hand(), nullptr);
  return std::move(dealer).finish();
}

bool states_payoffs(const Record& record) {
  return std::ranges::any_of(record.payoffs, [](auto payoff) { return payoff.has_value(); });
}

bool has_stated_payoffs(const Hand& hand, const Record& record) {
  return std::ranges::equal(hand.payoffs(), record.payoffs,
                            [](Chips ours, auto stated) { return stated.value_or(ours) == ours; });
}

}  // namespace

Hand replay(const Record& record, Stream choices, const Watch& watch) {
  for (const std::size_t stated : {record.payoffs.size(), record.winnings.size()}) {
    if (stated != 0 && stated != record.stacks.size())
      throw Error("a result is missing for a player");
  }
  check_range("the number of actions and deals", std::ssize(record.steps), 0, kMostSteps);
  for (const std::optional<Chips> payoff : record.payoffs) {
    check_range("a result", payoff.value_or(0), -kMostChips, kMostChips);
  }
  std::exception_ptr refusal;
  std::optional<Hand> hand;
  try {
    hand = play_through(record, choices, {}, watch);
    if (!states_payoffs(record) || has_stated_payoffs(*hand, record)) return std::move(*hand);
  } catch (const BadStep&) {
    if (!states_payoffs(record)) throw;
    refusal = std::current_exception();
  }
  try {
    Hand other = play_through(record, choices, {.folds_may_be_forfeits = true}, {});
    if (has_stated_payoffs(other, record)) return other;
  } catch (const BadStep&) {  // NOLINT(*-empty-catch): the first reading's fault is the one to tell
  }
  if (!hand) std::rethrow_exception(refusal);
  return std::move(*hand);
}

std::vector<Event> events_with_mucks(const Hand& hand) {
  const auto [record, recorded_events] = HandAccess::recorded(hand);
  std::vector<Event> events;
  if (record != nullptr)
    events = play_through(*record, Stream(0), {.logs_mucks = true}, {}).events();
  const std::span<const Event> later = std::span(hand.events()).subspan(recorded_events);
  events.insert(events.end(), later.begin(), later.end());
  return events;
}

}  // namespace razz::detail
