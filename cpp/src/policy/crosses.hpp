#pragma once

// The features, and how they are crossed. A chart is for one value of one cross. Training, a single
// decision and the kernel all read these two tables, and a stored strategy's charts are in their
// order, so a new cross goes last.
#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

#include "system/inline.hpp"

namespace razz::detail {

/// The ways in which a strategy groups the hands that a player may hold.
enum Grouping : uint8_t {
  kByEquity,    // against the rival's board, given the cards that are dead
  kByLow,       // the low that it has, and the one that it draws to
  kByBlockers,  // roughly by equity, and by how many low cards it keeps from the rival
  kGroupings
};

inline constexpr size_t kBuckets = 32;
/// In a chart: for each bucket, to fold and to raise.
inline constexpr size_t kLogitsInAChart = 2 * kBuckets;

struct Feature {
  uint8_t number;
  uint8_t values;
};

namespace feature {

inline constexpr Feature kStreet{0, 5};
// The betting on each earlier street, from the last back: none, or one wager or more, with either
// the seat or another the last to raise.
inline constexpr Feature kLast{1, 5};
inline constexpr Feature kSecondLast{2, 5};
inline constexpr Feature kThirdLast{3, 5};
inline constexpr Feature kFourthLast{4, 5};

// Between the seat and its rival.
inline constexpr Feature kTurn{5, 10};      // the wagers made, and who is first to act
inline constexpr Feature kRoughTurn{6, 7};  // the same, with the third wager and more as one
inline constexpr Feature kDoors{7, 13 * 13};
inline constexpr Feature kShared{8, 4};  // the ranks that both boards have

/// What a board says.
struct OfBoard {
  Feature quality;
  Feature worst;   // its highest two cards
  Feature middle;  // the two below the highest
  Feature order;   // the door card, and on which streets it caught badly
};
inline constexpr OfBoard kOwn{{9, 16}, {10, 11 * 11}, {11, 11 * 11}, {12, 5 * 27}};
inline constexpr OfBoard kRival{{13, 16}, {14, 11 * 11}, {15, 11 * 11}, {16, 5 * 27}};

// Of a ring: a table of three or more. Other scopes have some of these too.
inline constexpr Feature kRingTurn{17, 10};  // the wagers made, and whether the seat has had a turn
inline constexpr Feature kPlayers{18, 6};
inline constexpr Feature kOpponents{19, 4};
inline constexpr Feature kBehind{20, 8};       // who have had no turn on this street
inline constexpr Feature kLowerBehind{21, 4};  // those of them with a better board
inline constexpr Feature kLowBehind{22, 4};    // and with a good one
inline constexpr Feature kEntered{23, 3};      // who have had a turn, and are still in
inline constexpr Feature kRivalFaced{24, 4};   // the good doors that came after the rival's
inline constexpr Feature kPot{25, 12};
inline constexpr Feature kDoor{26, 14};
inline constexpr Feature kRivalDoor{27, 14};
inline constexpr Feature kOwnRough{28, 8};  // the quality, by half as many steps
inline constexpr Feature kRivalRough{29, 8};
inline constexpr Feature kNextRival{30, 9};
inline constexpr Feature kThirdStreet{31, 3};  // its wagers
inline constexpr Feature kBroughtIn{32, 2};

// The stakes; see chip_features.hpp.
inline constexpr Feature kAnte{33, 8};
inline constexpr Feature kBringIn{34, 4};
inline constexpr Feature kRake{35, 4};
inline constexpr Feature kFinePot{36, 32};  // in halves of a bet

// Short stacks; likewise.
inline constexpr Feature kDepth{37, 10};  // the effective stack, after a call
inline constexpr Feature kPrice{38, 14};  // of a call, beside what it can win
/// No opponent is; one would be by the next wager; some are; or all are.
inline constexpr Feature kAllIn{39, 4};

inline constexpr size_t kCount = 40;

/// Where `kPot` steps up, in quarters of a bet: by about a third each time.
inline constexpr uint8_t kPotSteps[]{6, 8, 10, 13, 16, 20, 26, 34, 44, 58, 80};
/// What `order` makes of each door card's rank, from the ace.
inline constexpr uint8_t kDoorClasses[16]{0, 0, 0, 0, 0, 1, 1, 2, 3, 3, 4, 4, 4};

/// Where a cross applies. A ring's charts tell how it differs from heads-up play.
enum Scope : uint8_t {
  kHeadsUp,        // at every table, except on a ring's third street, to which they are no guide
  kRing,           // at a table of three or more
  kHeadsUpStakes,  // at a table of two
  kRingStakes,     // on a ring's third street: later, the size of the pot is enough
  kShort,          // at every table, if the stacks are not deep
  kRingShort,
  kScopes
};

RAZZ_INLINE constexpr bool is_for_rings(Scope scope) {
  return scope == kRing || scope == kRingStakes || scope == kRingShort;
}

struct Cross {
  Scope scope;
  Grouping grouping;
  Feature features[7];  // up to one with no values
};

inline constexpr Cross kCrosses[]{
    {kHeadsUp, kByEquity, {kStreet, kTurn, kLast, kSecondLast}},
    {kHeadsUp, kByEquity, {kStreet, kRoughTurn, kLast, kSecondLast, kThirdLast, kFourthLast}},
    {kHeadsUp, kByEquity, {kStreet, kTurn, kOwn.quality, kRival.quality}},
    {kHeadsUp, kByEquity, {kStreet, kRoughTurn, kOwn.worst}},
    {kHeadsUp, kByEquity, {kStreet, kRoughTurn, kRival.worst}},
    {kHeadsUp, kByEquity, {kStreet, kRoughTurn, kOwn.order}},
    {kHeadsUp, kByEquity, {kStreet, kRoughTurn, kRival.order}},
    {kHeadsUp, kByEquity, {kStreet, kRoughTurn, kOwn.quality, kLast, kSecondLast}},
    {kHeadsUp, kByEquity, {kStreet, kRoughTurn, kRival.quality, kLast, kSecondLast}},
    {kHeadsUp, kByEquity, {kStreet, kRoughTurn, kDoors}},
    {kHeadsUp, kByLow, {kStreet, kTurn, kLast, kShared}},
    {kHeadsUp, kByLow, {kStreet, kRoughTurn, kOwn.quality, kRival.quality}},
    {kHeadsUp, kByLow, {kStreet, kRoughTurn, kOwn.worst}},
    {kHeadsUp, kByLow, {kStreet, kRoughTurn, kRival.worst}},
    {kHeadsUp, kByLow, {kStreet, kRoughTurn, kOwn.middle}},
    {kHeadsUp, kByLow, {kStreet, kRoughTurn, kRival.middle}},
    {kHeadsUp, kByBlockers, {kStreet, kTurn, kRival.quality}},
    {kHeadsUp, kByBlockers, {kStreet, kRoughTurn, kLast, kSecondLast}},
    {kRing, kByEquity, {kStreet, kRingTurn, kOpponents, kPot}},
    {kRing, kByEquity, {kStreet, kRingTurn, kLowerBehind, kEntered, kBroughtIn}},
    {kRing, kByEquity, {kStreet, kRingTurn, kOwnRough, kRivalRough}},
    {kRing, kByEquity, {kStreet, kRingTurn, kLast, kThirdStreet, kRivalFaced}},
    {kRing, kByEquity, {kStreet, kRingTurn, kPlayers, kNextRival}},
    {kRing, kByLow, {kStreet, kRingTurn, kRivalDoor, kEntered}},
    {kRing, kByLow, {kStreet, kRingTurn, kDoor, kLowBehind}},
    {kRing, kByLow, {kStreet, kRingTurn, kBehind, kLowerBehind}},
    {kHeadsUpStakes, kByEquity, {kStreet, kTurn, kFinePot}},
    {kHeadsUpStakes, kByEquity, {kStreet, kRoughTurn, kAnte, kBringIn, kRake}},
    {kHeadsUpStakes, kByLow, {kStreet, kRoughTurn, kAnte, kRivalRough}},
    {kRingStakes, kByEquity, {kRingTurn, kAnte, kBringIn, kBroughtIn, kEntered}},
    {kRingStakes, kByEquity, {kRingTurn, kRake, kFinePot}},
    {kRingStakes, kByLow, {kRingTurn, kAnte, kPlayers, kLowerBehind}},
    {kShort, kByEquity, {kStreet, kPrice, kAllIn}},
    {kShort, kByEquity, {kStreet, kRingTurn, kDepth, kLast}},
    {kShort, kByEquity, {kStreet, kPrice, kRivalRough}},
    {kShort, kByLow, {kStreet, kPrice, kDepth}},
    {kRingShort, kByEquity, {kStreet, kPrice, kAllIn, kOpponents}},
    {kRingShort, kByEquity, {kStreet, kRingTurn, kDepth, kAllIn}},
    {kRingShort, kByLow, {kStreet, kPrice, kRingTurn}},
};

}  // namespace feature

/// And so the most charts that apply to one decision.
inline constexpr size_t kCrossCount = sizeof feature::kCrosses / sizeof feature::kCrosses[0];

/// How many charts the crosses before this one have.
template <size_t kCross>
inline constexpr uint32_t kFirstChart = [] {
  uint32_t first = 0;
  for (size_t earlier = 0; earlier != kCross; ++earlier) {
    uint32_t charts = 1;
    for (const Feature one : feature::kCrosses[earlier].features)
      charts *= one.values > 0 ? one.values : 1;
    first += charts;
  }
  return first;
}();

/// That of the cross that a chart is for.
template <size_t kCross = kCrossCount - 1>
RAZZ_INLINE feature::Scope scope_of(size_t chart) {
  constexpr feature::Scope kOwn = feature::kCrosses[kCross].scope;
  if constexpr (kCross == 0) {
    return kOwn;
  } else if constexpr (feature::kCrosses[kCross - 1].scope == kOwn) {
    return scope_of<kCross - 1>(chart);
  } else {
    return chart >= kFirstChart<kCross> ? kOwn : scope_of<kCross - 1>(chart);
  }
}

/// The street that a chart is for. A cross begins with that, unless it is for third street alone.
template <size_t kCross = kCrossCount - 1>
RAZZ_INLINE int street_of(size_t chart) {
  if constexpr (kCross > 0) {
    if (chart < kFirstChart<kCross>) return street_of<kCross - 1>(chart);
  }
  if (feature::kCrosses[kCross].features[0].number != feature::kStreet.number) return 3;
  constexpr size_t kCharts = kFirstChart<kCross + 1> - kFirstChart<kCross>;
  return 3 + static_cast<int>(5 * (chart - kFirstChart<kCross>) / kCharts);
}

/// The number of a cross's chart. `values[feature.number]` is a number, or a vector of them.
template <size_t kCross, size_t kNext = 1, class Values, class Number>
RAZZ_INLINE Number chart_of(const Values& values, Number so_far) {
  constexpr Feature kFeature = feature::kCrosses[kCross].features[kNext];
  if constexpr (kFeature.values == 0) {
    return so_far + static_cast<int32_t>(kFirstChart<kCross>);
  } else {
    return chart_of<kCross, kNext + 1>(values, so_far * kFeature.values + values[kFeature.number]);
  }
}

/// Calls `use(cross, grouping, chart)` on each cross of a scope.
template <feature::Scope kScope, size_t kCross = 0, class Values, class Use>
RAZZ_INLINE void for_each_chart(const Values& values, const Use& use) {
  if constexpr (kCross < kCrossCount) {
    constexpr feature::Cross kOne = feature::kCrosses[kCross];
    if constexpr (kOne.scope == kScope)
      use(kCross, kOne.grouping, chart_of<kCross>(values, +values[kOne.features[0].number]));
    for_each_chart<kScope, kCross + 1>(values, use);
  }
}

}  // namespace razz::detail
