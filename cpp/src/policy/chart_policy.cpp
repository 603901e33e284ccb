#include "policy/chart_policy.hpp"

namespace razz::detail {
namespace {

// Training leaves every action some chance. In play, the least of those are only mistakes.
constexpr float kLeastChance = 1.0F / 64;

ActionProbs mix_for(int fold, int raise, LegalActions choices) {
  // Most decisions are clear: an action that trails by this much has less than the least chance.
  constexpr int kClear = 68;
  const int folding =
      choices.has(Action::fold) ? fold : static_cast<int>(kNever * ChartPolicy::kUnit);
  const int raising =
      choices.has(Action::raise) ? raise : static_cast<int>(kNever * ChartPolicy::kUnit);
  if (folding - std::max(raising, 0) >= kClear) return {1, 0, 0};
  if (std::max(folding, raising) <= -kClear) return {0, 1, 0};
  if (raising - std::max(folding, 0) >= kClear) return {0, 0, 1};

  ActionProbs mix = mix_of(static_cast<float>(folding) / ChartPolicy::kUnit,
                           static_cast<float>(raising) / ChartPolicy::kUnit);
  for (float& chance : mix) chance = chance < kLeastChance ? 0 : chance;
  const float all = mix[0] + mix[1] + mix[2];
  for (float& chance : mix) chance /= all;
  return mix;
}

// Training had deep stacks. A hand that would raise there, but cannot here, calls.
ActionProbs within(LegalActions legal, ActionProbs mix) {
  return legal.has(Action::raise) ? mix : ActionProbs{mix[0], mix[1] + mix[2], 0};
}

LegalActions choices_if_deep(const TrainingConfig& config, const PublicState& scene,
                             LegalActions legal) {
  return config.choices(scene, {legal.has(Action::fold), true});
}

}  // namespace

Action action_for(const ActionProbs& mix, std::uint32_t roll) {
  const float random = static_cast<float>(roll) / (1 << DecisionRng::kBits);
  // Rounding must not leave room for an action that has no chance.
  if (random < mix[0] || mix[1] + mix[2] == 0) return Action::fold;
  return random < mix[0] + mix[1] || mix[2] == 0 ? Action::call : Action::raise;
}

ActionProbs ChartPolicy::mix(const PublicState& scene, int seat, LegalActions legal,
                             Down down) const {
  const int rival = rival_of(scene, seat);
  const Bucketer bucketer(scene, seat, rival);
  const Charts charts = charts_for(scene, seat, rival, config_);
  for_each_logit(charts, {},
                 [this](std::size_t number, std::size_t) { fetch(chart(number).data()); });
  const Buckets buckets = bucketer(down);
  int fold = 0;
  int raise = 0;
  for_each_logit(charts, buckets, [&](std::size_t number, std::size_t place) {
    fold += chart(number)[place];
    raise += chart(number)[place + 1];
  });
  return within(legal, mix_for(fold, raise, choices_if_deep(config_, scene, legal)));
}

Page::Page(const ChartPolicy& book, const PublicState& scene, int seat, LegalActions legal)
    : rival_(rival_of(scene, seat)),
      legal_(legal),
      choices_(choices_if_deep(book.config(), scene, legal)) {
  sums_.sum(charts_for(scene, seat, rival_, book.config()),
            [&book](std::size_t number) { return book.chart(number); });
}

ActionProbs Page::mix(Buckets buckets) const {
  const auto [fold, raise] = sums_.of(buckets);
  return within(legal_, mix_for(fold, raise, choices_));
}

}  // namespace razz::detail
