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

inline constexpr std::array<std::uint8_t, 256> kRankOrNone = [] {
  std::array<std::uint8_t, 256> ranks{};
  ranks.fill(kNoRank);
  for (Card card = 0; card < kDeckSize; ++card)
    ranks[card] = static_cast<std::uint8_t>(low_rank(card));
  return ranks;
}();
constexpr std::uint8_t rank_or_none(Card card) { return kRankOrNone[card]; }

/// One seat's betting on one street.
struct StreetActions {
  Chips chips = 0;
  std::uint32_t raised_at = 0;  // bit k is for its turn k, up to the 24 that a float holds
  std::uint8_t turns = 0;
  std::uint8_t raises = 0;  // bets among them
  std::uint8_t level = 0;   // what it has matched: 2 for each raise, or 1 for the bring-in alone
  bool leads = false;       // whether its last turn was a raise
};

/// What a seat has matched, by its `StreetActions::level`.
inline Chips chips_at(int level, int street, const Rules& rules) {
  return level / 2 * (street < 5 ? rules.small_bet : rules.big_bet) + level % 2 * rules.bring_in;
}

/// All that everyone at the table knows of a hand. It holds no down card.
struct PublicState {
  PublicState() = default;
  /// Before any card. The rules must outlive it.
  PublicState(const Rules& of_table, int dealt_in);

  // For whoever fills it.
  /// Back to before any card. It leaves alone the streets that the last hand did not reach.
  void reset(const Rules& of_table, int dealt_in);
  void turn_up(int seat, int index, Card card) {
    boards[seat][index] = card;
    board_ranks[seat] |= RankMask{1} << rank_or_none(card);
    exposed |= card_bit(card);
    --unseen[rank_or_none(card)];
  }
  void record(Decision decision, Chips chips);
  /// Before the action is taken.
  void record(const Betting& betting, Action action);
  /// Every action among them.
  void record(std::span<const Event> events);
  /// Takes the chips and the turn.
  void update(const Betting& betting);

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
  /// In order. It is empty for a policy that says it does not read them.
  std::span<const Decision> decisions;
  std::array<BySeat<StreetActions>, 5> actions{};  // last, since few hands get to the later ones
};

inline void PublicState::record(Decision decision, Chips chips) {
  constexpr int kExactInAFloat = 24;
  constexpr int kMostCounted = 120;
  StreetActions& own = actions[decision.street - 3][decision.seat];
  // It takes no branch on the action, which cannot be predicted.
  const int raises = decision.action == Action::raise ? 1 : 0;
  const int stays = decision.action == Action::fold ? 0 : 1;
  std::uint8_t& made = raises_on[decision.street - 3];
  const int after = std::min(made + raises, kMostCounted);
  const int level = std::max(2 * after, decision.street == 3 ? 1 : 0);
  own = {own.chips + chips,
         own.raised_at |
             (own.turns < kExactInAFloat ? static_cast<std::uint32_t>(raises) << own.turns : 0),
         static_cast<std::uint8_t>(own.turns + 1),
         static_cast<std::uint8_t>(own.raises + raises),
         static_cast<std::uint8_t>(std::max<int>(own.level, level * stays)),
         raises == 1};
  made = static_cast<std::uint8_t>(after);
  live = live - Seats::of_bits(static_cast<std::uint8_t>((1 - stays) << decision.seat));
  if (bring_in == kNoSeat && stays == 1) bring_in = decision.seat;
}

inline void PublicState::record(const Betting& betting, Action action) {
  Chips chips = action == Action::call ? betting.to_call() : 0;
  if (action == Action::raise) chips = betting.raise_to() - betting.bet(betting.actor());
  record(decision_of(betting, action), chips);
}

inline void PublicState::update(const Betting& betting) {
  rules = &betting.rules();
  street = betting.street();
  live = betting.live();
  actor = betting.actor();
  to_act = betting.to_act();
  legal = betting.legal_actions();
  wagers = betting.wagers();
  pot = betting.pot();
  to_call = actor == kNoSeat ? 0 : betting.to_call();
  raise_to = legal.has(Action::raise) ? betting.raise_to() : 0;
  for (int seat = 0; seat < kMaxSeats; ++seat) {
    stacks[seat] = betting.stack(seat);
    bets[seat] = betting.bet(seat);
  }
}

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

/// Calls `use(then, action)` for each call and raise among the first `count` decisions, as things
/// stood then.
void for_each_past_decision(const PublicState& now, std::size_t count,
                            const std::function<void(const PublicState&, Action)>& use);

}  // namespace razz::detail
