#include "analysis/view_solution.hpp"

#include "analysis/request.hpp"
#include "game/pending_decision.hpp"
#include "razz/error.hpp"
#include "replay/determinize.hpp"
#include "subgame/subgame.hpp"
#include "tree/line.hpp"

namespace razz {
namespace detail {
namespace {

[[noreturn]] void refuse_betting() {
  throw Error(
      "the solver cannot follow this street's betting: a seat left out of turn, there were eight "
      "bets or more, or the room bet in its own way");
}

Spot heads_up_spot(const PublicState& state) {
  if (state.live.size() != 2) {
    throw Error("the solver is for two players, and " + std::to_string(state.live.size()) +
                " are still in this hand: ask for advice instead");
  }
  if (state.has_community()) throw Error("the solver cannot take a hand with a community card");
  std::optional<Spot> spot = spot_at(state, state.street);
  if (!spot) refuse_betting();
  return std::move(*spot);
}

std::vector<std::string> hands_in(const Spot& spot, Seats live, const Reads& reads) {
  std::vector<std::string> hands;
  for (const int seat : live) {
    const std::optional<HoleWeights>& read = reads[seat];
    const std::string board = format_cards(spot.players[hands.size()].board);
    hands.push_back('(' + (read ? format_range(*read) : "xx") + ')' + board +
                    (spot.street == 7 ? " (x)" : ""));
  }
  return hands;
}

std::string dead_in(const PublicState& state) {
  std::vector<Card> dead;
  for (const int seat : Seats::first(state.players) - state.live)
    dead.insert(dead.end(), state.board(seat).begin(), state.board(seat).end());
  return format_cards(dead);
}

}  // namespace

std::unique_ptr<const Problem> problem_at(const Snapshot& view, const AdviceOptions& table,
                                          SolveOptions options,
                                          const std::function<void()>& watch) {
  if (options.pot != 0 || !options.dead.empty() || options.stacks || options.rules != Rules())
    throw Error("a view has its own pot, dead cards, rules and stacks, so leave those out");
  if (!table.prizes.empty()) throw Error("the solver counts chips, so leave out the prizes");
  if (view.actor == kNoSeat) throw Error("there is nothing to solve, since nobody is to act");
  check_effort(options);
  const AdviceRequest request(actors_view(view), table);
  const PendingDecision decision(request.view, false);
  const PublicState& state = decision.public_state();
  Spot spot = heads_up_spot(state);

  const Hand hand = determinize(decision);
  for (const int seat : Seats::first(state.players)) {
    const std::optional<HoleWeights>& read = request.reads[seat];
    if (read && !state.live.has(seat))
      throw Error("the solver cannot count a folded seat's down cards, so leave out its range");
    if (read && std::ranges::max(Range{{read->begin(), read->end()}}.hole_probs(state.unseen)) == 0)
      refuse_read(seat, hand);
  }
  const OpponentModels models{&request.lineup, table.seed.value_or(0), watch};
  set_ranges(spot, state.live, ranges_after(decisions_before(spot, state), hand, models),
             request.reads);

  const Subgame subgame(spot, spot.street < 7 ? Depth::street : Depth::hand);
  const std::vector<PathStep> steps = steps_at_same_price(subgame, state);
  if (steps.empty()) refuse_betting();
  std::string line;
  for (const PathStep& step : std::span(steps).first(steps.size() - 1))
    line.append(line.empty() ? "" : " ") += kActionLetters[static_cast<int>(step.taken)];

  options.pot = spot.pot;
  options.dead = dead_in(state);
  options.rules = spot.rules;
  options.stacks = spot.stacks;
  const std::vector<std::string> hands = hands_in(spot, state.live, request.reads);
  std::ignore = spot_of(hands, options);  // as its saved form will be checked
  return std::make_unique<Problem>(hands, options, subgame.spot_game().spot, std::move(line));
}

}  // namespace detail

Solution solve(const Snapshot& view, const AdviceOptions& table, const SolveOptions& options) {
  return Solution(
      detail::solve_problem(detail::problem_at(view, table, options, [] {}), options.progress));
}

}  // namespace razz
