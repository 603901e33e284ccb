#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "policy/policy.hpp"

namespace razz::detail {

/// Plays by a blueprint until sixth or seventh street begins heads-up. Then it solves the rest of
/// the hand, between the ranges that the blueprint would have there.
class SearchPolicy final : public Policy {
 public:
  /// `accuracy` is a part of the pot.
  SearchPolicy(std::shared_ptr<const Policy> blueprint, double accuracy)
      : Policy({.cost = Cost::solve, .is_near_equilibrium = true}),
        blueprint_(std::move(blueprint)),
        accuracy_(accuracy) {}

  void probs(std::span<const InfoState> infos, std::span<ActionProbs> out) const override;
  void range_probs(const PublicState& state, std::span<const std::uint16_t> rows,
                   std::span<ActionProbs> out) const override;
  void search(const PublicState& state,
              const std::function<void(std::int64_t, std::int64_t)>& progress) const override;

 private:
  struct Key;
  struct Cached;

  /// Replaces the blueprint's `probs` wherever a solution has better.
  void refine(const PublicState& state, std::span<const std::uint16_t> rows,
              std::span<ActionProbs> probs) const;
  [[nodiscard]] std::shared_ptr<const Cached> solved(
      const PublicState& state, int street,
      const std::function<void(std::int64_t, std::int64_t)>& progress = {}) const;

  std::shared_ptr<const Policy> blueprint_;
  double accuracy_;
  // A hand's later decisions use the solution of its first. Which are kept changes no answer.
  mutable std::mutex mutex_;
  mutable std::deque<std::shared_ptr<const Cached>> recent_;
};

}  // namespace razz::detail
