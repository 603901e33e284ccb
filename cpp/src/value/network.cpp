#include "value/network.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "razz/error.hpp"
#include "system/backend.hpp"

namespace razz::detail {

RAZZ_COPIES_WITH_SCALAR(value::Kernel, kNetworkKernel);

namespace value {
namespace {

// No holding gains or loses this many units, so whatever the weights, regrets stay finite.
constexpr float kLargestOutput = 64;

class LayerReader {
 public:
  explicit LayerReader(const float* first) : next_(first) {}

  Layer next(std::size_t inputs, std::size_t outputs, bool has_biases = true) {
    const Layer layer{next_, next_ + inputs * outputs, inputs, outputs};
    next_ += (inputs + (has_biases ? 1 : 0)) * outputs;
    return layer;
  }

 private:
  const float* next_;
};

}  // namespace

const Kernel& kernel() { return *kNetworkKernel.current(); }

std::size_t ValueNetwork::weights_for(std::size_t width, std::size_t context_width) {
  for (const std::size_t each : {width, context_width}) {
    if (each == 0 || each > kWidest || each % 16 != 0)
      throw Error("a layer's width must be a multiple of 16, up to " + std::to_string(kWidest));
  }
  const std::size_t embedding = (kChipInputs + 1 + kHoldingInputs + width + 1) * width;
  const std::size_t context = (2 * width + kChipInputs + 1 + context_width + 1) * context_width +
                              (context_width + 1) * 2 * width;
  return embedding + context + (2 * width + 1) * width + width + 1;
}

ValueNetwork::ValueNetwork(std::size_t width, std::size_t context_width, std::vector<float> weights)
    : width_(width), context_width_(context_width), weights_(std::move(weights)) {
  if (weights_.size() != weights_for(width, context_width))
    throw Error("a network has the wrong number of weights for its widths");
  if (!std::ranges::all_of(weights_, [](float weight) { return std::isfinite(weight); }))
    throw Error("a network's weight is not a number");
}

Row ValueNetwork::evaluate(int player, const Both<RangeInputs>& ranges,
                           const Both<ChipInputs>& chips, std::vector<Row>& scratch) const {
  const Kernel& arithmetic = kernel();
  LayerReader layers(weights_.data());
  scratch.resize(2 * width_);
  Row* const hidden = scratch.data();
  Row* const embedding = hidden + width_;
  std::array<float, 2 * kWidest + kChipInputs> in{};
  std::array<float, 2 * kWidest> out{};

  const Layer of_chips = layers.next(kChipInputs, width_);
  Layer of_holding = layers.next(kHoldingInputs, width_, false);
  of_holding.biases = out.data();
  const Layer second = layers.next(width_, width_);
  // The player's comes last, and so is kept.
  for (const int each : {1 - player, player}) {
    arithmetic.layer(of_chips, false, chips[each].numbers.data(), out.data());
    arithmetic.layer_by_holding(of_holding, nullptr, ranges[each].rows.data(), hidden);
    arithmetic.layer_by_holding(second, nullptr, hidden, embedding);
    float* mean = &in[each == player ? 0 : width_];
    for (std::size_t unit = 0; unit < width_; ++unit)
      mean[unit] = arithmetic.dot(embedding[unit], ranges[each].chances);
  }

  std::ranges::copy(chips[player].numbers, &in[2 * width_]);
  arithmetic.layer(layers.next(2 * width_ + kChipInputs, context_width_), true, in.data(),
                   out.data());
  arithmetic.layer(layers.next(context_width_, context_width_), true, out.data(), in.data());
  arithmetic.layer(layers.next(context_width_, 2 * width_), false, in.data(), out.data());

  Layer in_context = layers.next(width_, width_, false);
  in_context.biases = &out[width_];
  arithmetic.layer_by_holding(in_context, out.data(), embedding, hidden);
  arithmetic.layer_by_holding(layers.next(width_, width_), nullptr, hidden, embedding);

  const Layer last = layers.next(width_, 1);
  std::array<Term, kWidest> terms{};
  for (std::uint32_t unit = 0; unit < width_; ++unit) terms[unit] = {unit, last.weights[unit]};
  Row values{};
  std::ranges::fill(values.at, *last.biases);
  arithmetic.gather(embedding, terms.data(), width_, values);
  for (float& value : values.at)
    value = value > -kLargestOutput ? std::min(value, kLargestOutput) : -kLargestOutput;
  return values;
}

}  // namespace value
}  // namespace razz::detail
