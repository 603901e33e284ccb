#pragma once

// What each seat's betting says of its down cards, by Bayes' rule.
#include <functional>
#include <span>
#include <vector>

#include "policy/policy.hpp"
#include "subgame/spot.hpp"

namespace razz::detail {

/// No action counts as less likely than this, so that no line is impossible.
inline constexpr double kLeastLikelihood = 1e-4;
/// In a range that is to be solved, beside its likeliest hand, so that rounding loses none.
inline constexpr double kLeastSolvedWeight = 1e-6;

/// The weight of each deal of a seat's down cards, by row: two hole cards, and then the last card
/// if the seat has one of its own.
struct Range {
  std::vector<double> weights = std::vector<double>(kHoles, 1);

  [[nodiscard]] bool has_last_card() const { return weights.size() > kHoles; }
  /// The street whose grid has these rows.
  [[nodiscard]] int street() const { return has_last_card() ? 7 : 6; }
  void deal_last_card();

  /// The probability of each two hole cards, when they come from `deck`. All are 0 if none can.
  [[nodiscard]] HoleWeights hole_probs(const ByRank& deck) const;
  /// Gives the hole cards these weights, and keeps those of the last card beside each.
  void take_read(const HoleWeights& read, const ByRank& deck);
};

/// `range` is as of the spot.
void set_range(Spot& spot, int player, const Range& range);

/// Which holdings take a line that a solution hardly ever takes is mere noise, and a player who
/// does take it has left the solution. So this part of a range is taken to play as it is modelled.
inline constexpr double kDeviating = 0.01;

/// By holding, before seventh street: how likely that part is to take a line, which has narrowed a
/// player's range from what the spot has to `modelled`.
HoleWeights deviating_likelihoods(const Spot& spot, int player, const Range& modelled);

class RangeTracker {
 public:
  /// `exact` has no floor, and is for betting that the policies themselves have made.
  enum class Likelihoods : std::uint8_t { floored, exact };

  /// `exposed` has every card that is face up by the end of the betting to be followed.
  explicit RangeTracker(std::uint64_t exposed, Likelihoods likelihoods = Likelihoods::floored)
      : deck_(ranks_left(exposed)), likelihoods_(likelihoods) {}

  /// The actor, who plays by `policy`, took this action.
  void update(const PublicState& state, Action action, const Policy& policy);
  /// The same for an actor with no policy. `estimate(rows, street, probs)` says how it plays some
  /// rows of that street's grid.
  using Estimate = std::function<void(std::span<const std::uint16_t>, int, std::span<ActionProbs>)>;
  void update(const PublicState& state, Action action, const Estimate& estimate);
  /// Follows the live seats' betting in the first `count` decisions, all of it by one policy.
  void follow(const PublicState& now, std::size_t count, const Policy& policy);

  [[nodiscard]] const BySeat<Range>& ranges() const { return ranges_; }

 private:
  ByRank deck_;
  Likelihoods likelihoods_;
  BySeat<Range> ranges_;
};

}  // namespace razz::detail
