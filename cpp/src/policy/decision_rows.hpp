#pragma once

// A batch of information states in the form that vectors can read: a row of bytes for each fact.
#include "system/byte_row.hpp"

namespace razz::detail {

/// What a chart's features follow from. A set of seats has bit n for seat n, and a card is by
/// `low_order`, or 255. The entries for streets and cards to come hold nothing of use.
template <class Byte>
struct DecisionFacts {
  Byte street;
  Byte players;  // dealt in
  Byte legal;    // as LegalActions::bits

  // Sets of seats.
  Byte actor;
  Byte live;
  Byte bring_in;  // empty until it is posted
  Byte acted;     // who have had a turn on this street
  Byte ahead;     // who have had more of them than the actor
  Byte leaders;   // whose last of them was a raise

  Byte led;        // the earlier streets on which the actor's was, with bit 0 for third
  Byte raises[5];  // by street
  /// In quarters of this street's bet, up to 127, with every bet that was matched as a full one.
  Byte pot;

  // See chip_features.hpp.
  Byte stakes;  // as StakesClass::packed
  Byte depth;
  Byte price;
  Byte all_in;

  Byte boards[4][8];  // by up-card, and then by seat
  Byte down[3];       // the third may be a community card
};

/// One decision's.
struct alignas(kWidest) DecisionRecord : DecisionFacts<uint8_t> {};

struct DecisionRows : DecisionFacts<ByteRow> {
  alignas(kWidest) uint32_t rolls[kRowLength];
  size_t count;
  int seats;  // the most that any has dealt in
};

/// By action, and then by decision.
struct ProbRows {
  alignas(kWidest) float of[3][kRowLength];
};

}  // namespace razz::detail
