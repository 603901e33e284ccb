#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "policy/chart_kernel.hpp"
#include "subgame/grid.hpp"

namespace razz::detail {

/// About how long a player takes over a hand.
enum class Cost : std::uint8_t {
  microseconds,
  millisecond,  // as when it samples equity
  solve,        // it solves subgames, and keeps those of `kMostHandsSolved` hands
  networks      // it solves the early streets too, which takes a tenth of a second
};
inline constexpr int kMostHandsSolved = 32;

/// The probabilities of the actions, from what a player knows. An illegal action's is 0. Any number
/// of threads may ask at once.
class Policy {
 public:
  /// The defaults are right for any policy. Other values let the core take quicker or better ways.
  struct Traits {
    Cost cost = Cost::microseconds;
    /// Whether it reads `PublicState::decisions`. If not, it can play in lanes.
    bool reads_decisions = true;
    /// Whether it has `row_probs`, which is then asked wherever there are vectors.
    bool takes_rows = false;
    /// Whether `range_probs` is so quick that training can ask it about whole ranges.
    bool has_quick_ranges = false;
    /// Whether it aims at an equilibrium, so that advice may take a solution for its last streets.
    bool is_near_equilibrium = false;
  };

  Policy() = default;
  explicit Policy(const Traits& traits) : traits_(traits) {}
  Policy(const Policy&) = delete;
  Policy(Policy&&) = delete;
  Policy& operator=(const Policy&) = delete;
  Policy& operator=(Policy&&) = delete;
  virtual ~Policy() = default;

  [[nodiscard]] const Traits& traits() const { return traits_; }

  /// For a batch of decisions.
  virtual void probs(std::span<const InfoState> infos, std::span<ActionProbs> out) const = 0;
  /// For many holdings at one decision, as rows of the street's grid. Each can be held.
  virtual void range_probs(const PublicState& state, std::span<const std::uint16_t> rows,
                           std::span<ActionProbs> out) const;
  /// The same as `probs`, for a batch in rows.
  virtual void row_probs(const ChartKernel& kernel, const DecisionRows& rows, ProbRows& out) const;

  /// Does any search that `probs` would at this decision, and keeps the result for it. `progress`
  /// is as in SolveOptions.
  virtual void search(const PublicState& /*state*/,
                      const std::function<void(std::int64_t, std::int64_t)>& /*progress*/) const {}

  [[nodiscard]] ActionProbs probs_at(const InfoState& info) const {
    ActionProbs found{};
    probs({&info, 1}, {&found, 1});
    return found;
  }

 private:
  Traits traits_;
};

/// The action that a roll of a DecisionRng picks.
inline Action sample_action(const ActionProbs& probs, std::uint32_t roll) {
  const float random = static_cast<float>(roll) / (1 << DecisionRng::kBits);
  // Rounding must not leave room for an action that has no probability.
  if (random < probs[0] || probs[1] + probs[2] == 0) return Action::fold;
  return random < probs[0] + probs[1] || probs[2] == 0 ? Action::call : Action::raise;
}

/// Room for a batch in rows, and for what a policy makes of it.
struct RowWorkspace {
  /// This thread's.
  static RowWorkspace& get();

  /// The actions that the rows' rolls pick.
  const ByteRow& sample(const ChartKernel& kernel, const Policy& policy) {
    policy.row_probs(kernel, rows, probs);
    kernel.sample(probs, rows, actions);
    return actions;
  }

  DecisionRows rows;
  ProbRows probs;
  ByteRow actions;
};

}  // namespace razz::detail
