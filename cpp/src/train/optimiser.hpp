#pragma once

#include <memory>
#include <span>

#include "train/policy_gradient.hpp"

namespace razz::detail {

struct StepSize {
  float learning_rate;
  /// In the gradients' fixed point. A gradient far below it moves a logit only a little, so a chart
  /// that few deals have met is not thrown about by their luck.
  float epsilon;
  float weight_decay;
};

/// One step of RMSProp with weight decay, for those of some charts that have gradients, which it
/// clears. No logit moves by more than the learning rate, but for its decay.
void rmsprop_step(Parameters& parameters, std::size_t begin, std::size_t end,
                  std::span<const std::unique_ptr<Gradients>> gradients, StepSize size);

}  // namespace razz::detail
