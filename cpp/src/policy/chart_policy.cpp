#include "policy/chart_policy.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace razz::detail {
namespace {

ActionProbs pruned_softmax(float fold, float raise) {
  // Most decisions are clear: an action that trails by this much would not be played.
  constexpr float kClear = 4.25F;
  if (fold - std::max(raise, 0.0F) >= kClear) return {1, 0, 0};
  if (std::max(fold, raise) <= -kClear) return {0, 1, 0};
  if (raise - std::max(fold, 0.0F) >= kClear) return {0, 0, 1};

  ActionProbs probs = softmax(fold, raise);
  prune(probs.data());
  return probs;
}

// From the charts' sums to the probabilities, at one decision.
class ActionMask {
 public:
  ActionMask(const ChartPolicy& policy, const PublicState& state)
      : style_(policy.style_on(state.street)),
        choices_(policy.coverage().choices(state)),
        legal_(state.legal) {}

  [[nodiscard]] ActionProbs probs(int fold, int raise) const {
    const auto [to_fold, to_raise] = logits_of(fold, raise, style_, choices_);
    return as_allowed(pruned_softmax(to_fold, to_raise), legal_);
  }

 private:
  LogitMap style_;
  LegalActions choices_;
  LegalActions legal_;
};

// A style that is fitted to the strategy's own hands comes out no further from none than this.
bool is_slight(const Style& style) {
  const auto is_small = [](double setting) { return std::abs(setting) <= 0.1; };
  return std::ranges::all_of(style.looseness, is_small) &&
         std::ranges::all_of(style.aggression, is_small) &&
         std::ranges::all_of(style.noise, is_small);
}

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

ChartPolicy::ChartPolicy(const TrainingConfig& config)
    : ChartPolicy(std::make_shared<Learned>(
                      Learned{config, AlignedBuffer(all_charts() * kLogitsInAChart, true)}),
                  Style()) {}

ChartPolicy::ChartPolicy(const ChartPolicy& other, const Style& style)
    : ChartPolicy(other.learned_, style) {}

ChartPolicy::ChartPolicy(std::shared_ptr<const Learned> learned, const Style& style)
    : Policy({.reads_decisions = false,
              .takes_rows = true,
              .has_quick_ranges = true,
              .is_near_equilibrium = is_slight(style)}),
      learned_(std::move(learned)),
      coverage_(learned_->config.coverage()),
      style_(style) {
  for (std::size_t i = 0; i < maps_.size(); ++i)
    maps_[i] = LogitMap::of(style.looseness[i], style.aggression[i], style.noise[i]);
}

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
      for_each_logit(charts_for(state, state.actor, rivals[i], coverage_), buckets[i],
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
      out[first + i] = ActionMask(*this, *infos[first + i].public_state).probs(fold, raise);
    }
  }
}

void ChartPolicy::row_probs(const ChartKernel& kernel, const DecisionRows& rows,
                            ProbRows& out) const {
  std::call_once(has_setup_, [this] {
    setup_ = chart_setup_for(coverage_);
    setup_.style_varies = std::ranges::count(maps_, maps_.front()) < std::ssize(maps_);
    std::ranges::copy(maps_, setup_.style);
  });
  kernel.probs(setup_, chart(0).data(), rows, out);
}

template <class Use>
void ChartPolicy::for_each_sum(const PublicState& state, std::span<const std::uint16_t> rows,
                               const Use& use) const {
  thread_local BucketCache cache;
  const int rival = rival_of(state, state.actor);
  Summed<std::int16_t> sums{};
  sums.sum(charts_for(state, state.actor, rival, coverage_),
           [this](std::size_t number) { return chart(number); });
  const Bucketer bucketer(state, state.actor, rival);
  const std::span<BucketCache::Entry> entries = cache.entries_for(state, rival);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    BucketCache::Entry& entry = entries[rows[i]];
    if (!entry.is_known) entry = {bucketer(ranks_in_row(rows[i], state.street)), true};
    const auto [fold, raise] = sums.of(entry.buckets);
    use(i, fold, raise);
  }
}

void ChartPolicy::range_probs(const PublicState& state, std::span<const std::uint16_t> rows,
                              std::span<ActionProbs> out) const {
  const ActionMask mask(*this, state);
  for_each_sum(state, rows,
               [&](std::size_t i, int fold, int raise) { out[i] = mask.probs(fold, raise); });
}

void ChartPolicy::range_sums(const PublicState& state, std::span<const std::uint16_t> rows,
                             std::span<ChartSums> out) const {
  for_each_sum(state, rows, [&](std::size_t i, int fold, int raise) {
    out[i] = {static_cast<std::int16_t>(fold), static_cast<std::int16_t>(raise)};
  });
}

}  // namespace razz::detail
