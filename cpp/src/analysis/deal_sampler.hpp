#pragma once

#include <cstdint>
#include <span>

#include "analysis/hole_kernel.hpp"
#include "policy/range_tracker.hpp"
#include "replay/decisions.hpp"

namespace razz::detail {

/// All that is hidden at a decision.
struct Determinization {
  double weight = 0;  // 0 if the seats' cards cannot all be held
  BySeat<DownCards> down{};
  Cards deck;
  DecisionRng rng{Stream(0), 0};
};

/// Deals each other seat's down cards in turn, by its range and the cards that are left. A deal's
/// weight makes up for the order: it is high if earlier seats left later ones their likely cards.
class DealSampler {
 public:
  /// For the point's actor. The ranges must outlive it.
  DealSampler(const DecisionPoint& point, const BySeat<Range>& ranges, bool with_folded = true);

  /// Those of a run, from number `first` on.
  void deal(Stream run, std::int64_t first, std::span<Determinization> deals) const;

 private:
  struct Dealing;

  void deal_together(Stream run, std::int64_t first, std::span<Determinization> deals) const;
  void shuffle(Dealing& dealing, Cards& deck) const;

  const HoleKernel* kernel_;
  const BySeat<Range>* ranges_;
  InlineVector<int, kMaxSeats> others_;
  std::uint64_t seen_ = 0;
  ByRank left_{};
  int players_ = 0;
  int to_come_ = 0;
};

}  // namespace razz::detail
