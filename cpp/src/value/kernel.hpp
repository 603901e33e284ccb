#pragma once

// The arithmetic of a value network and of its inputs, and the plain data that it works from. Each
// holding has a lane, and no sum crosses the lanes but in a fixed order.
#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

namespace razz::detail::value {

inline constexpr size_t kHoldings = 91;
inline constexpr size_t kRowSize = 96;

/// A number for each two hole cards, and then padding.
struct alignas(64) Row {
  float at[kRowSize];
};

/// One of some rows, with a weight.
struct Term {
  uint32_t row;
  float weight;
};

/// The means of an equity's 2nd, 4th, 8th and 24th powers, those of the 4th and 12th powers of what
/// it falls short of 1 by, and its variance.
inline constexpr size_t kMoments = 7;

/// A dense layer, whose weights are by input and then by output. There are sixteens of outputs.
struct Layer {
  const float* weights;
  const float* biases;
  size_t inputs;
  size_t outputs;
};

struct Kernel {
  /// Adds the terms' rows to `sum`.
  void (*gather)(const Row* rows, const Term* terms, size_t count, Row& sum);
  /// Adds `row` to the terms' rows.
  void (*scatter)(const Row& row, const Term* terms, size_t count, Row* rows);
  /// The `kMoments` of the terms' `equities`. Each counts for its weight times its row of
  /// `chances`.
  void (*moments)(const Row* equities, const Row* chances, const Term* terms, size_t count,
                  Row* moments);
  /// For each holding: the part of a range, by `chances`, that has more equity. Near ties count in
  /// part, so that it is continuous.
  void (*part_ahead)(const Row& equity, const Row& chances, Row& ahead);
  /// The sum of the lanes' products.
  float (*dot)(const Row& a, const Row& b);
  /// A layer for every holding, with the hard swish after it. Each sum is multiplied by its
  /// `scales`, if there are any, before its bias is added.
  void (*layer_by_holding)(const Layer& layer, const float* scales, const Row* in, Row* out);
  /// A layer once.
  void (*layer)(const Layer& layer, bool activates, const float* in, float* out);
};

/// The current back end's.
const Kernel& kernel();

}  // namespace razz::detail::value
