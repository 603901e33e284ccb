#pragma once

// Many tables side by side, a byte each in every row. Lanes play the common case, in which nobody
// is all-in and one player takes the pot, and hand every other back to State.
#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

#include "system/byte_row.hpp"
#include "system/inline.hpp"

namespace razz::detail {
class Policy;
struct DecisionRows;
}  // namespace razz::detail

namespace razz::detail::lanes {

inline constexpr size_t kTables = kRowLength;
inline constexpr int kSeats = 8;
inline constexpr int kStreets = 5;
/// So that a seat's turns on a street, and its place in the decisions' stream, each fit a byte.
inline constexpr int kMostWagers = 5;
inline constexpr uint8_t kNoCard = 255;

// An amount is counted in half bets: 2 for each full wager, or 1 for the bring-in alone.
inline constexpr int kAmounts = 32;

// A table's phase.
inline constexpr uint8_t kEmpty = 0;
inline constexpr uint8_t kDealing = 1;
inline constexpr uint8_t kBetting = 2;  // with no actor, the round is over
inline constexpr uint8_t kOver = 3;
inline constexpr uint8_t kHandedBack = 4;

/// In the row of answers, where an external agent has given none.
inline constexpr uint8_t kNoAnswer = 3;

// As GroupBy.
enum : uint8_t { kByHole, kByDoor, kByLow, kByPosition, kByLowerDoors, kByOuts };

/// The stakes, as multiples of the most chips that divide them all.
struct Units {
  int64_t chips;  // in one; 0 if the kernel cannot pay
  uint16_t ante;
  uint16_t bring_in;
  uint16_t small_bet;
  uint16_t big_bet;
};

/// What is the same at every table. A set of seats is a byte, with bit n for seat n.
struct Setup {
  int players;
  int deck_reserve;
  bool duplicate;
  bool free_fold;
  bool uncapped_heads_up;
  bool ties_by_suit;
  bool high_suit_opens;
  bool has_external;  // whose turns are logged, and who are waited for
  bool short_stacks;  // whether `limits` is needed
  uint8_t cap;        // as an amount
  uint8_t stakes;     // as DecisionFacts has them

  // As FixedCards.
  uint8_t fixed_count;
  uint8_t fixed_seats[7];
  uint8_t first_slots[8];

  uint8_t built_in;  // whoever is none of the next three only calls
  uint8_t random;
  uint8_t tight;
  uint8_t loose;
  /// The external agents that take rows, up to a null one. A block asks these itself.
  struct {
    const Policy* policy;
    uint8_t seats;
  } policies[kSeats + 1];

  /// The most in small bets, and in big ones, that leaves a seat a chip. By its `small_bets`.
  uint8_t limits[2][kSeats][kAmounts];
  int64_t ante;
  int64_t stacks[kSeats];
  /// The chips in an amount of small bets, and of big ones.
  int64_t chips[2][kAmounts];
  float floats[2][kAmounts];  // the same, for observations
  /// By how many seats have put in just the bring-in: that and the antes, as `DecisionFacts::pot`.
  uint8_t dead_quarters[16];
  Units units;
};

using Row = ByteRow;

/// What the hands that ended in lanes add to a run's counts. Arrays are by seat.
struct Counts {
  int64_t actions;
  int64_t showdowns;
  int64_t entered[kSeats];
  int64_t reached_showdown[kSeats];
  int64_t won[kSeats];
  // If the kernel pays: how many hands, and their results in Units.
  int64_t paid;
  int64_t net[kSeats];
  int64_t net_squared[kSeats];
};

/// A row for a street or a card that a table has not reached holds nothing of use.
struct Tables {
  // Each stream's start, at `word_of` its table.
  alignas(kWidest) uint64_t deck[kTables];
  alignas(kWidest) uint64_t rng[kTables];

  Row phase;
  Row street;
  Row live;
  Row entered;  // on third street, the seat that brings in

  Row cards[7][kSeats];  // by `low_order`, and kNoCard once folded
  Row shared;            // whether seventh street is a community card
  Row dealt;
  Row drawn;  // from the deck: with the fixed cards, whether dealt or not
  Row first_draw[kStreets];
  Row swaps[7 * kSeats];  // the place in the deck that each draw took; see dealing.hpp

  Row actor;  // as a set of seats
  Row to_act;
  Row bet;
  Row cap;
  Row limit;  // a higher bet hands the table back
  Row answer;
  Row winner;  // a seat's number

