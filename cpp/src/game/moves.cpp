#include "game/moves.hpp"

#include <algorithm>
#include <bit>

#include "game/hand_access.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

using Kind = Move::Kind;

class MoveValidator {
 public:
  MoveValidator(const Hand& hand, const Move& move, const SeatNumbers& numbers)
      : state_(&HandAccess::state(hand)),
        move_(&move),
        numbers_(&numbers),
        openers_(HandAccess::openers(hand)),
        wait_(hand.waiting_for()) {}

  void check() const {
    if (!wait_) {
      refuse(state_->phase() == Phase::over ? "the hand is over" : "the record stops here",
             ErrorCode::no_hand);
    }
    if (move_->is_action()) {
      expect(*wait_, Wait::Kind::action);
      check_action(wait_->seat);
    } else if (move_->kind == Kind::deal) {
      expect(*wait_, Wait::Kind::card);
      check_card(move_->cards[0], wait_->seat);
    } else if (move_->kind != Kind::forfeit) {
      expect(*wait_, Wait::Kind::show);
      if (move_->seat != wait_->seat) refuse_out_of_turn(name(wait_->seat) + " is to show or muck");
      if (move_->kind == Kind::show) check_shown();
    } else if (!state_->betting().live().has(move_->seat)) {
      refuse(name(move_->seat) + " is out of the hand", ErrorCode::not_in_hand);
    }
  }

 private:
  [[nodiscard]] std::string name(int seat) const { return seat_name((*numbers_)[seat]); }

  [[noreturn]] void refuse(const std::string& why,
                           ErrorCode code = ErrorCode::illegal_action) const {
    const std::string_view verb = kMoveNames[static_cast<std::size_t>(move_->kind)];
    throw IllegalAction("cannot " + std::string(move_->is_action() ? "act" : verb) + ": " + why,
                        code);
  }

  [[noreturn]] void refuse_out_of_turn(const std::string& why) const {
    throw IllegalAction(name(move_->seat) + " is out of turn: " + why, ErrorCode::not_your_turn);
  }

  [[nodiscard]] std::string who_may_open() const {
    std::string names;
    for (const int seat : state_->betting().first_to_act(openers_)) {
      names += (names.empty() ? "" : " or ") + name(seat);
    }
    return names + " is to open";
  }

  void expect(Wait wait, Wait::Kind kind) const {
    if (wait.kind == kind) return;
    const bool no_seat = wait.seat == kNoSeat;
    const bool is_asked = wait.kind != Wait::Kind::card && move_->seat == wait.seat;
    const ErrorCode code =
        is_asked || kind == Wait::Kind::card ? ErrorCode::illegal_action : ErrorCode::not_your_turn;
    if (wait.kind == Wait::Kind::card) {
      refuse(no_seat ? "the community card is due" : "a card is due to " + name(wait.seat), code);
    }
    if (wait.kind == Wait::Kind::show) refuse(name(wait.seat) + " is to show or muck", code);
    refuse((kind == Wait::Kind::card ? "no card is due, and " : "") +
               (no_seat ? who_may_open() : name(wait.seat) + " is to act"),
           code);
  }

  void check_action(int actor) const {
    const auto action = static_cast<Action>(move_->kind);
    if (actor != kNoSeat) {
      if (move_->seat != kNoSeat && move_->seat != actor) {
        refuse_out_of_turn(name(actor) + " is to act");
      }
      state_->betting().check_legal(action);
      return;
    }
    if (move_->seat == kNoSeat) {
      refuse("an up-card is unseen, so give the seat: " + who_may_open());
    }
    Betting opened = state_->betting();
    if (!opened.open_instead(move_->seat, openers_)) refuse_out_of_turn(who_may_open());
    opened.check_legal(action);
  }

  void check_card(Card card, int recipient) const {
    if (card == kUnseen) {
      if (recipient == kNoSeat) refuse("the community card is dealt face up, so name it");
    } else if ((state_->boards().known() & card_bit(card)) != 0) {
      const bool is_up = (state_->boards().exposed() & card_bit(card)) != 0;
      refuse((is_up ? format_cards({&card, 1}) : "that card") + " has been dealt already");
    }
  }

  void check_shown() const {
    const int seat = move_->seat;
    const Boards& boards = state_->boards();
    const std::span<const Card> own = boards.cards(seat);
    std::uint64_t named = 0;
    for (const Card card : move_->cards) {
      if (std::ranges::count(own, card) == 0 && card != boards.community()) named |= card_bit(card);
    }
    // The count comes first, so that naming a card at a time tells nothing of others' hands.
    const auto unseen = std::ranges::count(own, kUnseen);
    if (std::popcount(named) < unseen) {
      refuse(name(seat) + " has cards that were dealt unseen: name them all, or muck");
    }
    if (std::popcount(named) > unseen || (named & boards.known()) != 0) {
      refuse("those are not the cards that " + name(seat) + " was dealt");
    }
  }

  const State* state_;
  const Move* move_;
  const SeatNumbers* numbers_;
  Seats openers_;
  std::optional<Wait> wait_;
};

}  // namespace

Move acting(Action action, int seat) {
  return {static_cast<Kind>(action_numbered(static_cast<int>(action))), seat};
}

Move dealing(Card card) {
  if (card != kUnseen) check_cards({&card, 1});
  Move move{Kind::deal};
  move.cards.push_back(card);
  return move;
}

Move showing(int seat, std::span<const Card> cards) {
  check_range("the number of cards shown", std::ssize(cards), 0, 7);
  Move move{Kind::show, seat};
  for (const Card card : cards) {
    // Unlike `check_cards`, this does not say which.
    if (std::ranges::count(move.cards, card) > 0) throw Error("a card that is shown is repeated");
    check_cards({&card, 1});
    move.cards.push_back(card);
  }
  return move;
}

void check_options(Dealing dealer, Showdown showdown) {
  check_range("dealer", static_cast<int>(dealer), 0, std::ssize(kDealerNames) - 1);
  check_range("showdown", static_cast<int>(showdown), 0, std::ssize(kShowdownNames) - 1);
}

void check_turn(std::optional<Turn> given, Turn current) {
  if (!given || *given == current) return;
  throw IllegalAction("turn " + std::to_string(*given) +
                          (*given < current ? " is stale" : " has not come") + ": it is turn " +
                          std::to_string(current),
                      ErrorCode::stale_turn);
}

void check_move(const Hand& hand, const Move& move, const SeatNumbers& numbers) {
  MoveValidator(hand, move, numbers).check();
}

}  // namespace razz::detail
