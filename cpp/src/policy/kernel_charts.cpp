// A strategy's charts, looked up for many decisions at once. Compiled once for each instruction
// set.
#include "policy/simd_features.hpp"
#include "policy/softmax.hpp"

namespace razz::detail::RAZZ_ISA {
namespace {

void transpose(const DecisionRecord* records, DecisionRows& rows) {
  constexpr size_t kFacts = sizeof(DecisionFacts<uint8_t>);
  auto* const out = reinterpret_cast<uint8_t*>(static_cast<DecisionFacts<ByteRow>*>(&rows));
  for (size_t first = 0; first < rows.count; first += kWidth) {
#pragma GCC unroll 4
    for (size_t fact = 0; fact < kFacts; fact += 16) {
      Bytes square[16];
#pragma GCC unroll 16
      for (size_t i = 0; i < 16; ++i) {
        square[i] = sixteens(reinterpret_cast<const uint8_t*>(records + first + i) + fact,
                             16 * sizeof(DecisionRecord));
      }
      transpose_squares(square);
#pragma GCC unroll 16
      for (size_t i = 0; i < 16; ++i) {
        if (fact + i < kFacts) store(out + (fact + i) * sizeof(ByteRow) + first, square[i]);
      }
    }
  }
}

// Where the logits of one vector's decisions are, by cross, in the lanes that it applies to. The
// two for a bucket count as one.
struct alignas(kWidth) Lookups {
  FeatureRows features;
  uint32_t pairs[kCrossCount][kWidth];
  bool has[feature::kScopes];  // whether any lane does
  size_t count;
};

template <feature::Scope kScope>
struct ScopeTag {
  static constexpr feature::Scope kValue = kScope;
};

template <size_t kScope = 0, class Use>
RAZZ_INLINE void for_each_scope(const Use& use) {
  if constexpr (kScope < feature::kScopes) {
    use(ScopeTag<static_cast<feature::Scope>(kScope)>{});
    for_each_scope<kScope + 1>(use);
  }
}

template <feature::Scope kScope>
RAZZ_INLINE void locate_charts(Lookups& lookups) {
  const FeatureRows& features = lookups.features;
  lookups.has[kScope] = any(load(features.applies[kScope]) != 0);
  for (size_t lane = 0; lookups.has[kScope] && lane < lookups.count; lane += kQuarter) {
    // A copy, which no store can be taken to change.
    I32 values[feature::kCount];
#pragma GCC unroll 64
    for (size_t i = 0; i < feature::kCount; ++i) values[i] = words_at(features.values[i] + lane);
    for_each_chart<kScope>(
        values, [&](size_t cross, Grouping grouping, I32 chart) __attribute__((always_inline)) {
          const I32 pair = chart * int{kBuckets} + words_at(features.buckets[grouping] + lane);
          store_as(lookups.pairs[cross] + lane, pair);
        });
  }
}

void locate(const ChartSetup& setup, const DecisionRows& rows, size_t first, Lookups& lookups) {
  lookups.count = rows.count - first < kWidth ? rows.count - first : kWidth;
  const Mask in_use = mask_of(~uint64_t{0} >> (64 - lookups.count));
  FeatureReader(setup, rows, LaneGroup{first}, in_use, lookups.features).read();
  for_each_scope([&](auto scope) __attribute__((always_inline)) {
    locate_charts<decltype(scope)::kValue>(lookups);
  });
}

RAZZ_INLINE F32 masked(I32 choices, int action, F32 logits) {
  return (choices & 1 << action) != 0 ? logits : F32{} + kMaskedLogit;
}

// Adds a scope's logits. Plain loads are as quick as the gathers of x86, and far quicker on some.
template <feature::Scope kScope>
RAZZ_INLINE void add_logits(const int8_t* logits, const Lookups& lookups,
                            uint32_t (&found)[kCrossCount][kWidth], int32_t (&folds)[kWidth],
                            int32_t (&raises)[kWidth]) {
  if (!lookups.has[kScope]) return;
  for_each_lane(load(lookups.features.applies[kScope]) != 0, [&](size_t lane) {
#pragma GCC unroll 64
    for (size_t cross = 0; cross < kCrossCount; ++cross) {
      if (feature::kCrosses[cross].scope != kScope) continue;
      found[cross][lane] = load_as<uint16_t>(logits + size_t{2} * lookups.pairs[cross][lane]);
    }
  });
  for (size_t lane = 0; lane < lookups.count; lane += kQuarter) {
    I32 fold{};
    I32 raise{};
#pragma GCC unroll 64
    for (size_t cross = 0; cross < kCrossCount; ++cross) {
      if (feature::kCrosses[cross].scope != kScope) continue;
      const auto pair = load_as<U32>(found[cross] + lane);
      fold += reinterpret_cast<I32>(pair << 24) >> 24;
      raise += reinterpret_cast<I32>(pair << 16) >> 24;
    }
    const I32 applies = words_at(lookups.features.applies[kScope] + lane) != 0;
    store_as(folds + lane, load_as<I32>(folds + lane) + (fold & applies));
    store_as(raises + lane, load_as<I32>(raises + lane) + (raise & applies));
  }
}

// Turns the charts' sums into logits.
RAZZ_INLINE void apply_style(const ChartSetup& setup, I32 street, F32& fold, F32& raise) {
  F32 scale = F32{} + setup.style[0].scale;
  F32 fold_shift = F32{} + setup.style[0].fold_shift;
  F32 raise_shift = F32{} + setup.style[0].raise_shift;
  for (int later = 1; setup.style_varies && later < 5; ++later) {
    const I32 is_now = street == later + 3;
    scale = is_now ? F32{} + setup.style[later].scale : scale;
    fold_shift = is_now ? F32{} + setup.style[later].fold_shift : fold_shift;
    raise_shift = is_now ? F32{} + setup.style[later].raise_shift : raise_shift;
  }
  fold = fold * scale + fold_shift;
  raise = raise * scale + raise_shift;
}

void probs(const ChartSetup& setup, const int8_t* logits, const DecisionRows& rows, ProbRows& out) {
  Lookups lookups;  // NOLINT(*-member-init): set before it is read
  alignas(kWidth) uint32_t found[kCrossCount][kWidth]{};  // lanes outside a scope are masked off
  for (size_t first = 0; first < rows.count; first += kWidth) {
    locate(setup, rows, first, lookups);
    alignas(kWidth) int32_t folds[kWidth]{};
    alignas(kWidth) int32_t raises[kWidth]{};
    for_each_scope([&](auto scope) __attribute__((always_inline)) {
      add_logits<decltype(scope)::kValue>(logits, lookups, found, folds, raises);
    });
    for (size_t lane = 0; lane < lookups.count; lane += kQuarter) {
      const I32 choices = words_at(lookups.features.choices + lane);
      F32 fold = to_floats(load_as<I32>(folds + lane));
      F32 raise = to_floats(load_as<I32>(raises + lane));
      apply_style(setup, words_at(rows.street.at + first + lane), fold, raise);
      F32 own[3];
      softmax_of(masked(choices, 0, fold), masked(choices, 2, raise), own);
      prune(own);
      const I32 can_raise = (words_at(rows.legal.at + first + lane) & 4) != 0;
      store_as(out.of[0] + first + lane, own[0]);
      store_as(out.of[1] + first + lane, can_raise ? own[1] : own[1] + own[2]);
      store_as(out.of[2] + first + lane, can_raise ? own[2] : F32{});
    }
  }
}

// They must be added in the order that one decision adds them.
RAZZ_INLINE void add_floats(const float* logits, const Lookups& lookups, size_t first,
                            ForwardRows& out) {
  using Pair = float __attribute__((vector_size(8)));
  Pair sums[kWidth]{};
  for (size_t grouping = 0; grouping < kGroupings; ++grouping) {
    for (size_t cross = 0; cross < kCrossCount; ++cross) {
      if (feature::kCrosses[cross].grouping != grouping) continue;
      const feature::Scope scope = feature::kCrosses[cross].scope;
      const uint8_t* const applies = lookups.features.applies[scope];
      for (size_t lane = 0; lane < lookups.count; lane += kQuarter) {
        store_as(out.places[cross] + first + lane,
                 words_at(applies + lane) != 0 ? 2 * load_as<U32>(lookups.pairs[cross] + lane)
                                               : U32{} + ForwardRows::kNone);
      }
      for_each_lane(load(applies) != 0, [&](size_t lane) {
        sums[lane] += load_as<Pair>(logits + size_t{2} * lookups.pairs[cross][lane]);
      });
    }
  }
  for (size_t lane = 0; lane < kWidth; ++lane) {
    out.folds[first + lane] = sums[lane][0];
    out.raises[first + lane] = sums[lane][1];
  }
}

void forward(const ChartSetup& setup, const float* logits, const DecisionRows& rows,
             ForwardRows& out) {
  Lookups lookups;  // NOLINT(*-member-init): set before it is read
  for (size_t first = 0; first < rows.count; first += kWidth) {
    locate(setup, rows, first, lookups);
    const LaneGroup group{first};
    group.set(out.choices, load(lookups.features.choices));
    add_floats(logits, lookups, first, out);
    for (size_t row = first; row < first + lookups.count; row += kQuarter) {
      const I32 choices = words_at(out.choices.at + row);
      const F32 fold = masked(choices, 0, load_as<F32>(out.folds + row));
      const F32 raise = masked(choices, 2, load_as<F32>(out.raises + row));
      store_as(out.folds + row, fold);
      store_as(out.raises + row, raise);
      F32 own[3];
      softmax_of(fold, raise, own);
      for (size_t action = 0; action < 3; ++action)
        store_as(out.probs.of[action] + row, own[action]);
    }
  }
}

void sample(const ProbRows& probs, const DecisionRows& rows, ByteRow& actions) {
  for (size_t row = 0; row < rows.count; row += kQuarter) {
    const F32 random = to_floats(load_as<I32>(rows.rolls + row)) * 0x1p-24F;
    const auto fold = load_as<F32>(probs.of[0] + row);
    const auto call = load_as<F32>(probs.of[1] + row);
    const auto raise = load_as<F32>(probs.of[2] + row);
    const I32 folds = (random < fold) | (call + raise == 0);
    const I32 calls = (random < fold + call) | (raise == 0);
    store_as_bytes(actions.at + row, ~folds & (2 + calls));
  }
}

}  // namespace

extern const ChartKernel kCharts{transpose, probs, forward, sample};

}  // namespace razz::detail::RAZZ_ISA
