#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "advice/sampling.hpp"
#include "advice/solving.hpp"
#include "razz/advice.hpp"

namespace razz::detail {

inline constexpr std::int64_t kMostAdviceSamples = 10'000'000;

/// One decision, with all that its seat can work out. Everything in it is in the hand's seats.
struct Counsel {
  /// The company must outlive it.
  Counsel(const Snapshot& view, const Company& players, const Reads& reads);

  [[nodiscard]] Worth sample(LegalActions legal, const Sampling& sampling) const {
    return sampled_worth(moment, legal, beliefs, *company, sampling);
  }

  [[nodiscard]] HoleWeights range_of(int seat) const {
    return beliefs[seat].chances(deck_of(seat));
  }
  /// What the seat's down cards may be among.
  [[nodiscard]] ByRank deck_of(int seat) const;

  const Company* company;
  Hand hand;  // whose hidden cards are made up
  Moment moment;
  BySeat<Belief> beliefs;
  std::optional<Worth> solved;
};

/// The options' players and progress are not used. `watch` is told (done, total) now and then, and
/// at the end.
Advice advise(const Snapshot& view, std::span<const Entrant> players, const AdviceOptions& options,
              const std::function<void(std::int64_t, std::int64_t)>& watch);

}  // namespace razz::detail
