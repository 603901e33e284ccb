#pragma once

// The boards at many decisions, and how they compare. Ranks here are from 0 for the ace.
#include "policy/chart_kernel.hpp"
#include "system/simd_rows.hpp"
#include "system/simd_words.hpp"

namespace razz::detail::RAZZ_ISA {

inline constexpr int kNoCardsRank = 13;

/// Of a card by `low_order`, where it has been `dealt`.
RAZZ_INLINE Bytes rank_if(Mask dealt, Bytes card) {
  return pick(dealt, min(card >> 2, kNoCardsRank), kNoCardsRank);
}

/// Calls `use(lane)` on each that is in the mask.
template <class Use>
RAZZ_INLINE void for_each_lane(Mask mask, const Use& use) {
  for (uint64_t left = bits_of(mask); left != 0; left &= left - 1)
    use(static_cast<size_t>(__builtin_ctzll(left)));
}

struct RankSet {
  Bytes low = 0;   // the ace to the eight
  Bytes high = 0;  // the nine to the king

  RAZZ_INLINE static RankSet of(Bytes rank) {
    static constexpr uint8_t kLow[16]{1, 2, 4, 8, 16, 32, 64, 128};
    static constexpr uint8_t kHigh[16]{0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16};
    return {lookup(kLow, rank), lookup(kHigh, rank)};
  }
  RAZZ_INLINE void add(Bytes rank) {
    const RankSet one = of(rank);
    low = low | one.low;
    high = high | one.high;
  }
};

/// The same, to be read one lane at a time.
struct StoredRanks {
  alignas(kWidth) uint8_t low[kWidth];
  alignas(kWidth) uint8_t high[kWidth];

  // NOLINTNEXTLINE(*-member-init): set at once
  RAZZ_INLINE explicit StoredRanks(RankSet ranks) {
    store(low, ranks.low);
    store(high, ranks.high);
  }
  RAZZ_INLINE size_t operator[](size_t lane) const { return low[lane] | size_t{high[lane]} << 8; }
};

/// One seat's at each decision.
struct Board {     // NOLINT(*-member-init): only the cards that are up are set
  Bytes ranks[4];  // in the order dealt
  RankSet set;
  Bytes quality;
};

class TableBoards {
 public:
  /// Only the lanes that are `in_use` hold decisions.
  // NOLINTNEXTLINE(*-member-init): its loop sets what is used
  RAZZ_INLINE TableBoards(const BucketTables& tables, const DecisionRows& rows, LaneGroup group,
                          Mask in_use)
      : seats_(rows.seats) {
    const Bytes street = only(in_use, group[rows.street]);
    while (cards_ < 4 && any(street > cards_ + 2)) ++cards_;
    for (int seat = 0; seat < seats_; ++seat) {
      Board& board = boards_[seat];
      board.set = {};
      for (int index = 0; index < cards_; ++index) {
        board.ranks[index] = rank_if(street > index + 2, group[rows.boards[index][seat]]);
        board.set.add(board.ranks[index]);
      }
      board.quality = lookup(tables.door_qualities, board.ranks[0]);
      if (cards_ == 1) continue;
      alignas(kWidth) uint8_t qualities[kWidth];
      store(qualities, board.quality);
      const StoredRanks sets(board.set);
      const uint8_t* const streets = rows.street.at + group.first;
      for_each_lane((street > 3) & has(group[rows.live], bit(seat)), [&](size_t lane) {
        const size_t number = tables.last_boards[streets[lane] - 3] - tables.places[sets[lane]];
        qualities[lane] = tables.qualities[number];
      });
      board.quality = load(qualities);
    }
  }

  /// That of each lane's `seat`, which is a set of one.
  [[nodiscard]] RAZZ_INLINE Board of(Bytes seat) const {
    Board found{{kNoCardsRank, kNoCardsRank, kNoCardsRank, kNoCardsRank}, {}, 0};
    for (int other = 0; other < seats_; ++other) {
      const Mask here = seat == bit(other);
      const Board& board = boards_[other];
#pragma GCC unroll 4
      for (int index = 0; index < 4; ++index) {
        if (index < cards_) found.ranks[index] = pick(here, board.ranks[index], found.ranks[index]);
      }
      found.quality = pick(here, board.quality, found.quality);
    }
#pragma GCC unroll 4
    for (const Bytes rank : found.ranks) found.set.add(rank);
    return found;
  }

  /// The seats for which `test(board)` holds.
  template <class Test>
  [[nodiscard]] RAZZ_INLINE Bytes where(const Test& test) const {
    Bytes found = 0;
    for (int seat = 0; seat < seats_; ++seat) found = found | only(test(boards_[seat]), bit(seat));
    return found;
  }

  /// The highest `key(board)` among some seats, or 0 if there are none.
  template <class Key>
  [[nodiscard]] RAZZ_INLINE Bytes highest(Bytes among, const Key& key) const {
    Bytes most = 0;
    for (int seat = 0; seat < seats_; ++seat)
      most = max(most, only(has(among, bit(seat)), key(boards_[seat])));
    return most;
  }

  /// Those of some seats whose boards are of the best quality, and then the lowest.
  [[nodiscard]] RAZZ_INLINE Bytes best(Bytes among) const {
    const auto keep_highest = [&](const auto& key) __attribute__((always_inline)) {
      const Bytes most = highest(among, key);
      among = among & where([&](const Board& board) { return key(board) == most; });
    };
    keep_highest([](const Board& board) { return board.quality; });
    keep_highest([](const Board& board) { return ~board.set.high; });
    keep_highest([](const Board& board) { return ~board.set.low; });
    return among;
  }

  /// The seats whose boards are better than this one, in the same sense.
  [[nodiscard]] RAZZ_INLINE Bytes better_than(const Board& own) const {
    return where([&](const Board& board) {
      const Mask lower =
          (board.set.high < own.set.high) |
          ((board.set.high == own.set.high) & (max(board.set.low, own.set.low) != board.set.low));
      return (board.quality > own.quality) | ((board.quality == own.quality) & lower);
    });
  }

  /// By rank: how many of its cards are on no board.
  RAZZ_INLINE void count_unseen(Bytes (&unseen)[13]) const {
    // Two ranks share a byte, and so a look-up.
    static constexpr uint8_t kOnes[28]{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 16};
    Bytes seen[7]{0, 0, 0, 0, 0, 0, 0};
    for (int seat = 0; seat < seats_; ++seat) {
      for (int index = 0; index < cards_; ++index) {
#pragma GCC unroll 7
        for (size_t pair = 0; pair < 7; ++pair)
          seen[pair] = seen[pair] + lookup(kOnes + 12 - 2 * pair, boards_[seat].ranks[index]);
      }
    }
    // The last pair's high half counts the cards that were not dealt, and may run over.
#pragma GCC unroll 13
    for (size_t rank = 0; rank < 13; ++rank)
      unseen[rank] = 4 - (rank % 2 == 0 ? seen[rank / 2] & 15 : seen[rank / 2] >> 4);
  }

 private:
  int seats_;
  int cards_ = 1;  // the most that are face up on any board
  Board boards_[8];
};

}  // namespace razz::detail::RAZZ_ISA
