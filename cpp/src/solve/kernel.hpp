#pragma once

// The solver's arithmetic, and the plain data that it works from.
//
// A batch is up to sixteen betting rounds with the same cards. Its numbers lie one of two ways. At
// a decision, sixteen hands share a `Lanes`, since each hand decides for itself. At an ending, one
// hand's sixteen endings do, since card removal mixes the hands and treats all endings alike.
#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

namespace razz::detail::cfr {

inline constexpr size_t kLanes = 16;

struct alignas(64) Lanes {
  float lane[kLanes];
};

template <class T>
struct List {
  const T* items;
  size_t size;
};

/// Tables hold nothing smaller than this, so their sums can always be divided by.
inline constexpr float kLeast = 0x1p-30F;
/// In 16 bits, a number is a float of 11 binary places from `kLeast` up to 4. Saved solutions hold
/// these.
inline constexpr int kShortShift = 12;
inline constexpr uint32_t kShortBase = (127U - 30) << 23;

inline constexpr uint32_t kUnlocked = ~0U;

/// One player's walk through a batch. The opponent's chances go down it in one array of slots, and
/// the player's values come back up in another. Slot 0 of each holds zero.
struct Program {
  /// The opponent decides. The first sixteen slots after 0 are the rounds' own chances.
  struct Turn {
    uint32_t actions;
    uint32_t row;   // of the table
    uint32_t lock;  // a row of the locks, which have one for each action and then 1 for a free hand
    uint32_t from;
    uint32_t to;  // the first action's slot
  };
  /// All that can follow one of the player's actions before their next decision.
  struct Ending {
    uint32_t from[3];  // the opponent's fold, call and raise
    float flat[3];     // what each is worth, with a showdown taken as won
    float onward;      // what losing the showdown adds; or 1 if a street follows
  };
  /// The player decides. Value slots hold the endings, and then these.
  struct Choice {
    uint32_t actions;
    uint32_t row;
    uint32_t lock;
    uint32_t sum[3][2];  // by action: the slots that make up its value
  };
  struct Result {
    uint32_t sum[3];
  };

  List<Turn> turns;
  List<Ending> endings;   // in sixteens
  List<Choice> choices;   // each after those that it leads to
  const Result* results;  // sixteen
};

/// A player's numbers for one batch: for each sixteen hands, a row for each action.
struct Regrets {
  void* regrets;
  void* averages;
  const Lanes* locks;
  const Lanes* scales;  // 1 over each hand's chance before any action
  size_t blocks;        // of sixteen hands
  size_t rows;
  size_t lock_rows;
};

struct Pass {
  enum class Mode : uint8_t { learn, follow, respond };
  Mode mode;
  bool is_short;  // whether the tables are in 16 bits
  // In learning, what is kept of the old numbers.
  float regret_kept;
  float average_kept;
};

/// How one player's hands meet the other's, with exact card removal.
///
/// The chance of the opponent's hands that share no card with one of the player's is the chance of
/// them all, less those with each of its cards, plus those with each two, less that with all three.
/// So it takes only a running sum for each rank, and one for each two ranks.
struct Meeting {
  static constexpr size_t kSingles = 14;  // with the blank
  static constexpr size_t kSums = kSingles + kSingles * (kSingles + 1) / 2;

  struct Cards {
    uint16_t sums[6];  // in bytes: its three ranks', and its three pairs'
    float shares[6];   // the part of each sum that holds those very cards
  };
  /// The next hands in order of low: the opponent's that beat some of the player's or tie them.
  struct Run {
    uint16_t better;
    uint16_t tied;
    uint16_t own;
  };
  /// A hand of the opponent's with the same three ranks as one of the player's.
  struct Twin {
    uint16_t own;
    uint16_t other;
    uint16_t outcome;  // 0 if the player wins, 1 for a tie, and 2
    float share;
  };

  List<Cards> own;
  List<Cards> other;
  List<Run> runs;
  List<Twin> twins;  // first one for each of the player's hands, with no share if it has none
  /// For each two ranks: how many of the opponent's hands hold them, and then which. A hand is
  /// listed as often as it holds them.
  const uint16_t* holders;
};

struct Carry {
  uint16_t from;
  uint16_t to;
  float share;
};

struct Kernel {
  /// From the opponent's `chances` by hand and round, to each sixteen endings' `flat` and `onward`
  /// sums by hand, which lie `stride` apart.
  void (*spread)(const Program& program, const Regrets& opponent, const Pass& pass,
                 const Lanes* chances, Lanes* slots, Lanes* flat, Lanes* onward, size_t stride);
  /// The player's `values` for sixteen endings. `lost` is null unless they are showdowns, and a tie
  /// then counts for `ties` of it.
  void (*settle)(const Meeting& meeting, const Lanes* flat, const Lanes* lost, const Lanes* ties,
                 Lanes* values);
  /// From the endings' `values` to the rounds' `results`.
  void (*gather)(const Program& program, const Regrets& own, const Pass& pass, const Lanes* values,
                 size_t stride, Lanes* slots, Lanes* results);
  /// Adds to `to`.
  void (*carry)(List<Carry> carries, const Lanes* from, Lanes* to);
};

}  // namespace razz::detail::cfr
