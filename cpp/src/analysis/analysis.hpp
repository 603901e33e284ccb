#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "analysis/sampled_values.hpp"
#include "analysis/solved_values.hpp"
#include "game/pending_decision.hpp"
#include "razz/advice.hpp"

namespace razz::detail {

/// One decision, with all that its seat can work out. Its seats are numbered as in the hand, not
/// as at a table.
struct Analysis {
  /// The models must outlive it.
  Analysis(const Snapshot& view, const OpponentModels& players, const Reads& reads,
           bool may_solve = true, const NeedsNoise& needs_noise = {});

  [[nodiscard]] ActionValues sample(LegalActions legal, const Sampling& sampling) const;

  [[nodiscard]] HoleWeights range_of(int seat) const {
    return ranges[seat].hole_probs(deck_of(seat));
  }
  [[nodiscard]] ByRank deck_of(int seat) const {
    return detail::deck_of(seat, decision.info_state());
  }

  const OpponentModels* models;
  PendingDecision decision;
  Hand hand;  // whose hidden cards are made up
  DecisionPoint point;
  BySeat<Range> ranges;
  std::optional<ActionValues> solved;
};

/// The options' progress is not used. `watch` is told (done, total) now and then, and
/// at the end.
Advice advise(const Snapshot& view, const AdviceOptions& options,
              const std::function<void(std::int64_t, std::int64_t)>& watch);

}  // namespace razz::detail
