#pragma once

// A value network: what each holding is worth where a round of betting ends, beyond its equity's
// share of the pot, as in DeepStack.
//
// Two layers turn each holding's inputs into an embedding. Each range's mean embedding, with the
// chip inputs, goes through three more, whose outputs scale and shift the first of the two layers
// that then lead from a holding's embedding to its value.
#include <array>
#include <span>
#include <vector>

#include "value/chip_inputs.hpp"
#include "value/range_inputs.hpp"

namespace razz::detail::value {

class ValueNetwork {
 public:
  /// Each is a multiple of 16.
  static constexpr std::size_t kWidest = 256;

  /// Throws unless the weights are finite, and as many as the two widths need. They are in the
  /// order that `evaluate` uses them, each layer's by input and then by output, and then its
  /// biases.
  ValueNetwork(std::size_t width, std::size_t context_width, std::vector<float> weights);

  static std::size_t weights_for(std::size_t width, std::size_t context_width);

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t context_width() const { return context_width_; }
  [[nodiscard]] std::span<const float> weights() const { return weights_; }

  /// The player's, in `ChipInputs::unit`. `scratch` is any memory to reuse.
  Row evaluate(int player, const Both<RangeInputs>& ranges, const Both<ChipInputs>& chips,
               std::vector<Row>& scratch) const;

 private:
  std::size_t width_;
  std::size_t context_width_;
  std::vector<float> weights_;
};

/// For the ends of third, fourth and fifth street.
using ValueNetworks = std::array<ValueNetwork, 3>;

}  // namespace razz::detail::value
