#include "game/pending_decision.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "game/log.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

constexpr double kRolls = 1U << DecisionRng::kBits;

bool hides_a_card(std::span<const Card> cards) { return std::ranges::count(cards, kUnseen) > 0; }

void require_sound(bool holds, const char* otherwise) {
  if (!holds) throw Error(std::string("this view is damaged: ") + otherwise);
}

constexpr const char* kOtherCards = "its cards are not those of its events";

struct Deals {
  BySeat<Holding> boards{};
  std::optional<Card> community;
  int stray_cards = 0;
};

Deals deals_in(std::span<const Event> events) {
  Deals deals;
  for (const Event& event : events) {
    if (event.kind != EventKind::deal) continue;
    require_sound(!event.cards.empty(), kOtherCards);
    if (event.seat == kNoSeat) {
      deals.community = event.cards[0];
    } else if (event.street == 3 && event.cards.size() < 3) {
      deals.stray_cards += static_cast<int>(event.cards.size());
    } else if (event.street < 7) {
      require_sound(std::ssize(deals.boards[event.seat]) == event.street - 3, kOtherCards);
      deals.boards[event.seat].push_back(event.cards[event.cards.size() - 1]);
    }
  }
  return deals;
}

bool hides_a_card_in(const View& view, bool with_hole) {
  bool unseen = with_hole && hides_a_card(view.hole());
  for (int seat = 0; seat < view.players(); ++seat)
    unseen = unseen || hides_a_card(view.board(seat));
  return unseen;
}

}  // namespace

void check_is_to_act(int seat, int actor) {
  if (seat != kNoSeat && seat == actor) return;
  throw Error("a player decides from the view of the seat that is to act",
              ErrorCode::not_your_turn);
}

void refuse_unseen() {
  throw Error(
      "a player cannot decide: the history or the dealer does not give all the cards in its view");
}

void check_seen(const View& view, bool with_hole) {
  if (hides_a_card_in(view, with_hole)) refuse_unseen();
}

bool lacks_a_card(const State& state, bool with_hole) {
  const View view(state, state.betting().actor(), 0);
  const bool lacks_community =
      view.street() == 7 && state.boards().cards(view.actor()).size() < 7 && !view.community();
  return lacks_community || hides_a_card_in(view, with_hole);
}

bool lacks_a_card(const Snapshot& view, bool with_hole) {
  return (with_hole && hides_a_card(view.hole)) || view.community == kUnseen ||
         std::ranges::any_of(view.boards, hides_a_card);
}

void settle_random(Snapshot& view, std::optional<double> random) {
  if (!random && !view.has_random)
    random = (SecureStream().next() >> (32 - DecisionRng::kBits)) / kRolls;
  view.random = random.value_or(view.random);
  view.has_random = true;
  if (std::isnan(view.random) || view.random < 0 || view.random >= 1)
    throw Error("random must be at least 0 and below 1");
}

PendingDecision::PendingDecision(const Snapshot& view, bool with_hole) {
  if (with_hole) check_is_to_act(view.seat, view.actor);
  view_ = in_hand_seats(view);
  if (with_hole) check_is_to_act(view_.seat, view_.actor);
  if (lacks_a_card(view_, with_hole)) refuse_unseen();
  check_ranges(view_);
  require_sound(view_.live.has(view_.actor) && view_.live.several() &&
                    view_.actor < view_.players && view_.legal_actions.has(Action::call),
                "nobody can be to act");

  state_ = PublicState(view_.rules, view_.players);
  state_.street = view_.street;
  state_.actor = view_.actor;
  state_.legal = view_.legal_actions;
  state_.wagers = view_.wagers;
  state_.pot = view_.pot;
  state_.to_call = view_.to_call;
  state_.raise_to = view_.raise_to.value_or(0);
  state_.stacks = view_.stacks;
  state_.bets = view_.bets;
  take_cards(with_hole);
  take_betting();
  check_prices();
}

