#include "replay/decisions.hpp"

#include <exception>

#include "game/hand_access.hpp"
#include "replay/record.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

std::optional<Action> action_in(const Step& step) {
  switch (step.kind) {
    case Step::Kind::fold: return Action::fold;
    case Step::Kind::bring_in:
    case Step::Kind::call: return Action::call;
    case Step::Kind::raise: return Action::raise;
    default: return std::nullopt;
  }
}

// A history does not say how its room breaks a tie. A view needs the rule that gives it the turn.
TieBreak tie_break_implied_by(const State& state, std::span<const Event> events) {
  const Betting& betting = state.betting();
  // The opener was chosen as the last card fell, perhaps from among seats that have since left.
  Seats dealt = betting.live();
  for (std::size_t n = events.size(); n > 0 && events[n - 1].kind == EventKind::forfeit; --n) {
    const int seat = events[n - 1].seat;
    dealt.add(seat, state.boards().cards_dealt(seat) >= betting.street());
  }
  for (const TieBreak tie_break : {TieBreak::low_suit, TieBreak::high_suit, TieBreak::seat}) {
    const int opener = state.boards().opener_by(tie_break, betting.street(), dealt);
    if (betting.first_to_act(Seats::of(opener)).has(betting.actor())) return tie_break;
  }
  return betting.rules().tie_break;
}

}  // namespace

DecisionPoint decision_point_of(const Hand& hand) {
  const std::span<const Decision> decisions = hand.view().decisions();
  return {HandAccess::state(hand), {decisions.begin(), decisions.end()}, hand.events()};
}

void for_each_decision(const Hand& hand,
                       const std::function<void(const Hand&, const State&, Action)>& use) {
  // The replay would take an Error from `use` for a fault in the record.
  std::exception_ptr failure;
  replay(record_of(hand), Stream(0), [&](const Hand& so_far, const Step* next) {
    const std::optional<Action> action = next != nullptr ? action_in(*next) : std::nullopt;
    if (!action || failure) return;
    State state = HandAccess::state(so_far);
    if (state.betting().actor() != next->seat) {
      state.open_instead(next->seat, Seats::of(next->seat));
    }
    try {
      use(so_far, state, *action);
    } catch (const Error&) {
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

std::vector<std::pair<Snapshot, Action>> views_in(const Hand& hand, int seat) {
  check_range("seat", seat, 0, hand.view().players() - 1);
  std::vector<std::pair<Snapshot, Action>> views;
  for_each_decision(hand, [&](const Hand& so_far, const State& state, Action action) {
    if (state.betting().actor() != seat) return;
    Snapshot view = take_snapshot({state, seat, 0, so_far.view().decisions()}, so_far.events());
    view.has_random = false;
    if (so_far.view().actor() != seat)
      view.rules.tie_break = tie_break_implied_by(state, so_far.events());
    views.emplace_back(std::move(view), action);
  });
  return views;
}

}  // namespace razz::detail
