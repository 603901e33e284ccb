#include "advice/conduct.hpp"

#include <algorithm>

#include "equity/at_table.hpp"
#include "game/backstage.hpp"
#include "game/log.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

void count_third_street(const Hand& hand, int seat, Conduct::Habits& habits) {
  constexpr int kMostInASteal = 3;
  Seats live = Seats::first(hand.view().players());
  Seats entered;
  int bring_in = kNoSeat;
  int wagers = 0;
  bool is_steal = false;
  for (const Event& event : hand.events()) {
    if (event.street > 3) break;
    if (event.kind == EventKind::forfeit) live.remove(event.seat);
    const std::optional<Action> action = action_of(event.kind);
    if (!action) continue;
    const bool raises = action == Action::raise;
    const bool may_steal = bring_in != kNoSeat && entered.empty() && live.size() <= kMostInASteal;
    if (event.seat == seat) {
      if (wagers == 0) habits.completing = raises;
      if (may_steal && seat != bring_in) habits.stealing = raises;
      if (is_steal && seat == bring_in && wagers == 1 && !entered.several()) {
        habits.defending = action != Action::fold;
      }
    }
    if (bring_in == kNoSeat) bring_in = event.seat;
    is_steal = is_steal || (may_steal && raises);
    wagers += raises ? 1 : 0;
    entered.add(event.seat, raises || event.kind == EventKind::call);
    if (action == Action::fold) live.remove(event.seat);
  }
  habits.entering = entered.has(seat);
}

// What the seat's pots were worth as the betting ended. Nothing, unless cards were still to come to
// hands that are all known.
std::optional<double> all_in_share(const Hand& hand, int seat) {
  const std::span<const Decision> decisions = hand.view().decisions();
  const int street = decisions.empty() ? 3 : decisions.back().street;
  if (street == 7 || !Backstage::state(hand).at_showdown().has(seat)) return std::nullopt;
  const std::vector<Standing> streets = hindsight(hand).streets;
  const auto then = std::ranges::find(streets, street + 1, &Standing::street);
  if (then == streets.end()) return std::nullopt;

  double share = 0;
  for (const Pot& pot : hand.pots()) {
    if (!pot.seats.has(seat)) continue;
    if (!(pot.seats - then->live).empty()) return std::nullopt;
    Question question{.dead = then->question.dead,
                      .community_to_come = hand.view().community().has_value()};
    for (std::size_t place = 0; const int other : then->live) {
      Holding cards;
      for (const Card card : std::span(then->question.hands[place++].cards).first(street)) {
        if (card == kUnseen) return std::nullopt;
        (pot.seats.has(other) ? cards.push_back(card) : question.dead.push_back(card));
      }
      if (pot.seats.has(other)) question.hands.push_back({cards});
    }
    Effort effort{.threads = 1};
    if (question.hands.size() > 3) effort = {EquityMethod::sample, 20'000, 0, 1};
    const double part =
        pot.seats.several()
            ? equity(question, effort).equity[(pot.seats & Seats::first(seat)).size()]
            : 1;
    share += part * static_cast<double>(pot.amount - pot.rake);
  }
  return share;
}

}  // namespace

Conduct conduct_in(const Hand& hand, int seat) {
  check_range("seat", seat, 0, hand.view().players() - 1);
  if (!hand.is_over()) throw Error("the hand is not over");
  const State& state = Backstage::state(hand);
  const std::span<const Card> cards = state.boards().cards(seat);
  const int shared = state.boards().shares_community(seat) ? 1 : 0;
  Conduct conduct{.door = cards.size() > 2 ? cards[2] : kUnseen,
                  .street = std::max(static_cast<int>(cards.size()) + shared, 3),
                  .expected = static_cast<double>(hand.payoffs()[seat])};
  count_third_street(hand, seat, conduct.habits);
  conduct.habits.showing_down = state.at_showdown().has(seat);
  if (const std::optional<double> share = all_in_share(hand, seat)) {
    conduct.expected += *share;
    for (const Pot& pot : hand.pots()) {
      if (pot.winners.has(seat)) conduct.expected -= static_cast<double>(pot.share_of(seat));
    }
  }
  return conduct;
}

}  // namespace razz::detail
