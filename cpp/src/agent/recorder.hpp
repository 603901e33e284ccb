#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>

#include "game/public_state.hpp"
#include "policy/chip_features.hpp"
#include "policy/decision_rows.hpp"

namespace razz::detail {

/// Follows one hand, as a PublicState does, but keeps only the facts that a batch in rows has.
class Recorder {
 public:
  Recorder() = default;
  /// Before any card.
  explicit Recorder(const Betting& betting);
  /// From where a hand stands.
  explicit Recorder(const PublicState& state);

  /// Once the street's cards are out.
  void begin_street(const State& state, int street);
  /// Before the action is taken.
  void record(const Betting& betting, Action action);
  /// Of the decision that the hand waits for.
  void write(const State& state, DecisionRecord& out) const;

 private:
  static constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;

  DecisionFacts<std::uint8_t> facts_{};  // those that are the same whoever is to act
  BySeat<std::uint8_t> levels_{};        // on this street
  std::uint64_t turns_ = 0;              // likewise, a byte for each seat
  std::uint32_t past_leaders_ = 0;       // a set of seats for each earlier street
  // A byte with each seat's bit, from the shortest stack up. Live seats stay in that order.
  std::uint64_t by_stack_ = 0;
  Chips matched_ = 0;  // the pot, as DecisionFacts counts it
};

inline void Recorder::record(const Betting& betting, Action action) {
  const int seat = betting.actor();
  assert(seat != kNoSeat);
  const int street = betting.street();
  // It takes no branch on the action, which cannot be predicted.
  const int raises = action == Action::raise ? 1 : 0;
  const int stays = action == Action::fold ? 0 : 1;
  const int made = facts_.raises[street - 3] + raises;
  const int before = levels_[seat];
  const int level = std::max(before, std::max(2 * made, street == 3 ? 1 : 0) * stays);
  matched_ += chips_at(level, street, betting.rules()) - chips_at(before, street, betting.rules());
  // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): an action has an actor
  turns_ += std::uint64_t{1} << 8 * seat;
  const auto own = static_cast<std::uint8_t>(1 << seat);
  const auto leaders = static_cast<std::uint8_t>((facts_.leaders & ~own) | raises << seat);
  const auto bring_in =
      static_cast<std::uint8_t>(facts_.bring_in != 0 ? facts_.bring_in : stays << seat);
  levels_[seat] = static_cast<std::uint8_t>(level);
  facts_.raises[street - 3] = static_cast<std::uint8_t>(made);
  facts_.acted |= own;
  facts_.leaders = leaders;
  facts_.bring_in = bring_in;
}

inline void Recorder::write(const State& state, DecisionRecord& out) const {
  const Betting& betting = state.betting();
  const int seat = betting.actor();
  const Chips bet = betting.street() < 5 ? betting.rules().small_bet : betting.rules().big_bet;
  const Card* const cards = state.boards().cards(seat).data();
  const Card last = state.boards().community() != kUnseen ? state.boards().community() : cards[6];
  // No seat has 128 turns, so a byte's top bit survives the subtraction where it has had more.
  const std::uint64_t more =
      (turns_ | kEachByte << 7) - ((turns_ >> 8 * seat & 255) + 1) * kEachByte;

  DecisionFacts<std::uint8_t>& facts = out;
  facts = facts_;
  facts.legal = static_cast<std::uint8_t>(betting.legal_actions().bits());
  facts.actor = static_cast<std::uint8_t>(1 << seat);
  facts.live = betting.live().bits();
  facts.ahead = static_cast<std::uint8_t>((more >> 7 & kEachByte) * 0x0102'0408'1020'4080 >> 56);
  facts.led = static_cast<std::uint8_t>((past_leaders_ >> seat & 0x0101'0101) * 0x0102'0408 >> 24);
  facts.pot = static_cast<std::uint8_t>(std::min<Chips>(4 * matched_ / bet, 127));
  const Rules& rules = betting.rules();
  const std::uint64_t others = by_stack_ & betting.live().without(seat).bits() * kEachByte;
  const ShortStacks stacks = short_stacks_in(
      {rules.small_bet, rules.big_bet, rules.max_bets, betting.street(), betting.wagers(), seat,
       betting.live(), betting.pot(), betting.to_call(), betting.stacks(), betting.bets(),
       betting.all_in(), std::countr_zero(others) & 7, (63 - std::countl_zero(others)) & 7});
  facts.depth = stacks.depth;
  facts.price = stacks.price;
  facts.all_in = stacks.all_in;
  facts.down[0] = static_cast<std::uint8_t>(low_order(cards[0]));
  facts.down[1] = static_cast<std::uint8_t>(low_order(cards[1]));
  facts.down[2] = static_cast<std::uint8_t>(low_order(last));
}

}  // namespace razz::detail
