#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "solve/walk.hpp"

namespace razz::detail::cfr {

/// How the regrets and the strategy are stored.
enum class Precision : std::uint8_t { full, half };

/// In bytes.
constexpr std::size_t width_of(Precision precision) { return precision == Precision::half ? 2 : 4; }

Size size_of(const Game& game, std::span<const Lock> locks);
/// In bytes, while it learns.
std::uint64_t memory_for(const Size& size, Precision precision);

/// Both players' strategies in a game, and the means to improve and to measure them. Values are the
/// chips that a player expects to win, less what they have yet to put in.
class Solver {
 public:
  /// Begins with every action equally likely. Throws an Error if it would not fit in memory.
  /// The game must outlive it.
  Solver(const Game& game, std::span<const Lock> locks, Precision precision, bool learns);
  Solver(const Solver&) = delete;
  Solver(Solver&&) = delete;
  Solver& operator=(const Solver&) = delete;
  Solver& operator=(Solver&&) = delete;
  ~Solver() = default;

  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] Precision precision() const { return precision_; }

  /// One step of discounted regret matching for each player. Steps count from 1.
  void learn(std::int64_t step, const Workers& workers);
  /// Frees the regrets.
  void stop_learning() { regrets_ = {}; }

  /// Sets how each hand plays at a decision. Any chance of an illegal action is dropped.
  void play_at(const Path& path, std::span<const Mix> mixes);

  [[nodiscard]] double value(int player, const Workers& workers) const;
  /// With a best response, wherever the player is not locked.
  [[nodiscard]] double best_value(int player, const Workers& workers) const;

  /// By hand.
  [[nodiscard]] std::vector<Mix> strategy_at(const Path& path) const;
  /// By hand and `Action`: its value, given the opponent's `chances` there, times the sum of those
  /// that the hand leaves possible.
  [[nodiscard]] std::vector<std::array<double, 3>> values_at(const Path& path,
                                                             std::span<const double> chances,
                                                             const Workers& workers) const;
  [[nodiscard]] const Removal& removal_at(const Path& path) const;

  /// For storing: the strategy's numbers, at each sheet's `place_of`.
  [[nodiscard]] std::byte* averages() const { return averages_.data(); }
  [[nodiscard]] const Sheet& first_sheet() const { return *sheet_; }

 private:
  void lock(const Lock& lock);
  [[nodiscard]] Walk walk(int player, Pass pass) const;
  [[nodiscard]] double walk_all(int player, Pass pass, const Workers& workers) const;

  const Game* game_;
  Precision precision_;
  double unit_;  // in chips
  Batch batch_;
  std::unique_ptr<Stage> stage_;
  std::unique_ptr<Sheet> sheet_;
  double fits_ = 0;  // the chance that the two players' hands can both be held
  Zeros regrets_;
  Zeros averages_;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace razz::detail::cfr
