#pragma once

// Re-solving: a hand that is in play, as a game between two ranges.
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cfr/solver.hpp"
#include "subgame/network_leaves.hpp"
#include "subgame/path.hpp"

namespace razz::detail {

/// The most wagers that a street is taken to have, once `made` of them have been.
int cap_assumed(const Rules& rules, int made);

/// How things stood as `street` began, or as the pot became heads-up if that was during it. It has
/// no ranges, and the cap that is assumed. There is none if the street ended with more than two
/// players, or was bet in a way that only a history or a forfeit allows.
std::optional<Spot> spot_at(const PublicState& state, int street);

/// How many of the hand's decisions came before that spot.
std::size_t decisions_before(const Spot& spot, const PublicState& state);

/// From sixth street the rest of the hand, and before it one street.
constexpr Depth depth_in_play(int street) { return street < 6 ? Depth::street : Depth::hand; }

/// Whether it can be solved to `depth_in_play`.
bool is_covered(const Spot& spot);

class Subgame {
 public:
  /// The spot has its ranges. With no `network`, one that needs it takes the built-in one.
  Subgame(const Spot& spot, Depth depth, const value::ValueNetwork* network = nullptr);
  Subgame(const Subgame&) = delete;
  Subgame(Subgame&&) = delete;
  Subgame& operator=(const Subgame&) = delete;
  Subgame& operator=(Subgame&&) = delete;
  ~Subgame() = default;

  [[nodiscard]] const SpotGame& spot_game() const { return game_; }
  [[nodiscard]] double pot() const { return static_cast<double>(game_.spot.pot); }

  /// The subgame's decisions so far, and then the one that `state` waits for. It is empty if the
  /// hand has bet in a way that the subgame cannot, as a history may.
  [[nodiscard]] std::vector<PathStep> steps_to(const PublicState& state) const;
  /// The decisions of the first street, which is over. It is empty likewise.
  [[nodiscard]] std::vector<PathStep> steps_of_first_street(const PublicState& state) const;

  /// To within this part of the pot. `progress` is as in SolveOptions.
  void solve(double accuracy, const std::function<void(std::int64_t, std::int64_t)>& progress = {});
  /// Later solutions take these decisions as made, and begin with this reach, by player and hand.
  void begin_after(std::span<const PathStep> steps, Both<std::vector<double>> reach);
  /// In place of solving: `write(solver)` sets the strategy at every decision.
  void set_strategies(const std::function<void(cfr::Solver&)>& write);

  /// Once it has been solved, or its strategies set.
  [[nodiscard]] const cfr::Solver& solver() const { return *solver_; }

 private:
  /// Leaves `step` where the decisions up to that street lead.
  [[nodiscard]] std::optional<std::vector<PathStep>> follow(const PublicState& state, int street,
                                                            PathStep& step) const;

  SpotGame game_;
  const value::ValueNetwork* network_;
  std::unique_ptr<NetworkLeaves> leaves_;
  std::vector<cfr::Lock> locks_;
  std::unique_ptr<cfr::Solver> solver_;
};

}  // namespace razz::detail
