#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "policy/coverage.hpp"

namespace razz::detail {

/// The run that made a strategy.
struct TrainingConfig {
  static constexpr std::int64_t kMostDeals = 1'000'000'000'000;
  static constexpr std::int64_t kMostGames = 1000;  // of rules, and of stacks

  /// Throws unless the rules and stacks can be played at the tables.
  void check_games() const;
  /// With all that its start had covered.
  [[nodiscard]] Coverage coverage() const;

  friend bool operator==(const TrainingConfig&, const TrainingConfig&) = default;

  // Each deal draws one of each.
  std::vector<Rules> rules;
  std::vector<std::vector<Chips>> stacks;  // everyone's, or by player; with none they are deep

  Seats tables;  // their sizes, less one
  std::int64_t deals = 0;
  std::uint64_t seed = 0;
  bool is_counter = false;        // to some opponent
  std::optional<Coverage> start;  // of the strategy that it went on from
};

}  // namespace razz::detail
