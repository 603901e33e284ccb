#include "game/public_state.hpp"

#include <vector>

#include "game/log.hpp"

namespace razz::detail {
namespace {

// Exact if nobody went all-in before this street.
std::vector<Chips> starting_stacks(const PublicState& now) {
  const Rules& rules = *now.rules;
  std::vector<Chips> stacks(now.players);
  for (int seat = 0; seat < now.players; ++seat) {
    Chips stack = rules.ante + now.stacks[seat] + now.bets[seat];
    for (int street = 3; street < now.street; ++street)
      stack += chips_at(now.actions[street - 3][seat].level, street, rules);
    stacks[seat] = std::max<Chips>(stack, 1);
  }
  return stacks;
}

}  // namespace

PublicState::PublicState(const Rules& of_table, int dealt_in) { reset(of_table, dealt_in); }

void PublicState::reset(const Rules& of_table, int dealt_in) {
  std::fill_n(actions.begin(), street - 2, BySeat<StreetActions>{});
  rules = &of_table;
  players = dealt_in;
  street = 3;
  live = Seats::first(dealt_in);
  boards.fill({kUnseen, kUnseen, kUnseen, kUnseen});
  board_ranks = {};
  community = kUnseen;
  exposed = 0;
  unseen.fill(4);
  bring_in = kNoSeat;
  raises_on = {};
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

PublicState public_state_of(const State& state, std::span<const Event> events,
                            std::span<const Decision> decisions) {
  PublicState known(state.betting().rules(), state.betting().players());
  known.record(events);
  known.update(state.betting());
  for (int seat = 0; seat < known.players; ++seat) {
    for (int index = 0; const Card card : View(state, kNoSeat, 0).board(seat)) {
      if (card != kUnseen) known.turn_up(seat, index, card);
      ++index;
    }
  }
  known.community = state.boards().community();
  known.exposed = state.boards().exposed();
  known.decisions = decisions;
  return known;
}

void for_each_past_decision(const PublicState& now, std::size_t count,
                            const std::function<void(const PublicState&, Action)>& use) {
  const Rules& rules = *now.rules;
  NoLog no_log;
  Log unread;
  Betting betting(rules, starting_stacks(now), Antes::from(rules), no_log);
  PublicState then(rules, now.players);
  for (std::size_t done = 0; done < count; ++done) {
    const auto [on_street, seat, action] = now.decisions[done];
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
    // A history or an all-in may have bet in a way that this cannot follow.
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
