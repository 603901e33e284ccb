#include "advice/conduct.hpp"

#include <algorithm>

#include "equity/at_table.hpp"
#include "game/backstage.hpp"
#include "game/log.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

// Third street's betting so far.
struct Opening {
  [[nodiscard]] bool may_be_stolen() const {
    constexpr int kMostInASteal = 3;
    return bring_in != kNoSeat && entered.empty() && live.size() <= kMostInASteal;
  }

  // Before `add`.
  void note(int seat, Action action, Conduct::Habits& habits) const {
    if (wagers == 0) habits.completing = action == Action::raise;
    if (may_be_stolen() && seat != bring_in) habits.stealing = action == Action::raise;
    if (is_steal && seat == bring_in && wagers == 1 && !entered.several()) {
      habits.defending = action != Action::fold;
    }
  }

  void add(const Event& event, Action action) {
    const bool raises = action == Action::raise;
    is_steal = is_steal || (may_be_stolen() && raises);
    if (bring_in == kNoSeat) bring_in = event.seat;
    wagers += raises ? 1 : 0;
    entered.add(event.seat, raises || event.kind == EventKind::call);
    if (action == Action::fold) live.remove(event.seat);
  }

  Seats live;
  Seats entered = {};
  int bring_in = kNoSeat;
  int wagers = 0;
  bool is_steal = false;
};

void count_third_street(const Hand& hand, int seat, Conduct::Habits& habits) {
  Opening opening{Seats::first(hand.view().players())};
  for (const Event& event : hand.events()) {
    if (event.street > 3) break;
    if (event.kind == EventKind::forfeit) opening.live.remove(event.seat);
    const std::optional<Action> action = action_of(event.kind);
    if (!action) continue;
    if (event.seat == seat) opening.note(seat, *action, habits);
    opening.add(event, *action);
  }
  habits.entering = opening.entered.has(seat);
}

// The equity of those who play for a pot, with so many cards each. Nothing if one is unseen.
std::optional<Question> question_of(Seats seats, const Standing& later, int cards) {
  Question question{.dead = later.question.dead};
  for (std::size_t place = 0; const int seat : later.live) {
    if (seats.has(seat)) question.hands.emplace_back();
    for (const Card card : std::span(later.question.hands[place++].cards).first(cards)) {
      if (card == kUnseen) return std::nullopt;
      seats.has(seat) ? question.hands.back().cards.push_back(card) : question.dead.push_back(card);
    }
  }
  return question;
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
    std::optional<Question> question = question_of(pot.seats, *then, street);
    if (!question || !(pot.seats - then->live).empty()) return std::nullopt;
    question->community_to_come = hand.view().community().has_value();
    Effort effort{.threads = 1};
    if (pot.seats.size() > 3) effort = {EquityMethod::sample, 20'000, 0, 1};
    const double part =
        pot.seats.several() ? equity(*question, effort).equity[place_among(pot.seats, seat)] : 1;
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
  Conduct conduct{.door = cards.size() > 2 ? cards[2] : kUnseen,
                  .street = std::max(state.boards().cards_dealt(seat), 3),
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
