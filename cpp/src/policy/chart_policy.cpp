#include "policy/chart_policy.hpp"

#include <algorithm>
#include <array>

namespace razz::detail {
namespace {

ActionProbs pruned_softmax(int fold, int raise, LegalActions choices) {
  // Most decisions are clear: an action that trails by this much would not be played.
  constexpr int kClear = 68;
  constexpr auto kMasked = static_cast<int>(kMaskedLogit * kLogitUnit);
  const int folding = choices.has(Action::fold) ? fold : kMasked;
  const int raising = choices.has(Action::raise) ? raise : kMasked;
  if (folding - std::max(raising, 0) >= kClear) return {1, 0, 0};
  if (std::max(folding, raising) <= -kClear) return {0, 1, 0};
  if (raising - std::max(folding, 0) >= kClear) return {0, 0, 1};

  ActionProbs probs =
      softmax(static_cast<float>(folding) / kLogitUnit, static_cast<float>(raising) / kLogitUnit);
  prune(probs.data());
  return probs;
}

// Training had deep stacks. A hand that would raise there, but cannot here, calls.
class ActionMask {
 public:
  ActionMask(const TrainingConfig& config, const PublicState& state)
      : if_deep_(config.choices(state, {state.legal.has(Action::fold), true})),
        can_raise_(state.legal.has(Action::raise)) {}

  [[nodiscard]] ActionProbs probs(int fold, int raise) const {
    const ActionProbs deep = pruned_softmax(fold, raise, if_deep_);
    return can_raise_ ? deep : ActionProbs{deep[0], deep[1] + deep[2], 0};
  }

 private:
  LegalActions if_deep_;
  bool can_raise_;
};

// A hand's decisions on one street share their buckets, which depend on no policy.
class BucketCache {
 public:
  struct Entry {
    Buckets buckets;
    bool is_known;
  };

  // By row.
  std::span<Entry> entries_for(const PublicState& state, int rival) {
    const int side = state.actor % 2;
    const std::span<Entry> entries =
        std::span(entries_[side]).subspan((state.street - 3) * kHoles, rows_on(state.street));
    const Key key{state.exposed, std::uint64_t{state.board_ranks[state.actor]} << kRanks |
                                     state.board_ranks[rival]};
    if (Key& last = keys_[side][state.street - 3]; last != key) {
      last = key;
      std::ranges::fill(entries, Entry{});
    }
    return entries;
  }

 private:
  using Key = std::array<std::uint64_t, 2>;
  std::array<std::array<Key, 5>, 2> keys_{};
  std::array<std::array<Entry, 4 * kHoles + kLastRows>, 2> entries_{};
};

}  // namespace

// The charts lie far apart, so several decisions' logits are fetched before any is read.
[[gnu::flatten]] void ChartPolicy::probs(std::span<const InfoState> infos,
                                         std::span<ActionProbs> out) const {
  constexpr std::size_t kAtOnce = 8;
  struct Lookup {  // NOLINT(*-member-init): it counts what it holds
    std::array<const std::int8_t*, kCrossCount> logits;
    std::size_t count;
  };
  std::array<Lookup, kAtOnce> lookups;  // NOLINT(*-member-init): set before it is read
  for (std::size_t first = 0; first < infos.size(); first += kAtOnce) {
    const std::size_t size = std::min(kAtOnce, infos.size() - first);
    std::array<int, kAtOnce> rivals{};
    std::array<Buckets, kAtOnce> buckets{};
    const std::span<const InfoState> some = infos.subspan(first, size);
    for (std::size_t i = 0; i < size; ++i)
      rivals[i] = rival_of(*some[i].public_state, some[i].public_state->actor);
    for (std::size_t i = 0; i < size; ++i) {
      const PublicState& state = *some[i].public_state;
      buckets[i] = Bucketer(state, state.actor, rivals[i])(down_ranks(some[i]));
    }
    for (std::size_t i = 0; i < size; ++i) {
      const PublicState& state = *some[i].public_state;
      std::size_t count = 0;
      for_each_logit(charts_for(state, state.actor, rivals[i], config_), buckets[i],
                     [&](std::size_t number, std::size_t place) {
                       fetch(lookups[i].logits[count++] = &chart(number)[place]);
                     });
      lookups[i].count = count;
    }
    for (std::size_t i = 0; i < size; ++i) {
      int fold = 0;
      int raise = 0;
      for (const std::int8_t* const pair : std::span(lookups[i].logits).first(lookups[i].count)) {
        fold += pair[0];
        raise += pair[1];
      }
      out[first + i] = ActionMask(config_, *infos[first + i].public_state).probs(fold, raise);
    }
  }
}

void ChartPolicy::row_probs(const ChartKernel& kernel, const DecisionRows& rows,
                            ProbRows& out) const {
  std::call_once(has_setup_, [this] { setup_ = chart_setup_for(config_); });
  kernel.probs(setup_, chart(0).data(), rows, out);
}

void ChartPolicy::range_probs(const PublicState& state, std::span<const std::uint16_t> rows,
                              std::span<ActionProbs> out) const {
  thread_local BucketCache cache;
  const int rival = rival_of(state, state.actor);
  Summed<std::int16_t> sums{};
  sums.sum(charts_for(state, state.actor, rival, config_),
           [this](std::size_t number) { return chart(number); });
  const ActionMask mask(config_, state);
  const Bucketer bucketer(state, state.actor, rival);
  const std::span<BucketCache::Entry> entries = cache.entries_for(state, rival);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    BucketCache::Entry& entry = entries[rows[i]];
    if (!entry.is_known) entry = {bucketer(ranks_in_row(rows[i], state.street)), true};
    const auto [fold, raise] = sums.of(entry.buckets);
    out[i] = mask.probs(fold, raise);
  }
}

}  // namespace razz::detail
