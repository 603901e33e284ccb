#pragma once

// One tournament's seats, stacks and places. It is told how each hand ends.
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "razz/detail/game/state.hpp"
#include "razz/detail/system/random.hpp"

namespace razz::detail {

/// All that a tournament depends on, but for its number and the players.
struct Structure {
  static constexpr std::int64_t kMostRuns = 100'000'000'000;
  static constexpr std::int64_t kMostLevels = 1000;
  static constexpr std::int64_t kMostHands = 10'000'000;  // in one tournament
  static constexpr std::int64_t kMostIdleHands = 10'000;  // in a row, at the last level

  int players = 0;
  std::vector<Chips> stacks;  // by player
  std::vector<Rules> levels;
  std::int64_t hands_per_level = 0;
  std::uint64_t seed = 0;

  /// Throws unless it is in range, and a tournament could end.
  void check() const;
};

/// The counts that a result is worked out from. They add up in any order.
struct Standings {
  std::int64_t hands = 0;
  BySeat<BySeat<std::int64_t>> places{};  // by player and place
  /// By player, the best of the places that they shared, and the number of others who shared them.
  BySeat<BySeat<BySeat<std::int64_t>>> shares{};

  Standings& operator+=(const Standings& other);
};

class Freezeout {
 public:
  /// Draws for seats.
  Freezeout(const Structure& structure, std::int64_t number);

  [[nodiscard]] bool is_over() const { return left_ < 2; }
  [[nodiscard]] std::int64_t number() const { return number_; }

  // The next hand is hand number `hands` of a run with this seed, rules and stacks.
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] std::int64_t hands() const { return hands_; }
  [[nodiscard]] const Rules& rules() const { return structure_->levels[level_]; }
  [[nodiscard]] std::span<const Chips> stacks() const { return std::span(stacks_).first(left_); }
  /// By the hand's seats, which have no gaps.
  [[nodiscard]] const BySeat<int>& players() const { return players_; }

  /// Pays a hand whose betting is over. Throws an Error if the tournament looks endless.
  void settle(const State& state, Standings& standings);

 private:
  void give_places(Seats together, Standings& standings);
  void close_up();
  [[noreturn]] void give_up() const;

  const Structure* structure_;
  std::int64_t number_;
  std::uint64_t seed_ = 0;
  BySeat<int> players_{};
  BySeat<Chips> stacks_{};
  std::size_t left_;
  int unplaced_;
  std::size_t level_ = 0;
  std::int64_t hands_ = 0;
  std::int64_t idle_hands_ = 0;
};

}  // namespace razz::detail
