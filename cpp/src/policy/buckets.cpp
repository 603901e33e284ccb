#include "policy/buckets.hpp"

#include <algorithm>
#include <bit>

namespace razz::detail {
namespace {

constexpr RankMask kEightOrLower = 0xFF;

struct EquityBuckets {
  std::uint8_t by_street[5][256];
};

// Early equities keep to the middle, and late raises turn on the best hands.
constexpr EquityBuckets kEquityBuckets = [] {
  EquityBuckets tables{};
  for (int equity = 0; equity < 256; ++equity) {
    const int steep = equity * equity / 256 * equity / 256 * equity / 256;
    const std::array<int, 5> stretched{(equity - 40) * 8 / 5, (equity - 20) * 6 / 5, equity,
                                       (7 * equity + steep) / 8, (2 * equity + steep) / 3};
    for (std::size_t street = 0; street < stretched.size(); ++street) {
      tables.by_street[street][equity] =
          static_cast<std::uint8_t>(std::clamp(stretched[street], 0, 255) / 8);
    }
  }
  return tables;
}();

// The rank of the nth lowest card, from 1, or kNoRank.
int nth_lowest_rank(RankMask ranks, int nth) {
  while (--nth > 0) ranks = without_lowest(ranks);
  return std::countr_zero(ranks | 1U << kRanks);
}

// By a rank from the ace to none: the first of its buckets, and how many it has.
struct Span {
  std::uint8_t first;
  std::uint8_t size;
};
using Spans = std::array<Span, kRanks + 1>;

// By the second-highest card of a low that is still being drawn to, and then the highest.
int bucket_of_draw(int second, int top) {
  constexpr Spans kSpans{{{0, 7},
                          {0, 7},
                          {0, 7},
                          {0, 7},
                          {0, 7},
                          {7, 6},
                          {13, 5},
                          {18, 4},
                          {22, 3},
                          {25, 2},
                          {27, 2},
                          {29, 1},
                          {30, 1},
                          {31, 1}}};
  const Span span = kSpans[second];
  if (top == kNoRank) return span.first + span.size - 1;
  const int gap = std::max(top - std::max(second, 4) - 1, 0);
  return span.first + std::max(std::min(gap, span.size - 2), 0);
}

// By a finished low's highest card, and then the next.
int bucket_of_low(int second, int top) {
  constexpr Spans kSpans{{{0, 1},
                          {0, 1},
                          {0, 1},
                          {0, 1},
                          {0, 1},
                          {1, 2},
                          {3, 3},
                          {6, 4},
                          {10, 4},
                          {14, 4},
                          {18, 3},
                          {21, 3},
                          {24, 2},
                          {26, 6}}};
  const Span span = kSpans[top];
  return span.first + std::clamp(span.size - (top - second), 0, span.size - 1);
}

int low_bucket(RankMask ranks, int street) {
  const int size = std::min(street, 5);
  const int second = nth_lowest_rank(ranks, size - 1);
  const int top = nth_lowest_rank(ranks, size);
  return street == 7 ? bucket_of_low(second, top) : bucket_of_draw(second, top);
}

struct KernelTables : BucketTables {
  KernelTables() : BucketTables(Strength::tables().for_kernel()) {
    for (RankMask ranks = 0; ranks < 1U << kRanks; ++ranks) {
      const std::size_t place = places[ranks];
      for (int rank = 0; rank < kRanks; ++rank) own_next[place][rank] = places[ranks | 1U << rank];
      for (int street = 3; street <= 7; ++street)
        own_lows[(street - 3) * hands + place] =
            static_cast<std::uint8_t>(low_bucket(ranks, street));
    }
    for (std::size_t board = 0; board < kEarlyBoards; ++board) {
      for (std::size_t hand = 0; hand < kEarlyHands; ++hand) {
        const std::size_t place = hands - 1 - hand;
        std::uint8_t* const after = own_equities[board * kEarlyHands + hand];
        for (int rank = 0; rank < kRanks; ++rank)
          after[rank] = equities[board * hands + own_next[place][rank]];
        after[kRanks] = equities[board * hands + place];
      }
    }
    next_equities = own_equities;
    early_hands = kEarlyHands;
    next_places = own_next;
    low_buckets = own_lows;
    equity_buckets = kEquityBuckets.by_street;
  }

  static constexpr std::size_t kEarlyBoards = 14;  // of one card
  static constexpr std::size_t kEarlyHands = 378;  // of up to three ranks

  alignas(16) std::uint8_t own_equities[kEarlyBoards * kEarlyHands][16]{};
  alignas(32) std::uint16_t own_next[Strength::kHands][16]{};
  std::uint8_t own_lows[5 * Strength::kHands]{};
};

}  // namespace

const BucketTables& bucket_tables() {
  static const auto* const kTables = new KernelTables;  // a thread may outlive the program's end
  return *kTables;
}

Bucketer::Bucketer(const PublicState& state, int seat, int rival)
    : equities_(strength_->against(state.board_ranks[rival], std::min(state.street - 2, 4))),
      unseen_(state.unseen),
      cards_left_(static_cast<unsigned>(total(state.unseen) - 2)),
      street_(state.street),
      board_(state.board_ranks[seat]),
      needed_(kEightOrLower & ~state.board_ranks[rival]) {}

// Before seventh street, the mean over the cards that may come next.
int Bucketer::equity_of(RankMask ranks, DownRanks down) const {
  const auto with = [&](int rank) {
    return int{equities_[strength_->place_of(ranks | 1U << rank)]};
  };
  if (street_ == 7) return with(down[2]);
  int sum = -2 * with(down[0]);
  for (int rank = 0; rank < kRanks; ++rank) sum += unseen_[rank] * with(rank);
  return static_cast<int>(std::min(static_cast<unsigned>(std::max(sum, 0)) / cards_left_, 255U));
}

Buckets Bucketer::operator()(DownRanks down) const {
  RankMask ranks = board_ | 1U << down[0] | 1U << down[1];
  const int equity = equity_of(ranks, down);
  if (street_ == 7) ranks |= 1U << down[2];
  unsigned blockers = 0;
  for (int card = 0; card < (street_ == 7 ? 3 : 2); ++card) blockers += needed_ >> down[card] & 1;
  const std::uint8_t by_equity = kEquityBuckets.by_street[street_ - 3][equity];
  return {by_equity, static_cast<std::uint8_t>(low_bucket(ranks, street_)),
          static_cast<std::uint8_t>(8 * blockers + by_equity / 4)};
}

}  // namespace razz::detail
