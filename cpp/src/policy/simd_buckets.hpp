#pragma once

// The buckets of buckets.cpp, at many decisions at once. Their tables are too large for a vector's
// look-ups, and for the nearer caches.
#include "policy/simd_boards.hpp"

namespace razz::detail::RAZZ_ISA {

class BucketReader {
 public:
  // NOLINTNEXTLINE(*-member-init): `begin` sets what is used
  RAZZ_INLINE BucketReader(const BucketTables& tables, const DecisionRows& rows, LaneGroup group,
                           Mask in_use, uint8_t (&out)[kGroupings][kWidth])
      : street_(only(in_use, group[rows.street])),
        in_use_(in_use),
        tables_(&tables),
        rows_(&rows),
        group_(group),
        out_(out) {}

  /// Asks for the equities from memory. Other work can go on until `finish`.
  RAZZ_INLINE void begin(RankSet board, RankSet rival) {
    RankSet hand = board;
#pragma GCC unroll 3
    for (int index = 0; index < 3; ++index) {
      const Bytes rank = rank_if(index < 2 ? in_use_ : street_ == 7, group_[rows_->down[index]]);
      hand.add(rank);
      blockers_ = add_one(share(RankSet::of(rank).low, ~rival.low), blockers_);
    }
    look_up_hands(hand, rival);
  }

  RAZZ_INLINE void finish(const TableBoards& boards) {
    read_next_equities();
    Bytes equities[16];
#pragma GCC unroll 16
    for (size_t i = 0; i < 16; ++i) equities[i] = load(equities_[i][0]);
    transpose_squares(equities);
    alignas(kWidth) uint8_t means[kWidth];
    const Mask is_drawing = in_use_ & (street_ < 7);
    store(means, any(is_drawing) ? pick(is_drawing, mean_of(equities, boards), equities[13])
                                 : equities[13]);
    const uint8_t* const streets = rows_->street.at + group_.first;
    const auto* const by_equity = tables_->equity_buckets;
    uint8_t* const buckets = out_[kByEquity];
    for (size_t lane = 0, used = count(in_use_); lane < used; ++lane)
      buckets[lane] = by_equity[streets[lane] - 3][means[lane]];
    store(out_[kByBlockers], (blockers_ << 3) + (load(buckets) >> 2));
  }

 private:
  [[nodiscard]] RAZZ_INLINE Mask is_midway() const { return (street_ > 3) & (street_ < 7); }
  RAZZ_INLINE uint8_t* equities_of(size_t lane) { return equities_[lane % 16][lane / 16]; }

  /// Finds each hand's bucket by its low, and its equities or where they are.
  RAZZ_INLINE void look_up_hands(RankSet hand, RankSet rival) {
    const BucketTables tables = *tables_;
    const StoredRanks hands(hand);
    const StoredRanks boards(rival);
    const uint8_t* const streets = rows_->street.at + group_.first;
    uint8_t* const by_low = out_[kByLow];
    const auto each_hand = [&](Mask lanes, const auto& use) __attribute__((always_inline)) {
      for_each_lane(lanes, [&](size_t lane) __attribute__((always_inline)) {
        const size_t street = streets[lane] - 3U;
        const size_t place = tables.places[hands[lane]];
        by_low[lane] = tables.low_buckets[street * tables.hands + place];
        use(lane, tables.last_boards[street] - tables.places[boards[lane]], place);
      });
    };
    each_hand(is_midway(), [&](size_t lane, size_t board, size_t place) {
      const uint8_t* const against = tables.equities + board * tables.hands;
      // Asking for more of the fourteen is no quicker.
      __builtin_prefetch(against + place);
      __builtin_prefetch(against + tables.next_places[place][0]);
      __builtin_prefetch(against + tables.next_places[place][9]);
      awaited_[lane] = {against, place};
    });
    each_hand(street_ == 3, [&](size_t lane, size_t board, size_t place) {
      const size_t row = board * tables.early_hands + tables.hands - 1 - place;
      __builtin_memcpy(equities_of(lane), tables.next_equities[row], 16);
    });
    each_hand(street_ == 7, [&](size_t lane, size_t board, size_t place) {
      equities_of(lane)[13] = tables.equities[board * tables.hands + place];
    });
  }

  RAZZ_INLINE void read_next_equities() {
    const auto* const next_places = tables_->next_places;
    for_each_lane(is_midway(), [&](size_t lane) __attribute__((always_inline)) {
      const auto [against, place] = awaited_[lane];
      uint64_t halves[2]{0, uint64_t{against[place]} << 8 * (13 - 8)};
#pragma GCC unroll 13
      for (size_t rank = 0; rank < 13; ++rank)
        halves[rank / 8] |= uint64_t{against[next_places[place][rank]]} << rank % 8 * 8;
      store_as(equities_of(lane), halves[0]);
      store_as(equities_of(lane) + 8, halves[1]);
    });
  }

  /// Over the cards that may come next, among which are not the two in the hole.
  RAZZ_INLINE static Bytes mean_of(const Bytes (&equities)[16], const TableBoards& boards) {
    Bytes unseen[13];
    boards.count_unseen(unseen);
    Bytes left = 0 - 2;
    U16 sums[2]{};  // of the even lanes, and the odd ones
#pragma GCC unroll 13
    for (size_t rank = 0; rank < 13; ++rank) {
      left = left + unseen[rank];
      const auto counts = reinterpret_cast<U16>(unseen[rank].raw);
      const auto equity = reinterpret_cast<U16>(equities[rank].raw);
      sums[0] += (counts & 255) * (equity & 255);
      sums[1] += (counts >> 8) * (equity >> 8);
    }
    U32 means{};
#pragma GCC unroll 4
    for (size_t byte = 0; byte < 4; ++byte) {
      const auto sum = reinterpret_cast<U32>(sums[byte % 2]) >> (byte / 2 * 16) & 0xFFFF;
      const auto own = reinterpret_cast<I32>(sum - 2 * widen<U32>(equities[13], byte));
      // A quotient of such small numbers is never rounded up to the next whole one.
      const I32 mean = truncated(to_floats(own) / to_floats(widen<I32>(max(left, 1), byte)));
      const I32 capped = mean > 255 ? I32{} + 255 : mean;
      means |= reinterpret_cast<U32>(mean < 0 ? I32{} : capped) << 8 * byte;
    }
    return Bytes::of(means);
  }

  /// As `BucketTables::next_equities`. By the lane's place in its sixteen, so that each row is one
  /// vector.
  alignas(kWidth) uint8_t equities_[16][kWidth / 16][16];
  struct {
    const uint8_t* against;  // the equities against the rival's board
    size_t place;
  } awaited_[kWidth];
  Bytes street_;  // or 0 where not in use
  Bytes blockers_ = 0;
  Mask in_use_;
  const BucketTables* tables_;
  const DecisionRows* rows_;
  LaneGroup group_;
  uint8_t (*out_)[kWidth];
};

}  // namespace razz::detail::RAZZ_ISA