  Row bets[kSeats];        // on this street
  Row small_bets[kSeats];  // on the streets that are over
  Row big_bets[kSeats];
  Row roll[kSeats];  // which of the decisions' words is the seat's next

  // For external agents. A seat's turns on a street are a 1, and then a bit for each: set if it
  // raised.
  Row legal;     // as LegalActions::bits
  Row bring_in;  // as a set of seats
  Row past_bet[kStreets];
  Row asked;      // 1 or 0, by `describe_decisions`
  Row next_roll;  // likewise: the actor's `roll`
  Row turns[kSeats];
  Row past_turns[kStreets][kSeats];
  Row past_bets[kStreets][kSeats];

  // For `tight` and `loose`, on this street; see players.hpp.
  Row low[kSeats];
  Row draw[kSeats];
  Row shown[kSeats];
  Row shown_draw[kSeats];

  // By slot: the id of each fixed card, and its place in the deck as it was taken out.
  Row fixed[7 * kSeats];
  Row fixed_swaps[7 * kSeats];

  /// If the kernel pays: seat 0's result in Units, by a table's lowest bit and then its others.
  alignas(kWidest) int16_t first_results[2][kTables / 2];

  size_t count;     // any further tables, up to a multiple of kWidest, are empty
  int last_street;  // the latest whose rows have been written
  Counts counts;
};

/// Third street's draws run on through the rows of its three cards.
RAZZ_INLINE Row* swaps_of(Tables& tables, int street) {
  return &tables.swaps[static_cast<size_t>(street == 3 ? 0 : street - 1) * kSeats];
}

/// What a seat has bet in the rounds that are over.
RAZZ_INLINE int64_t paid_before(const Tables& tables, const Setup& setup, int seat, size_t table) {
  return setup.chips[0][tables.small_bets[seat].at[table]] +
         setup.chips[1][tables.big_bets[seat].at[table]];
}

/// All that a seat has put in, in the middle of a round.
RAZZ_INLINE int64_t paid(const Tables& tables, const Setup& setup, int seat, size_t table) {
  return setup.ante + paid_before(tables, setup, seat, table) +
         setup.chips[tables.street.at[table] < 5 ? 0 : 1][tables.bets[seat].at[table]];
}

/// Where a table's 64-bit words lie, in vectors of `width` bytes: vector n has those of the tables
/// that are byte n of a word, so that no number changes lanes as it narrows.
RAZZ_INLINE size_t word_of(size_t table, size_t width) {
  const size_t lane = table & (width - 1);
  return table - lane + lane % 8 * (width / 8) + lane / 8;
}

/// Rows to copy, each from its start.
struct RowCopy {
  const Row* from;
  uint8_t* to;
};

struct Kernel {
  size_t width;
  /// Gives the tables the streams of a run's deals from `first` on.
  void (*seed)(Tables& tables, uint64_t run, uint64_t first);
  /// Deals and opens `street` wherever that is due.
  void (*deal)(Tables& tables, const Setup& setup, int street);
  /// Takes the external agents' answers, and clears them.
  void (*answer)(Tables& tables, const Setup& setup);
  /// Lets the built-in players act, until each round is over or waits for an external agent.
  void (*bet)(Tables& tables, const Setup& setup);
  /// Moves on each table whose round on `street` is over.
  void (*end_round)(Tables& tables, const Setup& setup, int street);
  /// Counts the results of the tables that are over. The set-up has Units.
  void (*pay)(Tables& tables, const Setup& setup);
  /// Where an external agent is to act, makes the rows of the past whole: with this street's
  /// betting so far, and nothing for the streets and cards to come.
  void (*describe)(Tables& tables, const Setup& setup);
  /// Marks the tables where one of `seats` is to act, and writes in their places the facts that no
  /// row here holds. Returns whether there are any.
  bool (*describe_decisions)(Tables& tables, const Setup& setup, uint8_t seats, DecisionRows& out);
  /// One part of each table's key for a group, for the player in `seat`, once it has been dealt.
  void (*read_key)(const Tables& tables, const Setup& setup, int by, int seat, Row& out);
  /// Lists the tables whose byte is `value`, and returns how many. `found` has kWidest to spare.
  size_t (*find)(const Row& row, size_t count, uint8_t value, uint16_t* found);
  /// Copies only those tables' bytes, closing the gaps. A row may be copied onto itself; any other
  /// place has kWidest to spare.
  void (*pack)(const Row& row, size_t count, uint8_t value, const RowCopy* moves, size_t rows);
  /// The same, for a CPU that `has_wide_shuffles`.
  decltype(pack) pack_wide;
};

}  // namespace razz::detail::lanes
