// The agents behind an AnyPlayer.
#include "agent/agent.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "policy/built_in.hpp"
#include "policy/charts.hpp"
#include "razz/any_player.hpp"
#include "razz/error.hpp"

namespace razz {
namespace detail {
namespace {

// Samples a policy, by each decision's random number.
class PolicyAgent final : public Agent {
 public:
  explicit PolicyAgent(std::shared_ptr<const Policy> policy)
      : Agent({.input = Input::info_states,
               .is_thread_safe = true,
               .reads_decisions = policy->traits().reads_decisions,
               .cost = policy->traits().cost,
               .policy = policy.get()}),
        policy_(std::move(policy)) {}

 private:
  void fill_actions(DecisionBatch& batch) const override {
    if (!fill_from_rows(batch)) fill_from_info_states(batch);
  }

  bool fill_from_rows(DecisionBatch& batch) const {
    const ChartKernel* const kernel = policy_->traits().takes_rows ? chart_kernel() : nullptr;
    if (kernel == nullptr) return false;
    RowWorkspace& room = RowWorkspace::get();
    for (std::size_t first = 0; first < batch.actions.size(); first += room.rows.count) {
      if (!batch.fill_rows(*kernel, first, room.rows)) return false;
      std::memcpy(&batch.actions[first], room.sample(*kernel, *policy_).at, room.rows.count);
    }
    return true;
  }

  void fill_from_info_states(DecisionBatch& batch) const {
    constexpr std::size_t kAtOnce = DecisionBatch::kInfoStatesAtOnce;
    std::array<InfoState, kAtOnce> infos;    // NOLINT(*-member-init): set before it is read
    std::array<ActionProbs, kAtOnce> probs;  // NOLINT(*-member-init)
    const std::size_t size = batch.actions.size();
    for (std::size_t& first = batch.at_fault; first < size; first += kAtOnce) {
      const std::size_t count = std::min(kAtOnce, size - first);
      for (std::size_t i = 0; i < count; ++i)
        infos[i] = traits().reads_decisions ? batch.with_decisions(first + i)
                                            : batch.info_state(first + i);
      policy_->probs(std::span(infos).first(count), std::span(probs).first(count));
      for (std::size_t i = 0; i < count; ++i)
        batch.actions[first + i] = sample_action(probs[i], batch.roll(first + i));
    }
  }

  std::shared_ptr<const Policy> policy_;
};

// Which rolls give which action is part of how these play, so they are not sampled as policies.
class BuiltInAgent final : public Agent {
 public:
  explicit BuiltInAgent(Player player)
      : Agent({.input = Input::views,
               .is_thread_safe = true,
               .cost = player == Player::equity ? Cost::millisecond : Cost::microseconds,
               .policy = policy_of(player),
               .built_in = player}),
        player_(player) {}

  [[nodiscard]] Action act_on(const View& view) const override {
    return decide_unchecked(player_, view);
  }

 private:
  void fill_actions(DecisionBatch& batch) const override {
    for (std::size_t row = 0; row < batch.size(); ++row)
      batch.actions[row] =
          decide_unchecked(player_, InfoView(batch.info_state(row), batch.roll(row)));
  }

  Player player_;
};

class FunctionAgent final : public Agent {
 public:
  explicit FunctionAgent(AnyPlayer::Function function)
      : Agent({.input = Input::views, .is_thread_safe = true, .reads_decisions = true}),
        function_(std::move(function)) {}

  [[nodiscard]] Action act_on(const View& view) const override { return function_(view); }

 private:
  void fill_actions(DecisionBatch& batch) const override {
    for (std::size_t& row = batch.at_fault; row < batch.size(); ++row)
      batch.actions[row] = function_(batch.view(row));
  }

  AnyPlayer::Function function_;
};

}  // namespace

Action Agent::act_on(const View& /*view*/) const {
  throw std::logic_error("this agent does not take views");
}

}  // namespace detail

AnyPlayer::AnyPlayer(Player player)
    : agent_(std::make_shared<detail::BuiltInAgent>(
          detail::player_numbered(static_cast<int>(player)))) {}

AnyPlayer::AnyPlayer(const Strategy& strategy) : AnyPlayer(detail::parts_of(strategy).policy) {}

AnyPlayer::AnyPlayer(std::shared_ptr<const detail::Policy> policy)
    : agent_(std::make_shared<detail::PolicyAgent>(std::move(policy))) {}

std::shared_ptr<const detail::Agent> AnyPlayer::calling(Function function) {
  return std::make_shared<detail::FunctionAgent>(std::move(function));
}

}  // namespace razz
