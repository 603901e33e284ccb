#pragma once

#include <memory>
#include <vector>

#include "policy/policy.hpp"
#include "subgame/subgame.hpp"
#include "system/lru_cache.hpp"

namespace razz::detail {

/// Plays by a blueprint until the pot is heads-up on `street` or later. From then it solves each
/// street as it comes, up to fifth with the value networks, and from sixth exactly. The first
/// solution is between the ranges that the blueprint would have, and each later one between those
/// that the one before it would.
class SearchPolicy final : public Policy {
 public:
  /// `accuracy` is a part of the pot.
  SearchPolicy(std::shared_ptr<const Policy> blueprint, double accuracy, int street);

  void probs(std::span<const InfoState> infos, std::span<ActionProbs> out) const override;
  void range_probs(const PublicState& state, std::span<const std::uint16_t> rows,
                   std::span<ActionProbs> out) const override;
  void search(const PublicState& state,
              const std::function<void(std::int64_t, std::int64_t)>& progress) const override;

 private:
  /// All that a solution depends on.
  struct Key {
    Rules rules;
    int cap_assumed;
    int street;
    Chips pot;
    BySeat<Chips> stacks;  // those of seats that have folded tell on the ranges
    BySeat<std::array<Card, 4>> boards;
    std::vector<Decision> decisions;

    friend bool operator==(const Key&, const Key&) = default;
  };
  using Progress = std::function<void(std::int64_t, std::int64_t)>;

  /// Replaces the blueprint's `probs` wherever a solution has better.
  void refine(const PublicState& state, std::span<const std::uint16_t> rows,
              std::span<ActionProbs> probs) const;
  /// The solution that has the state's decision. Each of these is null where it does not search.
  [[nodiscard]] std::shared_ptr<const Subgame> solved(const PublicState& state,
                                                      const Progress& progress) const;
  /// The one that begins on `street`.
  [[nodiscard]] std::shared_ptr<const Subgame> solved_from(int street, const PublicState& state,
                                                           const Progress& progress) const;
  void set_ranges(Spot& spot, const PublicState& state, const Progress& progress) const;

  std::shared_ptr<const Policy> blueprint_;
  double accuracy_;
  int street_;
  // A hand's later decisions use the solutions of its earlier ones. Which are kept changes no
  // answer.
  mutable LruCache<Key, Subgame> recent_;
};

}  // namespace razz::detail
