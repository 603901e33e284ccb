#pragma once

#include <memory>
#include <span>

#include "train/gradients.hpp"

namespace razz::detail {

/// One step of RMSProp with weight decay, for those of some charts that have gradients, which it
/// clears. No logit moves by more than the learning rate, but for its decay.
void rmsprop_step(Parameters& parameters, std::size_t begin, std::size_t end,
                  std::span<const std::unique_ptr<Gradients>> gradients, StepSize size);

}  // namespace razz::detail
