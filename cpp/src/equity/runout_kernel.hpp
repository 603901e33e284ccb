#pragma once

#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

namespace razz::detail {

/// A matchup laid out for dealing. Ranks count from the ace, which is 1.
struct RunoutPlan {
  struct Player {
    uint8_t known[5];   // its lowest distinct ranks, and then 14
    uint8_t hidden[7];  // which of a deal's cards it gets
    uint8_t hidden_count;
  };

  uint8_t ranks[64];        // by place in the deck, which is in order of rank
  uint8_t rank_starts[16];  // each rank's first place
  int deck_size;
  int holes;  // how many of a deal's cards belong to ranges. They come first
  int cards;
  int player_count;
  Player players[8];
};

/// Deals side by side, a byte each in every row.
struct alignas(64) RunoutDeals {
  static constexpr size_t kCount = 128;

  /// A hole card begins as a rank, and any other as a pick, which counts among the cards that the
  /// earlier ones left. Each ends as a place in the deck.
  uint8_t cards[52][kCount];
  /// A bit for each player; 0 if nobody has five ranks.
  uint8_t winners[kCount];
  /// A bit for each deal that has no one winner.
  uint64_t undecided[kCount / 64];
};

struct RunoutKernel {
  /// Deals from the stream at `counter`, and returns where that has got to. Of the first `count`
  /// deals, those that have one winner are added to `wins`, by a bit for that player.
  uint64_t (*play)(const RunoutPlan& plan, uint64_t counter, RunoutDeals& deals, size_t count,
                   int64_t* wins);
};

}  // namespace razz::detail
