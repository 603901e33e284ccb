#include "train/hyperparameters.hpp"

#include <algorithm>
#include <cmath>

namespace razz::detail {
namespace {

// Chosen by what an exact response gains, and a counter-strategy that starts as the result.
constexpr Hyperparameters kForTraversals{8, 0.15F, 6000, 0.012F, 0.03F, 0.005F};
constexpr Hyperparameters kForPlayouts{15, 0.6F, 100'000, 0.002F, 0.01F, 0.002F};

// Heads-up play and a ring's have charts of their own, and a start may have learned only one kind.
bool has_start_for(Seats tables, const TrainingConfig& config) {
  return config.start && (!tables.has(1) || config.start->tables.has(1)) &&
         (tables.without(1).empty() || config.start->knows_rings());
}

}  // namespace

Hyperparameters hyperparameters_for(const TrainingConfig& config, Seats tables,
                                    bool traverses_ranges) {
  Hyperparameters chosen = traverses_ranges ? kForTraversals : kForPlayouts;
  const float millions = static_cast<float>(config.deals) / 1e6F;
  if (config.is_counter) {
    chosen.highest_learning_rate = kForPlayouts.highest_learning_rate;
    chosen.last_entropy_bonus = chosen.weight_decay = 0;
  }
  if (!has_start_for(tables, config)) {
    // With nothing to go on and few deals, a chart must learn from the first that it meets.
    chosen.epsilon *= std::clamp(millions, 0.02F, 1.0F);
    return chosen;
  }
  // A start has more to lose than to gain by noise, and a few deals are mostly that.
  const float enough = traverses_ranges ? 0.1F : 4;
  chosen.learning_rate *= std::min(std::sqrt(millions / enough), 1.0F) / 3;
  chosen.early_entropy_bonus = chosen.weight_decay = 0;
  return chosen;
}

}  // namespace razz::detail
