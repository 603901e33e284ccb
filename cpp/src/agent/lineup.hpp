#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "agent/agent.hpp"
#include "agent/episode.hpp"
#include "razz/any_player.hpp"

namespace razz::detail {

/// The agents at a table, by player, and all that follows from their traits.
class Lineup {
 public:
  /// The most hands that are in play on State together.
  static constexpr std::int64_t kMostHands = 4096;

  explicit Lineup(std::span<const AnyPlayer> players);
  /// A null agent stands for a VectorEnv's user, who is given observations.
  explicit Lineup(std::vector<std::shared_ptr<const Agent>> agents);

  [[nodiscard]] int size() const { return static_cast<int>(agents_.size()); }
  [[nodiscard]] const Agent* operator[](int player) const { return agents_[player].get(); }

  [[nodiscard]] bool is_thread_safe() const { return is_thread_safe_; }
  /// The highest of the agents'.
  [[nodiscard]] Cost cost() const { return cost_; }
  [[nodiscard]] bool reads_decisions() const { return reads_decisions_; }
  /// What an Episode must keep for them.
  [[nodiscard]] Episode::Keeps keeps() const { return keeps_; }
  [[nodiscard]] bool has(Agent::Input input) const {
    return (inputs_ >> static_cast<int>(input) & 1) != 0;
  }
  /// Whether `Agent::act_on` serves for all, so that an inlined loop can play them.
  [[nodiscard]] bool takes_only_views() const {
    return inputs_ == 1U << static_cast<int>(Agent::Input::views);
  }
  /// Empty unless all are built in.
  [[nodiscard]] std::span<const Player> built_ins() const { return built_ins_; }

  /// How many hands to have in play together.
  [[nodiscard]] std::int64_t hands_at_once() const { return hands_at_once_; }
  /// Whether the player's decisions wait to fill a batch.
  [[nodiscard]] bool is_batched(int player) const { return batched_.has(player); }
  /// The first player whose decisions may share a batch with this one's.
  [[nodiscard]] int queue_of(int player) const { return queues_[player]; }
  /// Whether it is a policy that is asked in rows.
  [[nodiscard]] bool takes_rows(int player) const { return in_rows_.has(player); }

 private:
  void batch_policies(Seats policies);

  std::vector<std::shared_ptr<const Agent>> agents_;
  std::vector<Player> built_ins_;
  Episode::Keeps keeps_;
  unsigned inputs_ = 0;  // a bit for each
  Seats batched_;
  Seats in_rows_;
  BySeat<int> queues_{0, 1, 2, 3, 4, 5, 6, 7};
  std::int64_t hands_at_once_ = 1;
  Cost cost_ = Cost::microseconds;
  bool reads_decisions_ = false;
  bool is_thread_safe_ = true;
};

}  // namespace razz::detail
