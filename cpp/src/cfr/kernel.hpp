#pragma once

// The solver's arithmetic, and the plain data that it works from.
//
// A batch is up to sixteen betting rounds with the same cards. Its numbers lie one of two ways. At
// a decision, sixteen hands share a `Vector`, since each hand decides for itself. At a terminal,
// one hand's sixteen terminals do, since card removal mixes the hands and treats all terminals
// alike.
#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

namespace razz::detail::cfr {

inline constexpr size_t kLanes = 16;

struct alignas(64) Vector {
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
inline constexpr int kHalfShift = 12;
inline constexpr uint32_t kHalfBase = (127U - 30) << 23;

inline constexpr uint32_t kUnlocked = ~0U;

/// One player's traversal through a batch. The opponent's reach goes down it in one array of slots,
/// and the player's counterfactual values come back up in another. Slot 0 of each holds zero.
struct Program {
  /// The opponent decides. The first sixteen slots after 0 are the rounds' own reach.
  struct OpponentNode {
    uint32_t actions;
    uint32_t row;   // of the table
    uint32_t lock;  // a row of the locks, which have one for each action and then 1 for a free hand
    uint32_t from;
    uint32_t to;  // the first action's slot
  };
  /// All that can follow one of the player's actions before their next decision.
  struct Terminal {
    uint32_t from[3];  // the opponent's fold, call and raise
    float payoff[3];   // what each is worth, with a showdown taken as won
    float contingent;  // times what comes after a call: the loss of a showdown, or a street's value
  };
  /// The player decides. Value slots hold the terminals, and then these.
  struct PlayerNode {
    uint32_t actions;
    uint32_t row;
    uint32_t lock;
    uint32_t sum[3][2];  // by action: the slots that make up its value
  };
  struct Result {
    uint32_t sum[3];
  };

  List<OpponentNode> opponent_nodes;
  List<Terminal> terminals;       // in sixteens
  List<PlayerNode> player_nodes;  // each after those that it leads to
  const Result* results;          // sixteen
};

/// A player's numbers for one batch: for each sixteen hands, a row for each action.
struct Regrets {
  void* regrets;
  void* averages;
  const Vector* locks;
  const Vector* scales;  // 1 over each hand's reach before any action
  size_t blocks;         // of sixteen hands
  size_t rows;
  size_t lock_rows;
};

struct Pass {
  enum class Mode : uint8_t { update, evaluate, best_response };
  Mode mode;
  bool is_half;  // whether the tables are in 16 bits
  // In an update, what the old regrets and the old average are multiplied by.
  float regret_discount;
  float average_discount;
};

/// How one player's hands meet the other's, with exact card removal.
///
/// The reach of the opponent's hands that share no card with one of the player's is the reach of
/// them all, less those with each of its cards, plus those with each two, less that with all three.
/// So it takes only a running sum for each rank, and one for each two ranks.
struct ShowdownPlan {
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
  struct SameRanks {
    uint16_t own;
    uint16_t other;
    uint16_t outcome;  // 0 if the player wins, 1 for a tie, and 2
    float share;
  };

  List<Cards> own;
  List<Cards> other;
  List<Run> runs;
  List<SameRanks>
      same_ranks;  // first one for each of the player's hands, with no share if it has none
  /// For each two ranks: how many of the opponent's hands hold them, and then which. A hand is
  /// listed as often as it holds them.
  const uint16_t* holders;
};

struct Transition {
  uint16_t from;
  uint16_t to;
  float share;
};

struct Kernel {
  /// From the opponent's `reach` by hand and round, to each sixteen terminals' `payoff` and
  /// `contingent` sums by hand, which lie `stride` apart.
  void (*propagate_reach)(const Program& program, const Regrets& opponent, const Pass& pass,
                          const Vector* reach, Vector* slots, Vector* payoff, Vector* contingent,
                          size_t stride);
  /// The player's counterfactual `values` for sixteen terminals. `lost` is null unless they are
  /// showdowns, and a tie then counts for `ties` of it.
  void (*value_terminals)(const ShowdownPlan& showdown_plan, const Vector* payoff,
                          const Vector* lost, const Vector* ties, Vector* values);
  /// From the terminals' `values` to the rounds' `results`. An update adds to the regrets on the
  /// way.
  void (*back_up_values)(const Program& program, const Regrets& own, const Pass& pass,
                         const Vector* values, size_t stride, Vector* slots, Vector* results);
  /// Adds to `to`.
  void (*transition)(List<Transition> transitions, const Vector* from, Vector* to);
};

}  // namespace razz::detail::cfr
