#include "policy/range_tracker.hpp"

#include <algorithm>

#include "equity/holes.hpp"
#include "system/weights.hpp"

namespace razz::detail {

void Range::deal_last_card() {
  if (has_last_card()) return;
  std::vector<double> later(kLastRows);
  for (std::size_t row = 0; row < kLastRows; ++row) later[row] = weights[row / kRanks];
  weights = std::move(later);
}

HoleWeights Range::hole_probs(const ByRank& deck) const {
  HoleWeights sums{};
  for (std::size_t row = 0; row < weights.size(); ++row) {
    sums[row * kHoles / weights.size()] += weights[row] * ways_in_row(row, street(), deck);
  }
  normalise(sums);
  return sums;
}

void Range::take_read(const HoleWeights& read, const ByRank& deck) {
  const HoleWeights before = hole_probs(deck);
  for (std::size_t row = 0; row < weights.size(); ++row) {
    const std::size_t hole = row * kHoles / weights.size();
    const double wanted = read[hole] * kHoleRanks[hole].ways(deck);
    weights[row] = before[hole] > 0 ? weights[row] / before[hole] * wanted : 0;
  }
  rescale(weights);
}

void set_range(Spot& spot, int player, const Range& range) {
  Spot::Player& own = spot.players[player];
  const std::vector<double>& weights = range.weights;
  if (range.has_last_card() && spot.multiway) {
    own.weights.fill(1);
    for (const double weight : weights)
      own.by_last_card.push_back(std::max(weight, kLeastSolvedWeight));
    return;
  }
  for (std::size_t hole = 0; hole < kHoles; ++hole)
    own.weights[hole] = std::max(weights[hole * weights.size() / kHoles], kLeastSolvedWeight);
}

HoleWeights deviating_likelihoods(const Spot& spot, int player, const Range& modelled) {
  const HoleWeights& weights = spot.players[player].weights;
  const HoleWeights before = Range{{weights.begin(), weights.end()}}.hole_probs(spot.deck);
  HoleWeights likelihoods = modelled.hole_probs(spot.deck);
  for (std::size_t hole = 0; hole < kHoles; ++hole)
    likelihoods[hole] *= before[hole] > 0 ? kDeviating / before[hole] : 0;
  return likelihoods;
}

void RangeTracker::update(const PublicState& state, Action action, const Estimate& estimate) {
  // Over a long line, rounding must not take a weight to 0.
  constexpr double kLeastWeight = 1e-30;
  Range& range = ranges_[state.actor];
  if (state.street == 7 && !state.has_community()) range.deal_last_card();
  std::vector<std::uint16_t> rows;
  for (std::size_t row = 0; row < range.weights.size(); ++row) {
    if (ways_in_row(row, range.street(), deck_) > 0) {
      rows.push_back(static_cast<std::uint16_t>(row));
    } else {
      range.weights[row] = 0;
    }
  }
  std::vector<ActionProbs> probs(rows.size());
  estimate(rows, range.street(), probs);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    double& weight = range.weights[rows[i]];
    const double likelihood = probs[i][static_cast<int>(action)];
    weight = likelihoods_ == Likelihoods::exact
                 ? weight * likelihood
                 : std::max(weight, kLeastWeight) * std::max(likelihood, kLeastLikelihood);
  }
  rescale(range.weights);
}

void RangeTracker::update(const PublicState& state, Action action, const Policy& policy) {
  update(state, action,
         [&](std::span<const std::uint16_t> rows, int, std::span<ActionProbs> probs) {
           std::vector<std::uint16_t> in_grid(rows.begin(), rows.end());
           for (std::uint16_t& row : in_grid) {
             if (state.has_community())
               row = static_cast<std::uint16_t>(row * kRanks + low_rank(state.community));
           }
           policy.range_probs(state, in_grid, probs);
         });
}

void RangeTracker::follow(const PublicState& now, std::size_t count, const Policy& policy) {
  for_each_past_decision(now, count, [&](const PublicState& then, Action action) {
    if (now.live.has(then.actor)) update(then, action, policy);
  });
}

}  // namespace razz::detail
