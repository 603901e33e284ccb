#pragma once

// Whom advice takes to be in each seat, and the ranges that follow from that.
#include <functional>

#include "agent/scheduler.hpp"
#include "policy/range_tracker.hpp"
#include "subgame/subgame.hpp"
#include "system/lru_cache.hpp"

namespace razz::detail {

struct OpponentModels {
  const Lineup* lineup;  // by seat, with the viewer's own player
  std::uint64_t seed;
  std::function<void()> watch;  // called now and then; it may throw to stop the work
  LruCache<Spot, Subgame>* solutions = nullptr;  // to share between decisions, if there are many

  /// A player's failure is a PlayerError, whose player is the seat.
  [[nodiscard]] Scheduler scheduler() const;
};

/// The user's own read of each seat, where there is one.
using Reads = BySeat<std::optional<HoleWeights>>;

/// What a seat's down cards may be among, to the actor. Its own range is as the others see it.
inline ByRank deck_of(int seat, const InfoState& info) {
  const PublicState& state = *info.public_state;
  return ranks_left(seat == state.actor ? state.exposed : seen_in(info));
}

/// Puts each read in its seat's range. Returns the first seat whose read no deal fits, or kNoSeat.
int take_reads(BySeat<Range>& ranges, const Reads& reads, const InfoState& info);
/// Throws, unless `seat` is kNoSeat.
void refuse_read(int seat, const Hand& hand);

/// From the first `count` decisions. It uses no down card.
BySeat<Range> ranges_after(std::size_t count, const Hand& hand, const OpponentModels& models);

/// How the actor's player mixes with the down cards that it has.
std::array<double, 3> policy_at(const DecisionPoint& point, const InfoState& info,
                                const OpponentModels& models);

}  // namespace razz::detail
