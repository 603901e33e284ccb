#pragma once

// Re-solving: the rest of a hand that is in play, as a game between two ranges.
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cfr/solver.hpp"
#include "subgame/path.hpp"

namespace razz::detail {

/// The two live seats, the lower first. They are the subgame's players 0 and 1.
inline Both<int> pair_in(Seats live) { return {live.front(), live.rest().front()}; }

/// The first of sixth and seventh street to have begun heads-up, if either has.
std::optional<int> first_solved_street(const PublicState& state);

/// The most wagers that a street is taken to have, once `made` of them have been.
int cap_assumed(const Rules& rules, int made);

/// How things stood as `street` began, but for the ranges, and with the cap that is assumed. It
/// began heads-up, and is the state's own street or else is sixth.
Spot spot_at(const PublicState& state, int street);

class Subgame {
 public:
  Subgame(const Spot& spot, const Both<HoleWeights>& ranges);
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

  /// To within this part of the pot. `progress` is as in SolveOptions.
  void solve(double accuracy, const std::function<void(std::int64_t, std::int64_t)>& progress = {});
  /// Later solutions take these decisions as made, and begin with this reach, by player and hand.
  void begin_after(std::span<const PathStep> steps, Both<std::vector<double>> reach);
  /// In place of solving: `write(solver)` sets the strategy at every decision.
  void set_strategies(const std::function<void(cfr::Solver&)>& write);

  /// Once it has been solved, or its strategies set.
  [[nodiscard]] const cfr::Solver& solver() const { return *solver_; }

 private:
  SpotGame game_;
  std::vector<cfr::Lock> locks_;
  std::unique_ptr<cfr::Solver> solver_;
};

}  // namespace razz::detail
