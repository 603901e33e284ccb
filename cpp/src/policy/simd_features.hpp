#pragma once

// The features of charts.cpp, at many decisions at once.
#include "eval/simd_ranks.hpp"
#include "policy/simd_buckets.hpp"

namespace razz::detail::RAZZ_ISA {

/// A lane that is not in use holds nothing of use, nor does a feature outside the lane's scopes.
struct alignas(kWidth) FeatureRows {
  uint8_t values[feature::kCount][kWidth];
  uint8_t buckets[kGroupings][kWidth];
  uint8_t applies[feature::kScopes][kWidth];  // 1 or 0, in every lane
  uint8_t choices[kWidth];                    // as Coverage::choices
};

class FeatureReader {
 public:
  RAZZ_INLINE FeatureReader(const ChartSetup& setup, const DecisionRows& rows, LaneGroup group,
                            Mask in_use, FeatureRows& out)
      : boards_(*setup.tables, rows, group, in_use),
        street_(group[rows.street]),
        actor_(group[rows.actor]),
        others_(group[rows.live] & ~actor_),
        raises_(raises_on(rows, group, street_)),
        in_use_(in_use),
        setup_(&setup),
        rows_(&rows),
        group_(group),
        out_(&out) {}

  RAZZ_INLINE void read() const {
    using namespace feature;
    const Bytes rival = rival_seat();
    const Board own = boards_.of(actor_);
    const Board theirs = boards_.of(rival);
    BucketReader buckets(*setup_->tables, *rows_, group_, in_use_, out_->buckets);
    buckets.begin(own.set, theirs.set);
    const Bytes players = lookup(setup_->table_like, group_[rows_->players] & 15);
    const Mask in_ring = in_use_ & (players > 2);
    const Mask heads_up = in_use_ & (~in_ring | (street_ > 3));
    store(out_->applies[kHeadsUp], only(heads_up, 1));
    store(out_->applies[kRing], only(in_ring, 1));
    read_chips(in_ring);

    set(kStreet, street_ - 3);
    set(kRingTurn, add_one(share(group_[rows_->acted], actor_), wagers() * 2));
    set(kRivalRough, theirs.quality >> 1);
    read_lines();
    if (any(heads_up)) read_heads_up(own, theirs, rival);
    if (any(in_ring)) read_ring(own, theirs, rival, players);
    read_choices();
    buckets.finish(boards_);
  }

 private:
  RAZZ_INLINE static Bytes raises_on(const DecisionRows& rows, LaneGroup group, Bytes street) {
    Bytes raises = 0;
#pragma GCC unroll 5
    for (int past = 0; past < 5; ++past)
      raises = pick(street == past + 3, group[rows.raises[past]], raises);
    return raises;
  }

  /// As `up_to`, for a value that may be past the feature's last.
  RAZZ_INLINE void set(Feature feature, Bytes value) const {
    store(out_->values[feature.number], min(value, feature.values - 1));
  }

  [[nodiscard]] RAZZ_INLINE Bytes wagers() const { return min(min(raises_, setup_->cap), 4); }
  [[nodiscard]] RAZZ_INLINE Mask brought_in() const {
    return (group_[rows_->bring_in] & ~actor_) == 0;
  }

  [[nodiscard]] RAZZ_INLINE Bytes rival_seat() const {
    if (!any(in_use_ & several(others_))) return others_;
    const Bytes leaders = group_[rows_->leaders] & others_;
    const Bytes earlier = leaders & (actor_ - 1);
    Bytes smeared = pick(earlier != 0, earlier, leaders);
    smeared = smeared | smeared >> 1;
    smeared = smeared | smeared >> 2;
    smeared = smeared | smeared >> 4;
    const Bytes last_to_raise = smeared - (smeared >> 1);

    const Bytes later = others_ & (0 - actor_);
    const Bytes next = lowest_bit(pick(later != 0, later, others_));
    const Bytes best = boards_.best(others_);
    return pick(leaders != 0, last_to_raise, pick(share(best, next), next, lowest_bit(best)));
  }

  RAZZ_INLINE void read_chips(Mask in_ring) const {
    using namespace feature;
    const Mask by_stakes = in_use_ & Mask::all(setup_->reads_stakes);
    const Mask is_short = in_use_ & Mask::all(setup_->reads_stacks) & (group_[rows_->depth] != 0);
    store(out_->applies[kHeadsUpStakes], only(by_stakes & ~in_ring, 1));
    store(out_->applies[kRingStakes], only(by_stakes & in_ring & (street_ == 3), 1));
    store(out_->applies[kShort], only(is_short, 1));
    store(out_->applies[kRingShort], only(is_short & in_ring, 1));

    const Bytes stakes = group_[rows_->stakes];
    set(kAnte, stakes & 7);
    set(kBringIn, stakes >> 3 & 3);
    set(kRake, stakes >> 5);
    set(kFinePot, group_[rows_->pot] >> 1);
    set(kDepth, group_[rows_->depth]);
    set(kPrice, group_[rows_->price]);
    set(kAllIn, group_[rows_->all_in]);
  }

