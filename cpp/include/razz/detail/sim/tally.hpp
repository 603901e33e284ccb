#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "razz/detail/game/match.hpp"
#include "razz/detail/system/wide_sum.hpp"

namespace razz::detail {

/// Whole numbers only, so that the order of adding cannot matter. Arrays are by player.
struct Totals {
  WideSum actions;
  WideSum rake;
  std::int64_t showdowns = 0;
  std::int64_t all_ins = 0;  // hands that State played to the end with one; no part of a result
  BySeat<WideSum> net{};
  BySeat<WideSum> net_squared{};  // deal by deal
  BySeat<std::int64_t> entered{};
  BySeat<std::int64_t> reached_showdown{};
  BySeat<std::int64_t> won{};

  Totals& operator+=(const Totals& more);
};

/// The sum of a few deals' results, and of their squares, in plain 64-bit numbers.
class Moments {
 public:
  /// A deal's result is below 2^45 (eight hands, seven opponents, 100 bets a street of 10^9), so
  /// its square is summed as three products of 23-bit halves. This many of those fit.
  static constexpr std::int64_t kMost = 4096;

  void add(Chips result) {
    const std::int64_t high = result >> kHalf;
    const std::int64_t low = result & ((1 << kHalf) - 1);
    sum_ += result;
    high_high_ += high * high;
    high_low_ += high * low;
    low_low_ += low * low;
  }

  void add_to(WideSum& sum, WideSum& squares) const;

 private:
  static constexpr int kHalf = 23;

  std::int64_t sum_ = 0;
  std::int64_t high_high_ = 0;
  std::int64_t high_low_ = 0;
  std::int64_t low_low_ = 0;
};

/// The same for any number of results, none further from 0 than `most`.
void add_deals(std::span<const Chips> results, Chips most, WideSum& sum, WideSum& squares);
/// The same for each result less another of the same deal.
void add_differences(std::span<const Chips> results, std::span<const Chips> others, Chips most,
                     WideSum& sum, WideSum& squares);

/// What one hand was to one player. Each count is 0 or 1.
struct Outcome {
  Chips result;
  std::int64_t entered;
  std::int64_t reached_showdown;
  std::int64_t won;
};

class GroupSums;

/// The totals of up to Moments::kMost deals.
class Tally {
 public:
  /// Where `settle` also counts each hand, if anywhere.
  GroupSums* groups = nullptr;

  /// Player 0's sums: its counts, and its result in this deal.
  [[nodiscard]] Outcome first_so_far() const {
    const Sums& sums = players_.front();
    return {sums.this_deal, sums.entered, sums.reached_showdown, sums.won};
  }

  /// The hand's pots have yet to be paid.
  void add_hand(const Match& match, int shift, const State& state, ActionCounts counts) {
    Seats winners;
    state.for_each_pot([&](const Pot& pot) {
      for (const int seat : pot.winners) {
        players_[match.player_in(seat, shift)].this_deal += pot.share_of(seat);
      }
      winners = winners | pot.winners;
      rake_ += pot.rake;
    });
    const Seats showdown = state.at_showdown();
    showdowns_ += showdown.empty() ? 0 : 1;
    all_ins_ += state.betting().all_in().empty() ? 0 : 1;
    actions_ += counts.actions;
    for (int seat = 0; seat < state.betting().players(); ++seat) {
      const int player = match.player_in(seat, shift);
      Sums& sums = players_[player];
      sums.this_deal += state.betting().stack(seat) - match.stacks()[player];
      sums.entered += counts.volunteers.has(seat) ? 1 : 0;
      sums.reached_showdown += showdown.has(seat) ? 1 : 0;
      sums.won += winners.has(seat) ? 1 : 0;
    }
  }

  /// What a player has won since this was last asked.
  Chips take_result(int player) { return std::exchange(players_[player].this_deal, 0); }

  /// After a deal's last hand. `results`, if not null, gets each player's.
  void end_deal(int players, Chips* results) {
    for (int player = 0; player < players; ++player) {
      const Chips result = take_result(player);
      players_[player].deals.add(result);
      if (results != nullptr) results[player] = result;
    }
  }

  void add_to(Totals& totals) const;

 private:
  struct Sums {
    std::int64_t this_deal = 0;
    Moments deals;
    std::int64_t entered = 0;
    std::int64_t reached_showdown = 0;
    std::int64_t won = 0;
  };

  BySeat<Sums> players_{};
  std::int64_t actions_ = 0;
  std::int64_t rake_ = 0;
  std::int64_t showdowns_ = 0;
  std::int64_t all_ins_ = 0;
};

}  // namespace razz::detail
