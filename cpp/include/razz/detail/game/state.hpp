#pragma once

#include <algorithm>
#include <cassert>
#include <span>
#include <type_traits>

#include "razz/detail/game/betting.hpp"
#include "razz/detail/game/boards.hpp"
#include "razz/detail/game/pots.hpp"

namespace razz::detail {

/// The rules engine: one hand's betting, cards and pots, with no deck and no history. It trusts its
/// caller, who must take only the step that `phase` asks for.
class State {
 public:
  /// Posts the antes.
  template <class Sink>
  State(const Rules& rules, std::span<const Chips> stacks, const Antes& antes, Sink& sink)
      : betting_(rules, stacks, antes, sink), boards_(rules) {}

  [[nodiscard]] const Betting& betting() const { return betting_; }
  [[nodiscard]] const Boards& boards() const { return boards_; }
  [[nodiscard]] Phase phase() const { return betting_.phase(); }

  /// Who gets the next card, or kNoSeat if it is the community card.
  [[nodiscard]] int recipient() const {
    return boards_.recipient(betting_.street(), betting_.live());
  }
  void deal(Card card, Log& log);
  /// Deals a whole street, none of which has been dealt yet. `draw(seat, index)` gives each card.
  template <class Draw, class Sink>
  void deal_street(Draw& draw, Sink& sink) {
    assert(phase() == Phase::deal);
    boards_.deal_street(draw, betting_.street(), betting_.live(), sink);
    open();
  }
  /// The last street whose cards are all out; 2 before any is.
  [[nodiscard]] int street_dealt() const {
    return betting_.street() - (phase() == Phase::deal ? 1 : 0);
  }
  /// Whether seventh street will be a community card, unless someone folds first.
  [[nodiscard]] bool community_is_coming() const;

  template <class Sink>
  void act(Action action, Sink& sink) {
    betting_.act(action, sink);
  }

  // A record may alter the pots' rake and odd chips between `pots` and `pay`.
  [[nodiscard]] Pots pots() const;
  /// The same, with no list: calls `use(pot)` on each.
  template <class Use>
  void for_each_pot(const Use& use) const;
  void pay(const Pots& pots, Log& log);
  /// Who reached the showdown, mucking or not. Valid from Phase::pay on.
  [[nodiscard]] Seats at_showdown() const {
    const Seats seats = betting_.live() | mucked_;
    return seats.several() ? seats : Seats();
  }
  [[nodiscard]] InlineVector<int, kMaxSeats> showdown_order() const;

  // What only a real table does.
  /// As `act`. After a forfeit, a player who folds may yet be the last to give up a pot.
  void act_at_table(Action action, Log& log);
  void open_among(Seats openers) { betting_.open_among(openers); }
  bool open_instead(int seat, Seats openers) { return betting_.open_instead(seat, openers); }
  bool name(int seat, Card card) { return boards_.name(seat, card); }
  /// Gives up every contested pot. The betting is over, and another player is still live.
  void muck(int seat, Log& log);
  /// The same at any moment, with no showdown. It posts no bring-in.
  void forfeit(int seat, Log& log);
  /// As `pots`, in a hand that may have had forfeits. `wagers` is what each seat put in beyond its
  /// ante. Those in `closers` close a pot although they forfeited.
  [[nodiscard]] Pots pots(const BySeat<Chips>& wagers, Seats closers) const;
  /// The last street of which any card is out; 3 before any is.
  [[nodiscard]] int street_begun() const {
    return boards_.is_mid_deal() ? betting_.street() : std::max(street_dealt(), 3);
  }

  // What only a record does.
  bool raise_as_recorded(Chips total, Log& log) { return betting_.raise_as_recorded(total, log); }
  void reveal(int seat, int index, Card card) { boards_.reveal(seat, index, card); }

 private:
  void open() {
    betting_.open([this] { return boards_.opener(betting_.street(), betting_.live()); });
  }
  void split(Pot& pot) const;

  Betting betting_;
  Boards boards_;
  SidePots pots_;
  Seats mucked_;
};

static_assert(std::is_trivially_copyable_v<State>);

template <class Use>
void State::for_each_pot(const Use& use) const {
  BySeat<Low> lows{};
  if (betting_.live().several()) {
    for (const int seat : betting_.live()) lows[seat] = boards_.low(seat);
  }
  pots_.slice(betting_, [&](Pot&& pot) {
    if (pot.winners.empty()) pot.winners = pots_.winners_among(pot.seats, lows);
    if (pot.winners.several()) split(pot);
    use(pot);
  });
}

}  // namespace razz::detail