// Rounded up, so that a number that is not below some probability gives a roll that is not.
std::uint32_t PendingDecision::roll() const {
  return static_cast<std::uint32_t>(std::min(std::ceil(view_.random * kRolls), kRolls - 1));
}

void PendingDecision::take_cards(bool with_hole) {
  const auto [dealt, community, stray_cards] = deals_in(view_.events);
  state_.stray_cards = stray_cards;
  require_sound(community == view_.community && (!community || view_.street == 7), kOtherCards);

  Cards cards;
  const auto is_as_dealt = [](Card first, Card now) { return first == kUnseen || first == now; };
  for (int seat = 0; seat < view_.players; ++seat) {
    const Holding& board = view_.boards[seat];
    const bool is_whole = std::ssize(board) == std::min(view_.street - 2, 4);
    require_sound(
        std::ranges::equal(dealt[seat], board, is_as_dealt) && (is_whole || !view_.live.has(seat)),
        kOtherCards);
    for (const Card card : board) cards.push_back(card);
  }
  if (community) cards.push_back(*community);
  if (with_hole) {
    require_sound(view_.hole.size() == (view_.street == 7 && !community ? 3U : 2U), kOtherCards);
    for (const Card card : view_.hole) cards.push_back(card);
  }
  check_cards(cards);
  int down = stray_cards + (view_.street == 7 && !community ? view_.live.size() : 0);
  for (int seat = 0; seat < view_.players; ++seat) down += view_.boards[seat].empty() ? 0 : 2;
  const std::ptrdiff_t up = std::ssize(cards) - (with_hole ? std::ssize(view_.hole) : 0);
  require_sound(up + down <= kDeckSize, "one deck cannot deal its cards");

  for (int seat = 0; seat < view_.players; ++seat) {
    for (int index = 0; const Card card : view_.boards[seat]) state_.turn_up(seat, index++, card);
  }
  state_.community = community.value_or(kUnseen);
  if (community) state_.exposed |= card_bit(*community);
}

void PendingDecision::take_betting() {
  Chips pot = 0;
  Seats acted;  // on this street, since the last raise
  int street = 3;
  for (const Event& event : view_.events) {
    pot += event.kind == EventKind::return_uncalled ? -event.amount : event.amount;
    const std::optional<Action> action = action_of(event.kind);
    if (!action && event.kind != EventKind::forfeit) continue;
    require_sound(
        state_.live.has(event.seat) && event.street >= street && event.street <= view_.street,
        "its actions are out of order");
    street = event.street;
    const Decision decision{static_cast<std::uint8_t>(street),
                            static_cast<std::uint8_t>(event.seat), action.value_or(Action::fold)};
    decisions_.push_back(decision);
    action ? state_.record(decision, event.amount) : state_.live.remove(event.seat);
    if (action == Action::raise) acted = {};
    acted.add(event.seat, street == view_.street);
  }
  require_sound(pot == view_.pot && state_.live == view_.live,
                "its pot or its live seats are not those of its events");
  for (const int seat : view_.live) {
    require_sound(view_.bets[seat] == state_.actions_of(seat).chips,
                  "its bets are not those of its events");
    state_.to_act.add(seat, !acted.has(seat) && view_.stacks[seat] > 0);
  }
  state_.to_act.add(view_.actor);
  state_.decisions = decisions_;
}

// Only the rules could say what they are, but these bounds hold under any.
void PendingDecision::check_prices() const {
  const Chips own = view_.bets[view_.actor];
  const Chips most = std::max(std::ranges::max(view_.bets), view_.rules.bring_in);
  require_sound(view_.to_call <= std::min(most - own, view_.stacks[view_.actor]) &&
                    view_.wagers <= state_.raises() &&
                    view_.raise_to.has_value() == view_.legal_actions.has(Action::raise) &&
                    state_.raise_to <= own + view_.stacks[view_.actor],
                "its prices do not fit its bets");
}

}  // namespace razz::detail
