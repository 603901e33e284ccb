#pragma once

// What a player makes of some cards. Ranks are as players say them: the ace is 1 and the king 13.
#include "system/simd.hpp"

namespace razz::detail::RAZZ_ISA {

inline constexpr int kNoRank = 14;

/// Of a card by `low_order`, or of none.
RAZZ_INLINE Bytes rank_of(Bytes card) { return min((card >> 2) + 1, kNoRank); }

/// The lowest distinct ranks, in order.
template <int kCount>
struct Lowest {
  Bytes ranks[kCount];

  // NOLINTNEXTLINE(*-member-init): its loop sets what is used
  RAZZ_INLINE Lowest() {
#pragma GCC unroll 8
    for (Bytes& rank : ranks) rank = kNoRank;
  }

  RAZZ_INLINE void add(Bytes rank) {
    Mask held;
#pragma GCC unroll 8
    for (int i = 0; i < kCount - 1; ++i) held = held | (ranks[i] == rank);
    rank = rank | only(held, 255);  // above any, so that it is dropped
#pragma GCC unroll 8
    for (Bytes& own : ranks) {
      const Bytes lower = min(own, rank);
      rank = max(own, rank);
      own = lower;
    }
  }
};

/// Those of `seats` whose byte is the least.
RAZZ_INLINE Bytes with_least(const Bytes* by_seat, Bytes seats, int players) {
  Bytes least = 255;
  for (int seat = 0; seat < players; ++seat) {
    least = min(least, pick(has(seats, bit(seat)), by_seat[seat], 255));
  }
  Bytes best = 0;
  for (int seat = 0; seat < players; ++seat) {
    best = best | only(by_seat[seat] == least, bit(seat));
  }
  return best & seats;
}

/// Compares lows a byte at a time. Those that have fewer than five ranks are all taken to tie.
class Showdown {
 public:
  RAZZ_INLINE void show(int seat, const Lowest<5>& low) {
    const Mask made = low.ranks[4] != kNoRank;
    keys_[0][seat] = pick(made, (low.ranks[4] << 4) | low.ranks[3], kPaired);
    keys_[1][seat] = only(made, (low.ranks[2] << 4) | low.ranks[1]);
    keys_[2][seat] = only(made, low.ranks[0]);
  }

  /// Of `seats`. Every player has shown.
  [[nodiscard]] RAZZ_INLINE Bytes best(Bytes seats, int players) const {
    for (const auto& key : keys_) seats = with_least(key, seats, players);
    return seats;
  }

  /// Whether the best of all the players have five ranks.
  [[nodiscard]] RAZZ_INLINE Mask is_made(Bytes best) const {
    return ~(has(best, 1) & (keys_[0][0] == kPaired));
  }

 private:
  static constexpr int kPaired = 255;

  Bytes keys_[3][8];
};

/// The unseen cards that would give a new rank up to `top`. Tell it of the player's own first.
class Outs {
 public:
  /// `top` is at most kNoRank.
  RAZZ_INLINE explicit Outs(Bytes top)
      : low_(lookup(kLowUpTo, top)), high_(lookup(kHighUpTo, top)), count_(min(top, 13) << 2) {}

  RAZZ_INLINE void hold(Bytes rank) {
    count_ = count_ - only(is_wanted(rank), 4);
    low_ = low_ & ~lookup(kLow, rank);
    high_ = high_ & ~lookup(kHigh, rank);
  }
  RAZZ_INLINE void see(Bytes rank) { count_ = count_ - only(is_wanted(rank), 1); }
  [[nodiscard]] RAZZ_INLINE Bytes count() const { return count_; }

 private:
  // A set of ranks is two bytes: ace to eight, and nine to king.
  static constexpr uint8_t kLow[16]{0, 1, 2, 4, 8, 16, 32, 64, 128};
  static constexpr uint8_t kHigh[16]{0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16};
  static constexpr uint8_t kLowUpTo[16]{0,   1,   3,   7,   15,  31,  63, 127,
                                        255, 255, 255, 255, 255, 255, 255};
  static constexpr uint8_t kHighUpTo[16]{0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 3, 7, 15, 31, 31};

  [[nodiscard]] RAZZ_INLINE Mask is_wanted(Bytes rank) const {
    return ((lookup(kLow, rank) & low_) | (lookup(kHigh, rank) & high_)) != 0;
  }

  Bytes low_;
  Bytes high_;
  Bytes count_;
};

}  // namespace razz::detail::RAZZ_ISA
