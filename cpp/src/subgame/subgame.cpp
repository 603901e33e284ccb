#include "subgame/subgame.hpp"

#include <algorithm>
#include <utility>

#include "cfr/convergence.hpp"

namespace razz::detail {
namespace {

constexpr int kUsualCap = 4;
constexpr int kHighestExactCap = 5;
constexpr int kHighestAssumedCap = 8;

Spot widened(Spot spot) {
  widen_until_they_fit(spot);
  return spot;
}

// A seat's chips from the start of `street`. Neither live seat was all-in before the state's own,
// so every wager on an earlier one was full.
Chips chips_since(const PublicState& state, int street, int seat) {
  Chips chips = state.bets[seat];
  for (int each = street; each < state.street; ++each) {
    const int called = std::max(2 * state.raises_on[each - 3], each == 3 ? 1 : 0);
    const int level = state.live.has(seat) ? called : state.actions[each - 3][seat].level;
    chips += chips_at(level, each, *state.rules);
  }
  return chips;
}

// Takes the spot from the start of its street to where only two of `began` are left.
bool play_until_heads_up(Spot& spot, const PublicState& state, Seats began) {
  MultiwayBetting multiway{.pot = spot.pot, .opener = kNoSeat};
  for (const int seat : began)
    multiway.stacks.push_back(state.stacks[seat] + chips_since(state, spot.street, seat));
  if (std::ranges::min(multiway.stacks) == 0) return false;
  Betting betting(spot.rules, spot.street, multiway.pot, multiway.stacks);
  for (const Decision decision : state.decisions) {
    if (decision.street != spot.street || betting.live().size() == 2) continue;
    const int seat = (began & Seats::first(decision.seat)).size();
    if (multiway.actions.empty()) betting.open([&] { return multiway.opener = seat; });
    if (betting.actor() != seat || !betting.legal_actions().has(decision.action)) return false;
    NoLog no_log;
    betting.act(multiway.actions.emplace_back(decision.action), no_log);
  }
  if (betting.phase() != Phase::act || betting.live().size() != 2) return false;
  const auto [first, second] = pair_in(betting.live());
  spot.pot = betting.pot();
  spot.stacks = {betting.stack(first), betting.stack(second)};
  spot.multiway = std::move(multiway);
  return true;
}

}  // namespace

// A tree grows with the square of the cap, and few hands need more than four bets.
int cap_assumed(const Rules& rules, int made) {
  if (!rules.uncapped_heads_up && rules.max_bets <= kHighestExactCap) return rules.max_bets;
  const int allowed = rules.uncapped_heads_up ? kHighestCap : rules.max_bets;
  return std::min(std::max(kUsualCap, made + 1), allowed);
}

std::optional<Spot> spot_at(const PublicState& state, int street) {
  if (state.live.size() != 2 || state.has_community()) return std::nullopt;
  Seats began = state.live;
  for (const Decision decision : state.decisions) {
    if (decision.action != Action::fold || decision.street < street) continue;
    if (decision.street > street) return std::nullopt;
    began.add(decision.seat);
  }
  const bool was_multiway = began != state.live;

  Spot spot{.street = street, .deck = state.unseen, .pot = state.pot, .rules = *state.rules};
  // An exact game from sixth street has seventh in it too.
  const int made = std::max<int>(state.raises_on[street - 3], street < 6 ? 0 : state.raises());
  spot.rules.uncapped_heads_up &= !was_multiway || (street == 6 && state.street == 7);
  spot.rules.max_bets = std::min(cap_assumed(spot.rules, made), kHighestAssumedCap);
  spot.rules.uncapped_heads_up = false;
  for (int player = 0; const int seat : state.live) {
    Holding& board = spot.players[player].board;
    for (const Card card : state.board(seat)) {
      if (std::ssize(board) < street - 2) {
        board.push_back(card);
      } else {
        ++spot.deck[low_rank(card)];
      }
    }
    spot.stacks[player++] = state.stacks[seat] + chips_since(state, street, seat);
  }
  for (const int seat : began) spot.pot -= chips_since(state, street, seat);
  if (spot.pot < (street == 3 ? 0 : 1) || std::ranges::min(spot.stacks) == 0) return std::nullopt;
  if (was_multiway && !play_until_heads_up(spot, state, began)) return std::nullopt;
  return spot;
}

std::size_t decisions_before(const Spot& spot, const PublicState& state) {
  const auto is_earlier = [&spot](Decision decision) { return decision.street < spot.street; };
  return std::ranges::count_if(state.decisions, is_earlier) +
         (spot.multiway ? spot.multiway->actions.size() : 0);
}

bool is_covered(const Spot& spot) {
  return depth_in_play(spot.street) == Depth::hand ||
         gap_in_coverage(spot, spot.tree(Depth::street)).empty();
}

Subgame::Subgame(const Spot& spot, Depth depth, const value::ValueNetwork* network)
    : game_(widened(spot), depth), network_(network) {}

std::optional<std::vector<PathStep>> Subgame::follow(const PublicState& state, int street,
                                                     PathStep& step) const {
  std::vector<PathStep> steps;
  for (const Decision decision : state.decisions.subspan(decisions_before(game_.spot, state))) {
    if (decision.street > street) break;
    const TreeNode& node = step.node();
    const int next = node.next[static_cast<int>(decision.action)];
    if (next == kNowhere || pair_in(state.live)[node.actor] != decision.seat) return std::nullopt;
    steps.emplace_back(step).taken = decision.action;
    step.path.nodes.back() = next;
    deal_on(game_.game.tree, step, kNowhere);
  }
  return steps;
}

std::vector<PathStep> Subgame::steps_to(const PublicState& state) const {
  PathStep step = first_step(game_);
  std::optional<std::vector<PathStep>> steps = follow(state, state.street, step);
  const TreeNode& node = step.node();
  if (!steps || node.kind != TreeNode::Kind::decision || step.street != state.street ||
      pair_in(state.live)[node.actor] != state.actor) {
    return {};
  }
  steps->push_back(std::move(step));
  return *steps;
}

std::vector<PathStep> Subgame::steps_of_first_street(const PublicState& state) const {
  PathStep step = first_step(game_);
  return follow(state, game_.spot.street, step).value_or(std::vector<PathStep>());
}

void Subgame::solve(double accuracy,
                    const std::function<void(std::int64_t, std::int64_t)>& progress) {
  solver_.reset();
  leaves_ = leaves_for(game_, network_);
  solver_ =
      std::make_unique<cfr::Solver>(game_.game, locks_, game_.precision(), true, leaves_.get());
  cfr::solve(*solver_, accuracy, 1, progress);
  if (leaves_) leaves_->end_updates();
}

void Subgame::begin_after(std::span<const PathStep> steps, Both<std::vector<double>> reach) {
  solver_.reset();
  game_.game.reach = std::move(reach);
  for (const PathStep& step : steps) {
    ActionProbs always{};
    always[static_cast<int>(step.taken)] = 1;
    locks_.push_back({step.path, [always](std::size_t) { return always; }});
  }
}

void Subgame::set_strategies(const std::function<void(cfr::Solver&)>& write) {
  solver_ = std::make_unique<cfr::Solver>(game_.game, locks_, game_.precision(), false);
  write(*solver_);
}

}  // namespace razz::detail
