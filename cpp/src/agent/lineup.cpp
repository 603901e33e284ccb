#include "agent/lineup.hpp"

#include <algorithm>

#include "policy/charts.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

std::vector<std::shared_ptr<const Agent>> agents_of(std::span<const AnyPlayer> players) {
  std::vector<std::shared_ptr<const Agent>> agents;
  for (const AnyPlayer& player : players) agents.push_back(agent_of(player));
  return agents;
}

}  // namespace

Lineup::Lineup(std::span<const AnyPlayer> players) : Lineup(agents_of(players)) {}

Lineup::Lineup(std::vector<std::shared_ptr<const Agent>> agents) : agents_(std::move(agents)) {
  using enum Agent::Input;
  check_range("the number of players", std::ssize(agents_), 2, kMaxSeats);

  Seats policies;
  bool has_a_function = false;
  for (int player = 0; player < size(); ++player) {
    const Agent::Traits traits =
        agents_[player] ? agents_[player]->traits() : Agent::Traits{observations, true};
    inputs_ |= 1U << static_cast<int>(traits.input);
    is_thread_safe_ = is_thread_safe_ && traits.is_thread_safe;
    cost_ = std::max(cost_, traits.cost);
    reads_decisions_ = reads_decisions_ || traits.reads_decisions;
    if (traits.built_in) built_ins_.push_back(*traits.built_in);
    batched_.add(player, traits.input == columns || traits.input == observations);
    policies.add(player, traits.input == info_states);
    has_a_function = has_a_function || (!traits.built_in && !(batched_ | policies).has(player));
  }
  if (built_ins_.size() < agents_.size()) built_ins_.clear();
  keeps_.events = has(snapshots);

  // Some agents need large batches. Policies gain from them too, but not enough to mix up the hands
  // for a user's function, since that may count on meeting them in order.
  const Seats large = batched_;
  if (!large.empty()) hands_at_once_ = cost_ == Cost::solve ? kMostHandsSolved : kMostHands;
  if (cost_ == Cost::networks) hands_at_once_ = 1;  // or Ctrl-C would wait for them all
  if (!has_a_function && cost_ == Cost::microseconds) batch_policies(policies);
  // A column policy may ask what any strategy would do.
  keeps_.decisions = reads_decisions_ || has(columns);
  keeps_.record = !in_rows_.empty() || (has(columns) && chart_kernel() != nullptr);
  keeps_.public_state = !(large | (policies - in_rows_)).empty();
}

void Lineup::batch_policies(Seats policies) {
  constexpr std::int64_t kHandsForInfoStates = 16;
  constexpr std::int64_t kHandsForRows = 256;
  for (const int player : policies) {
    const Policy* const policy = agents_[player]->traits().policy;
    in_rows_.add(player, policy->traits().takes_rows && chart_kernel() != nullptr);
    for (const int other : policies) {
      if (agents_[other]->traits().policy == policy)
        queues_[player] = std::min(queues_[player], other);
    }
  }
  if (!batched_.empty()) {
    batched_ = batched_ | in_rows_;
  } else if (!policies.empty()) {
    batched_ = policies;
    hands_at_once_ = in_rows_.empty() ? kHandsForInfoStates : kHandsForRows;
  }
}

}  // namespace razz::detail
