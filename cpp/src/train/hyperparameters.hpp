#pragma once

#include "policy/training_config.hpp"

namespace razz::detail {

struct Hyperparameters {
  float learning_rate;          // times the square root of the steps
  float highest_learning_rate;  // for a run of few steps
  float epsilon;
  // The regularisation. Self-play needs it, or it chases its own weaknesses in circles.
  float last_entropy_bonus;
  float early_entropy_bonus;  // on top of that, at first
  float weight_decay;
};

/// For the minibatches at these tables.
Hyperparameters hyperparameters_for(const TrainingConfig& config, Seats tables,
                                    bool traverses_ranges);

}  // namespace razz::detail
