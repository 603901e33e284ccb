#pragma once

#include <optional>

#include "agent/decision_batch.hpp"
#include "policy/policy.hpp"
#include "razz/players.hpp"

namespace razz::detail {

/// Whatever can be seated: it gives the actions for a batch of decisions.
class Agent {
 public:
  /// What it asks a batch for.
  enum class Input : std::uint8_t { info_states, views, snapshots, columns, observations };

  struct Traits {
    Input input;
    /// If not, it is called only on the thread that began the work.
    bool is_thread_safe = false;
    /// Whether it looks at the hand's decisions in order, which the lanes do not keep.
    bool reads_decisions = false;
    Cost cost = Cost::microseconds;
    /// Where its probabilities are known exactly. It lasts as long as the agent.
    const Policy* policy = nullptr;
    /// The lanes' kernel and the inlined loop play a built-in player themselves.
    std::optional<Player> built_in = std::nullopt;
  };

  explicit Agent(const Traits& traits) : traits_(traits) {}
  Agent(const Agent&) = delete;
  Agent(Agent&&) = delete;
  Agent& operator=(const Agent&) = delete;
  Agent& operator=(Agent&&) = delete;
  virtual ~Agent() = default;

  [[nodiscard]] const Traits& traits() const { return traits_; }

  /// Fills in the batch's actions, which the caller must check.
  void act(DecisionBatch& batch) const {
    batch.actions.resize(batch.size());
    batch.at_fault = 0;
    fill_actions(batch);
  }
  /// The same for one decision, with no batch to set up. Only if its input is `views`.
  [[nodiscard]] virtual Action act_on(const View& view) const;

 private:
  virtual void fill_actions(DecisionBatch& batch) const = 0;

  Traits traits_;
};

}  // namespace razz::detail
