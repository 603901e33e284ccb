#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "game/log.hpp"
#include "record/record.hpp"
#include "record/recorded_pots.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

using Kind = Step::Kind;
using Watch = std::function<void(const Hand&, const Step*)>;

std::string name(int seat) { return "p" + std::to_string(seat + 1); }

// No table could have played the hand with a larger smallest chip.
Chips smallest_chip(const Record& record) {
  Chips chip =
      std::gcd(std::gcd(record.rules.small_bet, record.rules.big_bet), record.rules.bring_in);
  for (const Chips ante : record.antes.amounts) chip = std::gcd(chip, ante);
  for (const Chips stack : record.stacks) chip = std::gcd(chip, stack);
  return chip;
}

}  // namespace

// The dealer of a recorded hand: it checks each step, and hands it to the engine.
class Replay {
 public:
  Replay(const Record& record, Stream choices)
      : record_(&record), hand_(record.rules, record.stacks, record.antes, choices) {}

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
      default: folds_all_in(step, next) ? fold_all_in(step.seat) : act(step);
    }
  }

  Hand finish() && {
    if (state().phase() == Phase::pay && settle_unshown_hands()) {
      settle_unseen_winners();
      const Pots pots = state().pots();
      hand_.pay(fit_pots(pots, collected(), smallest_chip(*record_)).value_or(pots));
    }
    hand_.record_ =
        std::make_shared<Record>(Record{record_->rules, record_->antes, record_->stacks,
                                        std::move(taken_), record_->payoffs, record_->winnings});
    hand_.decisions_ = decisions_in(hand_.events_);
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
      given_[seat].push_back(card);
    }
    shown_.remove(seat);
    declared_.remove(seat);
    while (state().phase() == Phase::deal && state().recipient() != kNoSeat) {
      const int next = state().recipient();
      const std::size_t index = boards().cards(next).size();
      if (index == given_[next].size()) break;
      state().deal(given_[next][index], hand_.events_);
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
    state().deal(cards[0], hand_.events_);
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

  void fold_all_in(int seat) {
    check_no_deal_is_under_way(name(seat) + " cannot act");
    state().fold_all_in(seat, hand_.events_);
  }

  void act(const Step& step) {
    if (state().phase() != Phase::act) refuse(name(step.seat) + " cannot act");
    const bool opens = std::exchange(street_opened_, betting().street()) != betting().street();
    if (opens ? !state().open_with(step.seat) : betting().actor() != step.seat) {
      refuse(name(step.seat) + " acts out of turn");
    }
    if (step.kind == Kind::raise && is_only_a_call(step)) {
      taken_.back() = {betting().bring_in_is_due() ? Kind::bring_in : Kind::call, step.seat};
      state().act(Action::call, hand_.events_);
    } else if (step.kind == Kind::raise) {
      raise(step.amount.value_or(0));
    } else if (step.kind == Kind::fold) {
      betting().check_legal(Action::fold);
      state().act(Action::fold, hand_.events_);
    } else if ((step.kind == Kind::bring_in) == betting().bring_in_is_due()) {
      check_price(step);
      state().act(Action::call, hand_.events_);
    } else {
      throw Error(step.kind == Kind::call ? name(step.seat) + " must bring in or complete"
                                          : "no bring-in is due");
    }
  }

  // Rooms offer a raise while any opponent has chips, even too few to call more. It all comes back.
  bool is_only_a_call(const Step& raise) {
    const Chips called = betting().bet(raise.seat) + betting().to_call();
    return raise.amount == betting().raise_to() && raise.amount > called &&
           betting().most_an_opponent_has() <= called &&
           !all_in(betting().live().without(raise.seat));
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
    if (state().raise_as_recorded(total, hand_.events_)) return;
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
    if (betting().live().has(seat)) check_between_streets("nobody shows yet");
    const std::span<const Card> own = boards().cards(seat);
    Holding named;
    for (const Card card : cards) {
      if (card != kUnseen) named.push_back(card);
    }
    check_cards(named);
    for (const Card card : named) {
      if (card == boards().community() || std::ranges::count(own, card) > 0) continue;
      const auto place = std::ranges::find(own, kUnseen);
      if (place == own.end()) {
        throw Error(name(seat) + " shows " + format_cards({&card, 1}) + " but was dealt " +
                    format_cards(own));
      }
      mark_seen(card);
      state().reveal(seat, static_cast<int>(place - own.begin()), card);
    }
    shown_.add(seat);
    declared_.add(seat, named.size() == 5);

    // The log has what was shown and no more, since every view gets it.
    Event event{EventKind::show, state().street_dealt(), seat};
    for (int index = 0; const Card card : own) {
      const bool on_view =
          is_up_card(index++) || cards.empty() || std::ranges::count(named, card) > 0;
      event.cards.push_back(on_view ? card : kUnseen);
    }
    hand_.events_.push_back(event);
  }

  void muck(int seat) {
    check_between_streets("nobody mucks yet");
    state().muck(seat);
  }

  void check_between_streets(const std::string& otherwise) {
    if (!betting().is_over()) refuse(otherwise);
    check_no_deal_is_under_way(otherwise);
  }

  void check_no_deal_is_under_way(const std::string& otherwise) {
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
        if (chosen(amounts[seat]) && betting().live().several()) state().muck(seat);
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
      if (fit_pots(state().pots(), amounts, smallest_chip(*record_))) return;
      const Low best = boards().best_possible_low(winner);
      for (const int seat : betting().live()) {
        const Low low = boards().low(seat);
        if (amounts[seat] == 0 && best < low && low <= boards().low(winner)) state().muck(seat);
      }
    }
  }

  const Record* record_;
  Hand hand_;
  std::vector<Step> taken_;
  BySeat<Holding> given_{};
  Seats shown_;     // since their last card
  Seats declared_;  // showed just five cards, as the ones that play
  int street_opened_ = 0;
  std::uint64_t seen_ = 0;
};

Hand replay(const Record& record, Stream choices, const Watch& watch) {
  for (const std::size_t stated : {record.payoffs.size(), record.winnings.size()}) {
    if (stated != 0 && stated != record.stacks.size())
      throw Error("a result is missing for a player");
  }
  check_range("the number of actions and deals", std::ssize(record.steps), 0, kMostSteps);
  for (const std::optional<Chips> payoff : record.payoffs) {
    check_range("a result", payoff.value_or(0), -kMostChips, kMostChips);
  }
  Replay dealer(record, choices);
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

}  // namespace razz::detail