  RAZZ_INLINE void read_lines() const {
    using namespace feature;
    Bytes lines[4]{0, 0, 0, 0};
#pragma GCC unroll 4
    for (int past = 0; past < 4; ++past) {
      const Bytes raises = min(group_[rows_->raises[past]], setup_->cap);
      const Bytes line =
          only(raises != 0, pick(raises > 1, 4, 2) - (group_[rows_->led] >> past & 1));
#pragma GCC unroll 4
      for (int ago = 0; past + ago < 4; ++ago)
        lines[ago] = pick(street_ == past + ago + 4, line, lines[ago]);
    }
    set(kLast, lines[0]);
    set(kSecondLast, lines[1]);
    set(kThirdLast, lines[2]);
    set(kFourthLast, lines[3]);
  }

  RAZZ_INLINE void read_board(const Board& board, feature::OfBoard features) const {
    // A card that is missing or pairs counts as one above the king.
    Lowest<4> lowest;
    Bytes order = lookup(feature::kDoorClasses, board.ranks[0]);
#pragma GCC unroll 4
    for (int index = 0; index < 4; ++index) {
      const Bytes rank = board.ranks[index];
      lowest.add(rank + 1);
      if (index == 0) continue;
      Mask pairs;
#pragma GCC unroll 3
      for (int before = 0; before < index; ++before) pairs = pairs | (rank == board.ranks[before]);
      order = order * 3 + only(rank != kNoCardsRank, pick(pairs, 2, only(rank > 7, 1)));
    }
    Bytes top[3]{0, 0, 0};  // the highest first
#pragma GCC unroll 4
    for (int index = 0; index < 4; ++index) {
      const Mask is_up = street_ > index + 2;
      top[2] = pick(is_up, top[1], top[2]);
      top[1] = pick(is_up, top[0], top[1]);
      top[0] = pick(is_up, max(lowest.ranks[index], 4) - 4, top[0]);
    }
    set(features.quality, board.quality);
    set(features.worst, top[0] * 11 + top[1]);
    set(features.middle, top[1] * 11 + top[2]);
    set(features.order, order);
  }

  RAZZ_INLINE void read_heads_up(const Board& own, const Board& theirs, Bytes rival) const {
    using namespace feature;
    const Mask on_third = street_ == 3;
    const Mask is_second =
        (on_third & ~brought_in()) | (~on_third & share(group_[rows_->ahead], rival));
    const Bytes turn = add_one(is_second, wagers() * 2);
    set(kTurn, turn);
    set(kRoughTurn, turn);
    set(kDoors, own.ranks[0] * 13 + theirs.ranks[0]);
    set(kShared,
        count_bits(own.set.low & theirs.set.low) + count_bits(own.set.high & theirs.set.high));
    read_board(own, kOwn);
    read_board(theirs, kRival);
  }

  RAZZ_INLINE void read_ring(const Board& own, const Board& theirs, Bytes rival,
                             Bytes players) const {
    using namespace feature;
    const Bytes acted = group_[rows_->acted];
    const Bytes behind = others_ & ~acted;
    const Bytes low_doors = boards_.where([](const Board& board) { return board.ranks[0] < 8; });
    set(kPlayers, players - 3);
    set(kOpponents, count_bits(others_) - 1);
    set(kBehind, count_bits(behind));
    set(kLowerBehind, count_bits(behind & boards_.better_than(own)));
    set(kLowBehind, count_bits(behind & low_doors));
    set(kEntered, max(count_bits(others_ & acted), 1) - 1);

    const Bytes last = pick(brought_in(), actor_, group_[rows_->bring_in]);
    const Bytes to_rival = rival + rival - 1;
    const Bytes to_last = last + last - 1;
    const Bytes between = (to_rival | to_last) - (to_rival & to_last);
    set(kRivalFaced, count_bits(low_doors & pick(share(last, rival - 1), ~between, between)));

    Bytes pot = 0;
#pragma GCC unroll 11
    for (const uint8_t step : kPotSteps) pot = add_one(group_[rows_->pot] >= step, pot);
    set(kPot, pot);
    set(kDoor, own.ranks[0]);
    set(kRivalDoor, theirs.ranks[0]);
    set(kOwnRough, own.quality >> 1);
    set(kNextRival, boards_.highest(others_ & ~rival, [](const Board& board) {
      return board.quality + 2;
    }) >> 1);
    set(kThirdStreet, only(street_ > 3, min(group_[rows_->raises[0]], setup_->cap)));
    set(kBroughtIn, only(brought_in(), 1));
  }

  RAZZ_INLINE void read_choices() const {
    const Mask is_bet_into = (raises_ != 0) | ((street_ == 3) & (group_[rows_->bring_in] != 0));
    const Bytes cap = pick(several(others_), setup_->raise_below[0], setup_->raise_below[1]);
    store(out_->choices, only(is_bet_into, group_[rows_->legal] & 1) | 2 | only(raises_ < cap, 4));
  }

  TableBoards boards_;
  Bytes street_;
  Bytes actor_;
  Bytes others_;  // who are live
  Bytes raises_;  // on this street
  Mask in_use_;
  const ChartSetup* setup_;
  const DecisionRows* rows_;
  LaneGroup group_;
  FeatureRows* out_;
};

}  // namespace razz::detail::RAZZ_ISA
