#include "game/public_state.hpp"

#include <vector>

#include "game/log.hpp"

namespace razz::detail {

PublicState::PublicState(const Rules& of_table, int dealt_in)
    : rules(&of_table), players(dealt_in), live(Seats::first(dealt_in)) {
  boards.fill({kUnseen, kUnseen, kUnseen, kUnseen});
  unseen.fill(4);
}

void PublicState::record(Decision decision, Chips chips) {
  constexpr int kExactInAFloat = 24;
  constexpr int kMostCounted = 120;
  StreetActions& own = actions[decision.street - 3][decision.seat];
  own.leads = decision.action == Action::raise;
  if (own.leads && own.turns < kExactInAFloat) own.raised_at |= 1U << own.turns;
  ++own.turns;
  own.chips += chips;
  if (decision.action == Action::fold) {
    live.remove(decision.seat);
    return;
  }
  if (bring_in == kNoSeat) bring_in = decision.seat;
  std::uint8_t& made = raises_on[decision.street - 3];
  if (own.leads) ++own.raises;
  if (own.leads && made < kMostCounted) ++made;
  own.level = static_cast<std::uint8_t>(std::max(2 * made, decision.street == 3 ? 1 : 0));
}

void PublicState::record(const Betting& betting, Action action) {
  Chips chips = action == Action::call ? betting.to_call() : 0;
  if (action == Action::raise) chips = betting.raise_to() - betting.bet(betting.actor());
  record(decision_of(betting, action), chips);
}

void PublicState::record(std::span<const Event> events) {
  for (const Event& event : events) {
    if (const std::optional<Action> action = action_of(event.kind)) {
      record(
          {static_cast<std::uint8_t>(event.street), static_cast<std::uint8_t>(event.seat), *action},
          event.amount);
    }
  }
}

void PublicState::update(const Betting& betting) {
  rules = &betting.rules();
  street = betting.street();
  live = betting.live();
  actor = betting.actor();
  to_act = betting.to_act();
  legal = betting.legal_actions();
  wagers = betting.wagers();
  pot = betting.pot();
  to_call = actor == kNoSeat ? 0 : betting.to_call();
  raise_to = legal.has(Action::raise) ? betting.raise_to() : 0;
  for (int seat = 0; seat < kMaxSeats; ++seat) {
    stacks[seat] = betting.stack(seat);
    bets[seat] = betting.bet(seat);
  }
}

void PublicState::update(const State& state) {
  update(state.betting());
  if (exposed == state.boards().exposed()) return;
  for (int seat = 0; seat < players; ++seat) {
    const std::span<const Card> cards = state.boards().cards(seat);
    for (int index = std::min(static_cast<int>(cards.size()), 6) - 1; index >= 2; --index) {
      if (boards[seat][index - 2] != kUnseen) break;
      if (cards[index] != kUnseen) turn_up(seat, index - 2, cards[index]);
    }
  }
  community = state.boards().community();
  exposed = state.boards().exposed();
}

PublicState public_state_of(const State& state, std::span<const Event> events,
                            std::span<const Decision> decisions) {
  PublicState known(state.betting().rules(), state.betting().players());
  known.record(events);
  known.update(state);
  known.decisions = decisions;
  return known;
}

void for_each_past_decision(const PublicState& now, int street,
                            const std::function<void(const PublicState&, Action)>& use) {
  const Rules& rules = *now.rules;
  const std::vector<Chips> deep(now.players, most_a_hand_costs(rules) + rules.chip);
  NoLog no_log;
  Log unread;
  Betting betting(rules, deep, Antes::from(rules), no_log);
  PublicState then(rules, now.players);
  for (std::size_t done = 0; done < now.decisions.size(); ++done) {
    const auto [on_street, seat, action] = now.decisions[done];
    if (on_street >= street) return;
    if (action == Action::fold) {
      // It may be a forfeit, out of turn. Dropping the seat serves for either.
      then.record(now.decisions[done], 0);
      betting.drop(seat, on_street, unread);
      continue;
    }
    if (betting.phase() == Phase::deal) {
      const int index = betting.street() - 3;
      for (int other = 0; index < 4 && other < now.players; ++other) {
        const Card card = now.boards[other][index];
        if (card != kUnseen) then.turn_up(other, index, card);
      }
      betting.open([opener = seat] { return opener; });
    }
    // A history or an all-in may have bet in a way that deep stacks cannot follow.
    if (betting.street() != on_street || betting.actor() != seat) return;
    if (!betting.legal_actions().has(action)) return;
    then.update(betting);
    then.decisions = now.decisions.first(done);
    use(then, action);
    then.record(betting, action);
    betting.act(action, no_log);
  }
}

}  // namespace razz::detail
