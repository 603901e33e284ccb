#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <span>

#include "cards/by_rank.hpp"
#include "razz/view.hpp"

namespace razz::detail {

/// In place of a rank, for a card that has not been dealt.
inline constexpr std::uint8_t kNoRank = kRanks;

constexpr std::uint8_t rank_or_none(Card card) {
  return card == kUnseen ? kNoRank : static_cast<std::uint8_t>(low_rank(card));
}

/// One seat's betting on one street.
struct StreetActions {
  Chips chips = 0;
  std::uint32_t raised_at = 0;  // bit k is for its turn k, up to the 24 that a float holds
  std::uint8_t turns = 0;
  std::uint8_t raises = 0;  // bets among them
  std::uint8_t level = 0;   // what it has matched: 2 for each raise, or 1 for the bring-in alone
  bool leads = false;       // whether its last turn was a raise
};

/// All that everyone at the table knows of a hand. It holds no down card.
struct PublicState {
  PublicState() = default;
  /// Before any card. The rules must outlive it.
  PublicState(const Rules& of_table, int dealt_in);

  // For whoever fills it.
  void turn_up(int seat, int index, Card card) {
    boards[seat][index] = card;
    board_ranks[seat] |= RankMask{1} << low_rank(card);
    exposed |= card_bit(card);
    --unseen[low_rank(card)];
  }
  void record(Decision decision, Chips chips);
  /// Before the action is taken.
  void record(const Betting& betting, Action action);
  /// Every action among them.
  void record(std::span<const Event> events);
  /// Takes the chips and the turn.
  void update(const Betting& betting);
  /// Takes any new up-cards too.
  void update(const State& state);

  /// On this street.
  [[nodiscard]] const StreetActions& actions_of(int seat) const {
    return actions[street - 3][seat];
  }
  /// On this street. Unlike `wagers`, it counts a short all-in.
  [[nodiscard]] int raises() const { return raises_on[street - 3]; }
  [[nodiscard]] std::span<const Card> board(int seat) const {
    return {boards[seat].begin(), std::ranges::find(boards[seat], kUnseen)};
  }
  [[nodiscard]] bool has_community() const { return community != kUnseen; }

  const Rules* rules = nullptr;
  int players = 0;
  int street = 3;
  Seats live;

  // The turn, as in a View.
  int actor = kNoSeat;
  Seats to_act;
  LegalActions legal;
  int wagers = 0;
  Chips pot = 0;
  Chips to_call = 0;
  Chips raise_to = 0;  // 0 if the actor may not raise
  BySeat<Chips> stacks{};
  BySeat<Chips> bets{};

  // The cards.
  BySeat<std::array<Card, 4>> boards{};  // then kUnseen
  BySeat<RankMask> board_ranks{};
  Card community = kUnseen;
  std::uint64_t exposed = 0;  // by `card_bit`, with the community card
  ByRank unseen{};            // the cards that are on no board
  int stray_cards = 0;        // dealt to seats that left before their door card

  // The betting so far. Arrays are from third street, and hold nothing of use past `street`.
  int bring_in = kNoSeat;  // whoever opened third street
  std::array<std::uint8_t, 5> raises_on{};
  std::array<BySeat<StreetActions>, 5> actions{};
  /// In order. It is empty for a policy that says it does not read them.
  std::span<const Decision> decisions;
};

/// A player's two hole cards, and a last card of its own or else kUnseen.
using DownCards = std::array<Card, 3>;

inline DownCards down_cards(const Holding& hole) {
  DownCards down{kUnseen, kUnseen, kUnseen};
  for (std::size_t i = 0; i < down.size(); ++i) down[i] = i < hole.size() ? hole[i] : kUnseen;
  return down;
}

/// An information state: all that the player to act knows.
struct InfoState {
  const PublicState* public_state;
  DownCards down;
};

/// Of a hand with these events. It refers to the state and to the decisions.
PublicState public_state_of(const State& state, std::span<const Event> events,
                            std::span<const Decision> decisions);

/// Calls `use(then, action)` for each call and raise before `street`, as things would have stood
/// with deep stacks.
void for_each_past_decision(const PublicState& now, int street,
                            const std::function<void(const PublicState&, Action)>& use);

}  // namespace razz::detail
