#include "analysis/hand_stats.hpp"

#include <algorithm>

#include "analysis/action_values.hpp"
#include "equity/at_table.hpp"
#include "game/hand_access.hpp"
#include "game/log.hpp"
#include "game/pending_decision.hpp"
#include "policy/chip_features.hpp"
#include "policy/policy.hpp"
#include "razz/error.hpp"
#include "replay/decisions.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

// Third street's betting so far.
struct ThirdStreet {
  [[nodiscard]] bool may_be_stolen() const {
    constexpr int kMostInASteal = 3;
    return bring_in != kNoSeat && entered.empty() && live.size() <= kMostInASteal;
  }

  // Before `add`.
  void count_habits(int seat, Action action, HandStats::Habits& habits) const {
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

void count_third_street(const Hand& hand, int seat, HandStats::Habits& habits) {
  ThirdStreet third{Seats::first(hand.view().players())};
  for (const Event& event : hand.events()) {
    if (event.street > 3) break;
    if (event.kind == EventKind::forfeit) third.live.remove(event.seat);
    const std::optional<Action> action = action_of(event.kind);
    if (!action) continue;
    if (event.seat == seat) third.count_habits(seat, *action, habits);
    third.add(event, *action);
  }
  habits.entering = third.entered.has(seat);
}

// The equity of those who play for a pot, with so many cards each. Nothing if one is unseen.
std::optional<EquityQuery> query_of(Seats seats, const LiveHands& later, int cards) {
  EquityQuery query{.dead = later.query.dead};
  for (std::size_t place = 0; const int seat : later.live) {
    if (seats.has(seat)) query.hands.emplace_back();
    for (const Card card : std::span(later.query.hands[place++].cards).first(cards)) {
      if (card == kUnseen) return std::nullopt;
      seats.has(seat) ? query.hands.back().cards.push_back(card) : query.dead.push_back(card);
    }
  }
  return query;
}

// Those whose hole cards were dealt seen, or turned up before the last card.
Seats known_early(const Hand& hand) {
  Seats known;
  Seats by_the_last_card;
  for (const Event& event : hand.events()) {
    const bool names_holes =
        event.kind == EventKind::show || (event.kind == EventKind::deal && event.street == 3);
    if (names_holes && event.cards.size() > 1 && event.cards[0] != kUnseen &&
        event.cards[1] != kUnseen) {
      known.add(event.seat);
    }
    if (event.kind == EventKind::deal) by_the_last_card = known;
  }
  return by_the_last_card;
}

bool shows_a_loser(const Hand& hand, int seat) {
  const State& state = HandAccess::state(hand);
  const auto order = hand.showdown_order();
  if (order.empty()) return false;
  const int last = order[order.size() - 1];
  const bool won =
      std::ranges::any_of(hand.pots(), [last](const Pot& pot) { return pot.winners.has(last); });
  return !won && !state.boards().has_unseen(last) &&
         (last != seat || state.betting().live().has(seat));
}

// Sets the seat's winnings beside what its pots were worth as the betting ended.
void count_all_in(const Hand& hand, int seat, bool sorted, HandStats& stats) {
  const std::span<const Decision> decisions = hand.view().decisions();
  const int street = decisions.empty() ? 3 : decisions.back().street;
  if (street == 7 || !HandAccess::state(hand).at_showdown().has(seat)) return;
  const std::vector<LiveHands> streets = hindsight(hand, sorted).streets;
  const auto then = std::ranges::find(streets, street + 1, &LiveHands::street);
  if (then == streets.end()) return;
  if (sorted && !(unseen_until_seventh(hand) & then->live).empty()) return;

  double luck = 0;
  for (const Pot& pot : hand.pots()) {
    if (!pot.seats.has(seat)) continue;
    if (!(pot.seats - then->live).empty()) return;
    std::optional<EquityQuery> query = query_of(pot.seats, *then, street);
    if (!query) {
      stats.all_in = HandStats::AllIn::never;
      return;
    }
    query->community_to_come = hand.view().community().has_value();
    EquitySettings settings{.threads = 1};
    if (pot.seats.size() > 3) settings = {EquityMethod::sample, 20'000, 0, 1};
    const double part =
        pot.seats.several() ? equity(*query, settings).equity[place_among(pot.seats, seat)] : 1;
    if (pot.winners.has(seat)) luck += static_cast<double>(pot.share_of(seat));
    luck -= part * static_cast<double>(pot.amount - pot.rake);
  }
  stats.luck = luck;
  const bool is_early = (then->live - known_early(hand)).empty();
  stats.all_in = is_early ? HandStats::AllIn::early : HandStats::AllIn::at_showdown;
}

}  // namespace

HandStats hand_stats(const Hand& hand, int seat, bool sorted) {
  check_range("seat", seat, 0, hand.view().players() - 1);
  if (!hand.is_over()) throw Error("the hand is not over");
  const State& state = HandAccess::state(hand);
  const std::span<const Card> cards = state.boards().cards(seat);
  HandStats stats{.door = cards.size() > 2 ? cards[2] : kUnseen,
                  .street = std::max(state.boards().cards_dealt(seat), 3)};
  count_third_street(hand, seat, stats.habits);
  stats.habits.showing_down = state.at_showdown().has(seat);
  count_all_in(hand, seat, sorted, stats);
  stats.shows_a_loser = shows_a_loser(hand, seat);
  for (const int one : state.at_showdown() & state.betting().live()) {
    stats.shown += state.boards().has_unseen(one) ? 0 : 1;
  }
  for (const Pot& pot : hand.pots()) {
    if (!pot.winners.has(seat)) continue;
    const int later_winners = pot.winners.size() - 1 - place_among(pot.winners, seat);
    stats.rake += (pot.rake + later_winners) / pot.winners.size();
    stats.won_showdown = state.at_showdown().has(seat);
  }
  return stats;
}

std::vector<ComparedTurn> turns_beside(const Strategy& strategy, const Hand& hand, int seat,
                                       bool any_bring_in) {
  check_range("seat", seat, 0, hand.view().players() - 1);
  std::vector<ComparedTurn> turns;
  const Holding hole = hand.view(seat).hole();
  if (hole.empty() || hole[0] == kUnseen) return turns;
  for_each_decision(hand, [&](const Hand& so_far, const State& state, Action action) {
    if (state.betting().actor() != seat || lacks_a_card(state, true)) return;
    PublicState then = public_state_of(state, so_far.events(), so_far.view().decisions());
    ComparedTurn& turn = turns.emplace_back(ComparedTurn{
        then.street, actions_to_value(then.legal, then.to_call).has(Action::fold), action, {}});
    for (const Rules& rules : StakesClass::examples(state.betting().rules(), any_bring_in)) {
      then.rules = &rules;
      const ActionProbs mix =
          parts_of(strategy).policy->probs_at({&then, down_cards(View(state, seat, 0).hole())});
      turn.mixes.insert(turn.mixes.end(), mix.begin(), mix.end());
    }
  });
  return turns;
}

}  // namespace razz::detail
