#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "game/public_state.hpp"

namespace razz::detail {

/// The games that a strategy has been trained for.
struct Coverage {
  /// Training, and so play, never goes past this many wagers on a street.
  static constexpr int kHighestCap = 5;

  /// The least and the most of something that it has met.
  struct Interval {
    std::uint16_t least = UINT16_MAX;
    std::uint16_t most = 0;

    friend bool operator==(Interval, Interval) = default;
  };
  /// The first three are in hundredths of the small bet, and the rake in hundredths of a pot.
  enum Stake : std::uint8_t { kAnte, kBringIn, kBigBet, kRake, kStakes };

  void add(const Rules& rules);
  void add(const Coverage& other);

  [[nodiscard]] bool knows_rings() const { return !tables.without(1).empty(); }
  /// One that has met only one game has no charts for the stakes.
  [[nodiscard]] bool reads_stakes() const {
    const auto varies = [this](Stake stake) { return stakes[stake].least != stakes[stake].most; };
    return varies(kAnte) || varies(kBringIn) || varies(kRake);
  }

  /// Of the sizes of table that it knows, the nearest. It takes no larger table for a heads-up one
  /// if it knows any ring.
  [[nodiscard]] int table_like(int players) const;

  /// The actions that it has learned about, whether or not it may raise here. Nobody folds for
  /// free.
  [[nodiscard]] LegalActions choices(const PublicState& state) const {
    // The bring-in itself is no call.
    const bool is_bet_into = state.raises() > 0 || (state.street == 3 && state.bring_in != kNoSeat);
    return {state.legal.has(Action::fold) && is_bet_into,
            state.raises() < (state.live.size() == 2 ? cap : cap_with_others)};
  }

  /// What at this decision is far from all that it has met, in words; or nothing.
  [[nodiscard]] std::string gaps_at(const PublicState& state) const;

  friend bool operator==(const Coverage&, const Coverage&) = default;

  Seats tables;          // their sizes, less one
  std::uint8_t cap = 0;  // the most wagers that it has met on a street
  std::uint8_t cap_with_others = 0;
  bool has_short_stacks = false;
  bool has_deep_stacks = false;
  std::array<Interval, kStakes> stakes{};
};

}  // namespace razz::detail
