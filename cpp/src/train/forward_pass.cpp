#include "train/forward_pass.hpp"

#include <algorithm>

#include "agent/scheduler.hpp"
#include "system/per_thread.hpp"
#include "train/gradients.hpp"

namespace razz::detail {
namespace {

LegalActions choices_in(std::uint8_t bits) { return {(bits & 1) != 0, (bits & 4) != 0}; }

ActionProbs as_played(ActionProbs probs, LegalActions choices, LegalActions legal) {
  for (const Action action : {Action::fold, Action::call, Action::raise}) {
    float& own = probs[static_cast<std::size_t>(action)];
    own = choices.has(action) ? with_exploration(own, choices) : 0;
  }
  return as_allowed(probs, legal);
}

}  // namespace

ForwardPass LearnerPolicy::forward(const InfoState& info) const {
  const PublicState& state = *info.public_state;
  const int rival = rival_of(state, state.actor);
  ForwardPass pass{parameters_->coverage().choices(state)};
  for_each_logit(
      charts_for(state, state.actor, rival, parameters_->coverage()),
      Bucketer(state, state.actor, rival)(down_ranks(info)),
      [&](std::size_t chart, std::size_t place) {
        pass.fold += parameters_->logits(chart)[place];
        pass.raise += parameters_->logits(chart)[place + 1];
        pass.places.push_back(static_cast<std::uint32_t>(chart * kLogitsInAChart + place));
      });
  if (!pass.choices.has(Action::fold)) pass.fold = kMaskedLogit;
  if (!pass.choices.has(Action::raise)) pass.raise = kMaskedLogit;
  pass.probs = softmax(pass.fold, pass.raise);
  return pass;
}

const ForwardRows& LearnerPolicy::forward(const ChartKernel& kernel,
                                          const DecisionRows& rows) const {
  auto& found = per_thread<ForwardRows>();
  kernel.forward(setup_, parameters_->logits(0).data(), rows, found);
  return found;
}

void LearnerPolicy::forward(const ChartKernel& kernel, std::span<Episode> episodes,
                            std::vector<ForwardPass>& passes) const {
  std::vector<Episode*> waiting;
  for (Episode& episode : episodes) waiting.push_back(&episode);
  DecisionRows& rows = RowWorkspace::get().rows;
  for (std::size_t first = 0; first < waiting.size(); first += rows.count) {
    fill_rows(kernel, std::span(waiting).subspan(first), rows);
    const ForwardRows& found = forward(kernel, rows);
    const auto& [folds, calls, raises] = found.probs.of;
    for (std::size_t row = 0; row < rows.count; ++row) {
      ForwardPass& pass = passes.emplace_back(ForwardPass{choices_in(found.choices.at[row]),
                                                          found.folds[row],
                                                          found.raises[row],
                                                          {folds[row], calls[row], raises[row]}});
      for (const auto& places : found.places) {
        if (places[row] != ForwardRows::kNone) pass.places.push_back(places[row]);
      }
    }
  }
}

void LearnerPolicy::probs(std::span<const InfoState> infos, std::span<ActionProbs> out) const {
  for (std::size_t i = 0; i < infos.size(); ++i) {
    const ForwardPass pass = forward(infos[i]);
    out[i] = as_played(pass.probs, pass.choices, infos[i].public_state->legal);
  }
}

void LearnerPolicy::row_probs(const ChartKernel& kernel, const DecisionRows& rows,
                              ProbRows& out) const {
  const ForwardRows& found = forward(kernel, rows);
  const auto& [folds, calls, raises] = found.probs.of;
  for (std::size_t row = 0, count = rows.count; row < count; ++row) {
    const ActionProbs played =
        as_played({folds[row], calls[row], raises[row]}, choices_in(found.choices.at[row]),
                  choices_in(rows.legal.at[row]));
    for (std::size_t action = 0; action < 3; ++action) out.of[action][row] = played[action];
  }
}

}  // namespace razz::detail
