#include "equity/runouts.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "system/backend.hpp"

namespace razz::detail {

RAZZ_COPIES_WITH_SCALAR(RunoutKernel, kRunouts);

namespace {

constexpr Card club_of(int low_rank) {
  return static_cast<Card>((low_rank + kRanks - 1) % kRanks * 4);
}

}  // namespace

// NOLINTNEXTLINE(*-member-init): `deals_` is large, and is filled before each use
Runouts::Runouts(const Matchup& matchup, const HoleDealer* holes, Stream stream)
    : holes_(holes), stream_(stream) {
  for (int rank = 0; rank < kRanks; ++rank) {
    plan_.rank_starts[rank + 1] = static_cast<std::uint8_t>(plan_.deck_size);
    std::fill_n(plan_.ranks + plan_.deck_size, matchup.left[rank],
                static_cast<std::uint8_t>(rank + 1));
    plan_.deck_size += matchup.left[rank];
  }
  const auto give = [this](int seat, int card) {
    RunoutPlan::Player& player = plan_.players[seat];
    player.hidden[player.hidden_count++] = static_cast<std::uint8_t>(card);
  };
  const int players = plan_.player_count = static_cast<int>(matchup.players.size());
  for (int seat = 0; seat < players; ++seat) {
    const MatchupPlayer& player = matchup.players[seat];
    for (int rank = 0; rank < kRanks; ++rank) {
      for (int copy = 0; copy < player.known[rank]; ++copy) known_[seat].add(club_of(rank));
    }
    RankMask ranks = known_[seat].held();
    for (std::uint8_t& rank : plan_.players[seat].known) {
      rank = static_cast<std::uint8_t>(std::countr_zero(ranks | 1U << kRanks) + 1);
      ranks = without_lowest(ranks);
    }
    for (int hole = 0; player.range && hole < 2; ++hole) give(seat, plan_.cards++);
  }
  plan_.holes = plan_.cards;
  for (int seat = 0; seat < players; ++seat) {
    for (int draw = 0; draw < matchup.players[seat].draws; ++draw) give(seat, plan_.cards++);
  }
  if (matchup.community_to_come) {
    for (int seat = 0; seat < players; ++seat) give(seat, plan_.cards);
    ++plan_.cards;
  }
}

unsigned Runouts::winners_when_paired(std::size_t deal) const {
  unsigned winners = 0;
  Low best = kWorstLow;
  for (int seat = 0; seat < plan_.player_count; ++seat) {
    const RunoutPlan::Player& player = plan_.players[seat];
    RankCounts counts = known_[seat];
    for (const int card : std::span(player.hidden, player.hidden_count)) {
      counts.add(club_of(plan_.ranks[deals_.cards[card][deal]] - 1));
    }
    const Low low = paired_low(counts);
    if (low < best) winners = 0;
    if (low <= best) winners |= 1U << seat;
    best = std::min(best, low);
  }
  return winners;
}

void Runouts::play(std::int64_t deals, WinCounts& counts) {
  constexpr auto kAtOnce = static_cast<std::int64_t>(RunoutDeals::kCount);
  const RunoutKernel& kernel = *kRunouts.current();
  for (; deals > 0; deals -= kAtOnce) {
    const auto now = static_cast<std::size_t>(std::min(deals, kAtOnce));
    if (plan_.holes > 0) holes_->deal(stream_, now, deals_);
    stream_ = Stream(kernel.play(plan_, stream_.start(), deals_, now, counts.data()));
    for (std::size_t half = 0; half < std::size(deals_.undecided); ++half) {
      for (std::uint64_t left = deals_.undecided[half]; left != 0; left &= left - 1) {
        const std::size_t deal = 64 * half + std::countr_zero(left);
        ++counts[deals_.winners[deal] != 0 ? deals_.winners[deal] : winners_when_paired(deal)];
      }
    }
  }
}

}  // namespace razz::detail
