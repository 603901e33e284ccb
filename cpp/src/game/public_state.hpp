#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "cards/by_rank.hpp"
#include "razz/view.hpp"

namespace razz::detail {

/// In place of a rank, for a card that has not been dealt.
inline constexpr std::uint8_t kNoRank = kRanks;

/// What a strategy knows of a hand, apart from its own down cards: the ranks that are face up, and
/// the betting. It takes every wager for a full one, so stacks mean nothing to it.
struct PublicState {
  /// A seat's betting on one street.
  struct Turns {
    std::uint8_t count = 0;
    bool leads = false;  // whether the last was a bet or raise
  };
  struct Seat {
    std::array<std::uint8_t, 4> board{kNoRank, kNoRank, kNoRank, kNoRank};
    std::array<Turns, 5> turns{};  // from third street
    std::uint8_t bet = 0;          // on this street, in halves: the bring-in is 1 and a wager 2
  };

  /// Before any card. The rules must outlive it.
  PublicState(const Rules& of_table, int dealt_in)
      : rules(&of_table),
        pot(of_table.ante * dealt_in),
        players(dealt_in),
        live(Seats::first(dealt_in)) {
    unseen.fill(4);
  }

  void turn_up(int seat, int index, int rank) {
    seats[seat].board[index] = static_cast<std::uint8_t>(rank);
    --unseen[rank];
  }
  void begin(int next_street) {
    street = next_street;
    for (Seat& seat : seats) seat.bet = 0;
  }
  void act(int seat, Action action);

  [[nodiscard]] int wagers() const { return wagers_on[street - 3]; }
  [[nodiscard]] Turns turns(int seat) const { return seats[seat].turns[street - 3]; }
  [[nodiscard]] Chips bet_size() const { return street < 5 ? rules->small_bet : rules->big_bet; }
  /// Whether the player to act has anything to call. The bring-in itself is no call.
  [[nodiscard]] bool is_bet_into() const {
    return wagers() > 0 || (street == 3 && bring_in != kNoSeat);
  }

  const Rules* rules;
  Chips pot;
  int players;
  int street = 3;
  int bring_in = kNoSeat;  // whoever opened third street
  Seats live;
  ByRank unseen{};
  std::array<std::uint8_t, 5> wagers_on{};  // by street
  BySeat<Seat> seats{};
};

inline void PublicState::act(int seat, Action action) {
  constexpr int kMostCounted = 120;
  Seat& own = seats[seat];
  Turns& turns = own.turns[street - 3];
  turns = {static_cast<std::uint8_t>(turns.count + 1), action == Action::raise};
  if (action == Action::fold) {
    live.remove(seat);
    return;
  }
  if (bring_in == kNoSeat) bring_in = seat;
  std::uint8_t& made = wagers_on[street - 3];
  if (action == Action::raise && made < kMostCounted) ++made;
  const auto chips = [this](int halves) {
    return halves / 2 * bet_size() + halves % 2 * rules->bring_in;
  };
  const int bet = std::max(2 * made, street == 3 ? 1 : 0);
  pot += chips(bet) - chips(own.bet);
  own.bet = static_cast<std::uint8_t>(bet);
}

/// Goes through a hand's betting so far, with the cards that were up at the time. It calls
/// `before(scene, decision)` at each decision, and returns the scene that they lead to.
template <class Before>
PublicState follow(const View& view, const Before& before) {
  PublicState scene(view.rules(), view.players());
  int dealt = 2;
  const auto deal_to = [&](int street) {
    for (; dealt < street; ++dealt) {
      scene.begin(dealt + 1);
      for (const int seat : dealt < 6 ? scene.live : Seats()) {
        // One who forfeits in mid-deal may have no card for the street.
        const std::span<const Card> board = view.board(seat);
        if (dealt - 2 < std::ssize(board))
          scene.turn_up(seat, dealt - 2, low_rank(board[dealt - 2]));
      }
    }
  };
  for (const Decision decision : view.decisions()) {
    deal_to(decision.street);
    before(scene, decision);
    scene.act(decision.seat, decision.action);
  }
  deal_to(view.street());
  return scene;
}

/// Someone is to act, and every up-card is known.
inline PublicState scene_of(const View& view) {
  return follow(view, [](const PublicState& /*scene*/, Decision /*decision*/) {});
}

/// The ranks of a player's own cards that are on no board. Only seventh street has the third.
using Down = std::array<std::uint8_t, 3>;

inline Down down_of(const View& view) {
  Down down{kNoRank, kNoRank, kNoRank};
  const Holding hole = view.hole();
  for (std::size_t i = 0; i < hole.size(); ++i)
    down[i] = static_cast<std::uint8_t>(low_rank(hole[i]));
  if (const auto shared = view.community()) down[2] = static_cast<std::uint8_t>(low_rank(*shared));
  return down;
}

}  // namespace razz::detail
