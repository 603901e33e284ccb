#include "system/simd_floats.hpp"
#include "value/kernel.hpp"

namespace razz::detail::RAZZ_ISA {
namespace {

// NOLINTBEGIN(misc-const-correctness, *-member-init, modernize-loop-convert): these checks lose
// track of writes through vectors and unrolled loops
using namespace value;

// The sixteens of a row that are worked on at once, so that their sums stay in registers.
constexpr size_t kTile = kParts == 1 ? 3 : 1;
constexpr size_t kTileSize = 16 * kTile;
#define RAZZ_EACH_OF_TILE RAZZ_UNROLLED for (size_t t = 0; t < kTile; ++t)

RAZZ_INLINE Floats negated(const Floats& x) { return Floats::all(0) - x; }
RAZZ_INLINE Floats clamped_to_1(const Floats& x) { return negated(max(negated(max(x, 0)), -1)); }

// x * clamp(x / 6 + 1 / 2, 0, 1), which needs no exponential.
RAZZ_INLINE Floats hard_swish(const Floats& x) {
  return x * clamped_to_1(x * (1.0F / 6) + Floats::all(0.5F));
}

void gather(const Row* rows, const Term* terms, size_t count, Row& sum) {
  constexpr size_t kAtOnce = 2 * kTile;
  for (size_t lane = 0; lane < kRowSize; lane += 16 * kAtOnce) {
    Floats sums[kAtOnce];
    RAZZ_UNROLLED for (size_t t = 0; t < kAtOnce; ++t) sums[t] = load(sum.at + lane + 16 * t);
    for (const Term* term = terms; term != terms + count; ++term) {
      const float* row = rows[term->row].at + lane;
      const Floats weight = Floats::all(term->weight);
      RAZZ_UNROLLED for (size_t t = 0; t < kAtOnce; ++t) {
        sums[t] = sums[t] + load(row + 16 * t) * weight;
      }
    }
    RAZZ_UNROLLED for (size_t t = 0; t < kAtOnce; ++t) store(sum.at + lane + 16 * t, sums[t]);
  }
}

void scatter(const Row& row, const Term* terms, size_t count, Row* rows) {
  const Row added = row;
  for (const Term* term = terms; term != terms + count; ++term) {
    float* to = rows[term->row].at;
    const Floats weight = Floats::all(term->weight);
    RAZZ_UNROLLED for (size_t lane = 0; lane < kRowSize; lane += 16) {
      store(to + lane, load(to + lane) + load(added.at + lane) * weight);
    }
  }
}

void moments(const Row* equities, const Row* chances, const Term* terms, size_t count, Row* found) {
  // The floors keep high powers clear of the slow numbers next to zero.
  constexpr float kLeastBase = 0x1p-6F;
  constexpr float kLeastToCube = 0x1p-16F;
  for (size_t lane = 0; lane < kRowSize; lane += 16) {
    Floats total = Floats::all(0x1p-80F);
    Floats mean = Floats::all(0);
    Floats sums[kMoments - 1]{};
    for (const Term* term = terms; term != terms + count; ++term) {
      const Floats weight = load(chances[term->row].at + lane) * term->weight;
      const Floats equity = max(load(equities[term->row].at + lane), kLeastBase);
      const Floats rest = max(Floats::all(1) - equity, kLeastBase);
      const Floats second = equity * equity;
      const Floats fourth = second * second;
      const Floats eighth = max(fourth * fourth, kLeastToCube);
      const Floats rest_fourth = max(rest * rest * (rest * rest), kLeastToCube);
      total = total + weight;
      mean = mean + weight * equity;
      sums[0] = sums[0] + weight * second;
      sums[1] = sums[1] + weight * fourth;
      sums[2] = sums[2] + weight * eighth;
      sums[3] = sums[3] + weight * eighth * (eighth * eighth);
      sums[4] = sums[4] + weight * rest_fourth;
      sums[5] = sums[5] + weight * rest_fourth * (rest_fourth * rest_fourth);
    }
    const Floats each = Floats::all(1) / total;
    RAZZ_UNROLLED for (size_t i = 0; i < kMoments - 1; ++i) {
      store(found[i].at + lane, sums[i] * each);
    }
    mean = mean * each;
    // Squashed, since a small variance matters more than its size.
    const Floats variance = max(sums[0] * each - mean * mean, 0);
    store(found[kMoments - 1].at + lane, variance / (variance + Floats::all(0.02F)));
  }
}

void part_ahead(const Row& equity, const Row& chances, Row& ahead) {
  constexpr float kSteepness = 100;
  for (size_t lane = 0; lane < kRowSize; lane += 16) {
    const Floats own = load(equity.at + lane) * kSteepness - Floats::all(0.5F);
    Floats sum = Floats::all(0);
    for (size_t other = 0; other < kHoldings; ++other) {
      sum =
          sum + clamped_to_1(Floats::all(equity.at[other] * kSteepness) - own) * chances.at[other];
    }
    store(ahead.at + lane, sum);
  }
}

float dot(const Row& a, const Row& b) {
  Floats sum = Floats::all(0);
  RAZZ_UNROLLED for (size_t lane = 0; lane < kRowSize; lane += 16) {
    sum = sum + load(a.at + lane) * load(b.at + lane);
  }
  float lanes[16];
  store(lanes, sum);
  float fours[4];
  RAZZ_UNROLLED for (size_t i = 0; i < 4; ++i) {
    fours[i] = (lanes[i] + lanes[i + 4]) + (lanes[i + 8] + lanes[i + 12]);
  }
  return (fours[0] + fours[1]) + (fours[2] + fours[3]);
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): its inner loops are unrolled
void layer_by_holding(const Layer& layer, const float* scales, const Row* in, Row* out) {
  constexpr size_t kUnits = kParts <= 2 ? 4 : 2;
#define RAZZ_EACH_UNIT RAZZ_UNROLLED for (size_t u = 0; u < kUnits; ++u)
  for (size_t lane = 0; lane < kRowSize; lane += kTileSize) {
    for (size_t unit = 0; unit < layer.outputs; unit += kUnits) {
      Floats sums[kUnits][kTile];
      RAZZ_EACH_UNIT RAZZ_EACH_OF_TILE sums[u][t] = Floats::all(0);
      const float* weights = layer.weights + unit;
      for (size_t input = 0; input < layer.inputs; ++input, weights += layer.outputs) {
        Floats x[kTile];
        RAZZ_EACH_OF_TILE x[t] = load(in[input].at + lane + 16 * t);
        RAZZ_EACH_UNIT RAZZ_EACH_OF_TILE sums[u][t] = sums[u][t] + x[t] * weights[u];
      }
      RAZZ_EACH_UNIT {
        const float scale = scales == nullptr ? 1 : scales[unit + u];
        const Floats bias = Floats::all(layer.biases[unit + u]);
        RAZZ_EACH_OF_TILE {
          store(out[unit + u].at + lane + 16 * t, hard_swish(sums[u][t] * scale + bias));
        }
      }
    }
  }
}

void layer_once(const Layer& layer, bool activates, const float* in, float* out) {
  for (size_t unit = 0; unit < layer.outputs; unit += 16) {
    // Two sums, so that neither waits for the other.
    Floats sums[2]{load(layer.biases + unit), Floats::all(0)};
    const float* weights = layer.weights + unit;
    size_t input = 0;
    for (; input + 1 < layer.inputs; input += 2, weights += 2 * layer.outputs) {
      sums[0] = sums[0] + load(weights) * in[input];
      sums[1] = sums[1] + load(weights + layer.outputs) * in[input + 1];
    }
    if (input < layer.inputs) sums[0] = sums[0] + load(weights) * in[input];
    const Floats sum = sums[0] + sums[1];
    store(out + unit, activates ? hard_swish(sum) : sum);
  }
}

// NOLINTEND(misc-const-correctness, *-member-init, modernize-loop-convert)

}  // namespace

extern const value::Kernel kNetworkKernel;
const value::Kernel kNetworkKernel{gather, scatter,          moments,   part_ahead,
                                   dot,    layer_by_holding, layer_once};

}  // namespace razz::detail::RAZZ_ISA
