#pragma once

// A strategy groups the hands that a player may hold in several ways at once.
#include <array>
#include <cstddef>
#include <cstdint>

#include "game/public_state.hpp"
#include "policy/chart_kernel.hpp"
#include "policy/strength.hpp"

namespace razz::detail {

using Buckets = std::array<std::uint8_t, kGroupings>;

/// The ranks of a player's cards that are on no board. Only seventh street has the third.
using DownRanks = std::array<std::uint8_t, 3>;

inline DownRanks down_ranks(const InfoState& info) {
  const Card last = std::min(info.down[2], info.public_state->community);
  return {rank_or_none(info.down[0]), rank_or_none(info.down[1]), rank_or_none(last)};
}

/// Sorts one seat's possible down cards into buckets, on one street and against one rival.
class Bucketer {
 public:
  Bucketer(const PublicState& state, int seat, int rival);

  [[nodiscard]] Buckets operator()(DownRanks down) const;

 private:
  [[nodiscard]] int equity_of(RankMask ranks, DownRanks down) const;

  const Strength* strength_ = &Strength::tables();
  const std::uint8_t* equities_;
  ByRank unseen_;
  unsigned cards_left_;
  int street_;
  RankMask board_;
  RankMask needed_;  // by the rival
};

/// Made on first use.
const BucketTables& bucket_tables();

}  // namespace razz::detail
