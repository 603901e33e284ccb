#include "agent/agent.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "game/hand_access.hpp"
#include "razz/detail/sim/run.hpp"
#include "replay/determinize.hpp"

namespace razz::detail {
namespace {

constexpr std::uint32_t kRolls = 1U << DecisionRng::kBits;

// Rounded up, so that a number that is not below some chance gives a roll that is not.
std::uint32_t roll_for(double random) {
  return static_cast<std::uint32_t>(std::min(std::ceil(random * kRolls), kRolls - 1.0));
}

}  // namespace

void Batch::with_columns(const std::function<void(std::shared_ptr<Columns>)>& use) {
  if (!spare_) spare_ = std::make_shared<Columns>();
  fill(*spare_);
  // Columns that are kept must not refer to tables that play on.
  const auto let_go = [](std::shared_ptr<Columns>* columns) {
    if (columns->use_count() > 1) std::exchange(*columns, nullptr)->detach();
  };
  const std::unique_ptr<std::shared_ptr<Columns>, decltype(let_go)> guard(&spare_, let_go);
  use(spare_);
}

void ViewBatch::observe(float* observations, bool* legal) {
  for (const auto& [view, betting] : decisions_) {
    detail::observe(view, *betting, observations, legal);
    observations += observation_size(view.players());
    legal += 3;
  }
}

void ViewBatch::fill(Columns& columns) {
  const View& first = decisions_.front().view;
  columns.reset(first.rules(), first.players(), first.street(), size(), nullptr);
  for (std::size_t row = 0; row < size(); ++row) {
    columns.set(row, decisions_[row].view, *decisions_[row].betting);
  }
}

std::vector<Entrant> entrants_of(
    std::span<const std::variant<Player, Strategy, AskNative>> players) {
  std::vector<Entrant> entrants;
  for (const auto& player : players) {
    if (const auto* built_in = std::get_if<Player>(&player))
      player_numbered(static_cast<int>(*built_in));
    std::visit([&](const auto& one) { entrants.emplace_back(one); }, player);
  }
  return entrants;
}

void ask_batch(const Entrant& entrant, Batch& batch) {
  batch.actions.resize(batch.size());
  batch.at_fault = 0;
  std::get<AskBatch>(entrant).ask(batch);
}

Action ask_native(const Entrant& entrant, const View& view, const State& state) {
  if (const auto* built_in = std::get_if<Player>(&entrant)) return ask(*built_in, view, state);
  if (const auto* strategy = std::get_if<Strategy>(&entrant))
    return mind_of(*strategy).decide(view);
  return ask(std::get<AskNative>(entrant), view, state);
}

// A built-in player takes each action over one unbroken run of its rolls.
ActionProbs mix_of(Player player, const State& state) {
  const auto action_at = [&](std::uint32_t roll) {
    return decide_unchecked(player, View(state, state.betting().actor(), roll));
  };
  const Action last = action_at(kRolls - 1);
  ActionProbs mix{};
  for (std::uint32_t begin = 0, end = 0; begin < kRolls; begin = end) {
    const Action action = action_at(begin);
    end = kRolls;
    for (std::uint32_t same = begin; action != last && same + 1 < end;) {
      const std::uint32_t middle = std::midpoint(same, end);
      (action_at(middle) == action ? same : end) = middle;
    }
    mix[static_cast<int>(action)] = static_cast<float>(end - begin) / kRolls;
  }
  return mix;
}

Action decide(const Entrant& entrant, Snapshot view, std::optional<double> random) {
  check_is_to_act(view.seat, view.actor);
  if (!random && !view.has_random)
    random = (SecureStream().next() >> (32 - DecisionRng::kBits)) / double{kRolls};
  view.random = random.value_or(view.random);
  view.has_random = true;
  if (std::isnan(view.random) || view.random < 0 || view.random >= 1)
    throw Error("random must be at least 0 and below 1");

  Action action = Action::call;
  const auto* const on_views = std::get_if<AskOne>(&entrant);
  if (on_views != nullptr) {
    action = (*on_views)(view);
    if (view.legal_actions.has(action)) return action;
  }
  view = in_hand_seats(std::move(view));
  check_is_to_act(view.seat, view.actor);
  const Hand hand = on_views != nullptr ? sample(view, 0) : determinize(view);
  const State& state = HandAccess::state(hand);
  const View window(state, view.seat, roll_for(view.random), hand.view().decisions());
  if (is_native(entrant)) return ask_native(entrant, window, state);
  if (on_views == nullptr) {
    const BettingSoFar betting(view.events);
    ViewBatch batch;
    batch.add(window, betting);
    ask_batch(entrant, batch);
    action = batch.actions.front();
  }
  state.betting().check_legal(action);
  return action;
}

}  // namespace razz::detail

razz::Action razz::decide(Player player, const Snapshot& view, std::optional<double> random) {
  return detail::decide(detail::Entrant(player), view, random);
}

razz::Action razz::decide(const Strategy& strategy, const Snapshot& view,
                          std::optional<double> random) {
  return detail::decide(detail::Entrant(strategy), view, random);
}
