// What a record holds, apart from the playing of it.
#include "replay/record.hpp"

#include <algorithm>

#include "game/hand_access.hpp"
#include "game/log.hpp"

namespace razz::detail {
namespace {

// Whether a player with chips folds before any bring-in, where another is all-in from the ante.
bool declines_the_bring_in(const Record& record) {
  Seats all_in;
  for (int seat = 0; const Chips stack : std::span(record.stacks)) {
    if (seat < kMaxSeats) all_in.add(seat, stack <= record.antes.amounts[seat]);
    ++seat;
  }
  for (const Step& step : record.steps) {
    if (all_in.empty() || step.kind == Step::Kind::bring_in || step.kind == Step::Kind::raise)
      break;
    if (step.kind == Step::Kind::fold && !all_in.has(step.seat)) return true;
  }
  return false;
}

}  // namespace

std::vector<Step> steps_in(std::span<const Event> events, std::size_t first) {
  using Kind = Step::Kind;
  std::vector<Step> steps;
  BySeat<Chips> bets{};
  for (std::size_t index = 0; index < events.size(); ++index) {
    const auto& [kind, street, seat, amount, cards] = events[index];
    std::optional<Step> step;
    if (kind == EventKind::deal) {
      bets = {};
      step = {seat == kNoSeat ? Kind::community : Kind::deal, seat, std::nullopt, cards};
    } else if (kind == EventKind::show) {
      step = {Kind::show, seat, std::nullopt, cards};
    } else if (kind == EventKind::muck || kind == EventKind::forfeit) {
      step = {kind == EventKind::muck ? Kind::muck : Kind::forfeit, seat};
    } else if (const std::optional<Action> action = action_of(kind)) {
      bets[seat] += amount;
      step = {kind == EventKind::bring_in ? Kind::bring_in : Kind::call, seat};
      if (action == Action::fold) step = {Kind::fold, seat};
      if (action == Action::raise) step = {Kind::raise, seat, bets[seat]};
    }
    if (step && index >= first) steps.push_back(*step);
  }
  return steps;
}

Rules lenient_rules(const Record& record) {
  const bool community = std::ranges::count(record.steps, Step::Kind::community, &Step::kind) > 0;
  return {.small_bet = record.rules.small_bet,
          .big_bet = record.rules.big_bet,
          .ante = std::ranges::max(record.antes.amounts),
          .bring_in = record.rules.bring_in,
          .max_bets = kHighestCap,
          .deck_reserve = community ? 2 : 0,
          .free_fold = true,
          .passed_bring_in =
              declines_the_bring_in(record) ? PassedBringIn::optional : PassedBringIn::must};
}

Record record_of(const Hand& hand) {
  const auto [record, recorded_events] = HandAccess::recorded(hand);
  Record whole = record != nullptr ? *record
                                   : Record{hand.view().rules(), HandAccess::antes(hand),
                                            HandAccess::starting_stacks(hand)};
  whole.payoffs.clear();
  whole.winnings.clear();
  for (const Step& step : steps_in(hand.events(), recorded_events)) whole.steps.push_back(step);
  return whole;
}

}  // namespace razz::detail
