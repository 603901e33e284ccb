#pragma once

#include "policy/crosses.hpp"
#include "policy/decision_rows.hpp"
#include "policy/logit_map.hpp"

namespace razz::detail {

/// What `Strength` and `Bucketer` know, for the kernel. A set of ranks has bit 0 for the ace.
struct BucketTables {
  const uint16_t* places;             // by a set of ranks
  const uint16_t (*next_places)[16];  // by a place, and then one more rank
  /// By street, from third: a board's number is this less its place.
  uint32_t last_boards[5];
  const uint8_t* qualities;    // by a board's number
  uint8_t door_qualities[16];  // the same on third street, by rank
  const uint8_t* equities;     // by a board's number, and then a hand's place
  size_t hands;                // how many places there are
  /// For third street, which has few hands: the equity after one more card of each
  /// rank, and then with none. By a board's number times `early_hands`, plus a hand's place counted
  /// from the last.
  const uint8_t (*next_equities)[16];
  size_t early_hands;
  const uint8_t* low_buckets;            // by street and place
  const uint8_t (*equity_buckets)[256];  // by street
};

/// The same for a `Coverage` and a `Style`.
struct ChartSetup {
  const BucketTables* tables;
  uint8_t table_like[16];  // by the players dealt in
  uint8_t cap;
  uint8_t raise_below[2];  // the wagers at which it stops raising: with others, and heads-up
  bool reads_stakes;
  bool reads_stacks;
  bool style_varies;  // from street to street
  LogitMap style[5];  // by street
};

/// A learner's decisions, with what their gradients need.
struct ForwardRows {
  static constexpr uint32_t kNone = ~uint32_t{0};

  /// By cross: where the hand's logit to fold is among all of them, or kNone. That to raise is
  /// next.
  alignas(kWidest) uint32_t places[kCrossCount][kRowLength + 16];
  alignas(kWidest) float folds[kRowLength];  // its logits
  alignas(kWidest) float raises[kRowLength];
  ByteRow choices;  // as LegalActions::bits
  ProbRows probs;
};

/// It gives the very numbers that one decision at a time would.
struct ChartKernel {
  /// Makes rows of `rows.count` records, which run on to a multiple of kWidest.
  void (*transpose)(const DecisionRecord* records, DecisionRows& rows);
  /// As a ChartPolicy with these logits plays.
  void (*probs)(const ChartSetup& setup, const int8_t* logits, const DecisionRows& rows,
                ProbRows& out);
  /// As the logits of training's parameters stand.
  void (*forward)(const ChartSetup& setup, const float* logits, const DecisionRows& rows,
                  ForwardRows& out);
  /// As `sample_action`, by the rows' rolls.
  void (*sample)(const ProbRows& probs, const DecisionRows& rows, ByteRow& actions);
};

}  // namespace razz::detail
