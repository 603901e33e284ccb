#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "game/public_state.hpp"

namespace razz::detail {

/// What a strategy was trained on.
struct TrainingConfig {
  /// Training, and so play, never goes past this many wagers on a street.
  static constexpr int kHighestCap = 5;
  static constexpr std::int64_t kMostDeals = 1'000'000'000'000;

  Rules rules;
  Seats tables;  // their sizes, less one
  std::int64_t deals = 0;
  std::uint64_t seed = 0;
  bool is_counter = false;  // to some opponent

  [[nodiscard]] bool knows_rings() const { return !tables.without(1).empty(); }

  /// The most wagers that it has met on a street.
  [[nodiscard]] int cap() const {
    return rules.uncapped_heads_up ? kHighestCap : std::min(rules.max_bets, kHighestCap);
  }

  /// Of the sizes of table that it knows, the nearest. It takes no larger table for a heads-up one
  /// if it knows any ring.
  [[nodiscard]] int table_like(int players) const {
    const Seats known = players > 2 && knows_rings() ? tables.without(1) : tables;
    int nearest = known.front() + 1;
    for (const int others : known) {
      if (std::abs(others + 1 - players) < std::abs(nearest - players)) nearest = others + 1;
    }
    return nearest;
  }

  /// Of the legal actions, those that it has learned about. Nobody folds for free.
  [[nodiscard]] LegalActions choices(const PublicState& state, LegalActions legal) const {
    const bool is_uncapped = rules.uncapped_heads_up && state.live.size() == 2;
    // The bring-in itself is no call.
    const bool is_bet_into = state.raises() > 0 || (state.street == 3 && state.bring_in != kNoSeat);
    return {legal.has(Action::fold) && is_bet_into,
            legal.has(Action::raise) && state.raises() < cap() &&
                (is_uncapped || state.raises() < rules.max_bets)};
  }

  friend bool operator==(const TrainingConfig&, const TrainingConfig&) = default;
};

}  // namespace razz::detail
