#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <type_traits>

#include "razz/card.hpp"
#include "razz/detail/eval/rank_counts.hpp"
#include "razz/detail/game/sink.hpp"
#include "razz/eval.hpp"
#include "razz/rules.hpp"
#include "razz/seats.hpp"

namespace razz::detail {

/// Whether a player's `index`th card is dealt face up.
constexpr bool is_up_card(int index) { return index >= 2 && index < 6; }

/// The cards on the table, up and down: who is due one, and all that they decide. It has no chips
/// and no deck, and is told the street and who is live.
class Boards {
 public:
  explicit Boards(const Rules& rules)
      : reserve_(static_cast<std::uint8_t>(rules.deck_reserve)),
        tie_break_(rules.tie_break),
        odd_chip_(rules.odd_chip) {}

  /// A seat's own cards in dealing order.
  [[nodiscard]] std::span<const Card> cards(int seat) const {
    return {cards_[seat].data(), counts_[seat]};
  }
  [[nodiscard]] RankCounts board(int seat) const { return boards_[seat]; }
  /// kUnseen if there is none.
  [[nodiscard]] Card community() const { return community_; }
  /// Whether the seat was live when a community card came.
  [[nodiscard]] bool shares_community(int seat) const { return sharers_.has(seat); }
  /// Its own, and any community card that it shares.
  [[nodiscard]] int cards_dealt(int seat) const {
    return static_cast<int>(cards(seat).size()) + (shares_community(seat) ? 1 : 0);
  }
  /// Every card dealt face up, by `card_bit`.
  [[nodiscard]] std::uint64_t exposed() const { return exposed_; }
  /// Whether seventh street is to be a community card, if nobody folds after street `dealt`.
  [[nodiscard]] bool will_run_short(int dealt, Seats live) const {
    return runs_short(cards_left_ - reserve_, dealt, live);
  }
  static constexpr bool runs_short(int cards_to_deal, int dealt, Seats live) {
    return cards_to_deal < live.size() * (7 - dealt);
  }

  /// Who gets the next card, or kNoSeat if it is the community card.
  [[nodiscard]] int recipient(int street, Seats live) const;
  /// Deals the next card. Returns whether that was the street's last.
  bool deal(Card card, int street, Seats live, Log& log);
  /// Deals a whole street, none of which has been dealt yet. `draw(seat, index)` gives each card,
  /// and none is unseen.
  template <class Draw, class Sink>
  void deal_street(Draw& draw, int street, Seats live, Sink& sink);
  /// Whether some of a street's cards are out, but not all.
  [[nodiscard]] bool is_mid_deal() const { return !waiting_.empty(); }
  /// Gives the seat no more. Returns whether it was all that the pass under way waited for.
  bool pass_over(int seat);
  /// Names a card that was dealt unseen, or puts another in the place of a down card.
  void reveal(int seat, int index, Card card);
  /// Whether a seat that shows this card could have it. If it is new, it takes the place of the
  /// seat's first unseen card.
  bool name(int seat, Card card);
  [[nodiscard]] bool has_unseen(int seat) const {
    return std::ranges::count(cards(seat), kUnseen) > 0;
  }
  /// Every card known to be dealt, up or down, by `card_bit`.
  [[nodiscard]] std::uint64_t known() const;

  /// The highest up-card on third street, and after it the lowest board.
  [[nodiscard]] int opener(int street, Seats live) const {
    return street == 3 ? highest_up_card(live) : lowest_board(live);
  }
  /// The same, with another rule for tied boards.
  [[nodiscard]] int opener_by(TieBreak tie_break, int street, Seats live) const;
  /// Whoever that could be, if each unseen up-card were any card that is not face up.
  [[nodiscard]] Seats possible_openers(int street, Seats live) const;
  /// Whoever some room would have open: any of the tied boards, or one with an unseen card.
  [[nodiscard]] Seats openers_in_any_room(int street, Seats live) const;
  /// Of the seat's finished hand, less any unseen cards. At least five are known.
  [[nodiscard]] Low low(int seat) const { return low_of(hand_of(seat)); }
  /// The best that the seat's low could be, if its one unseen card were any not known to be dealt.
  [[nodiscard]] Low best_possible_low(int seat) const;
  /// Of winners who split a pot, the lowest number gets the first odd chip.
  [[nodiscard]] int odd_chip_priority(int seat) const;

 private:
  /// Who is due a card on a new pass. Nobody means a community card.
  [[nodiscard]] Seats due(int street, Seats live) const {
    constexpr int kAlwaysEnough = kMaxSeats + 2;
    return street == 7 && cards_left_ < kAlwaysEnough && will_run_short(6, live) ? Seats() : live;
  }
  template <class Sink>
  void give(int seat, int index, Card card, bool seen_by_all, Sink& sink);
  template <class Sink>
  void give_community(Card card, Seats live, Sink& sink);
  void turn_up(int seat, Card card);
  [[nodiscard]] RankCounts hand_of(int seat) const;
  [[nodiscard]] int highest_up_card(Seats live) const;
  [[nodiscard]] int lowest_board(Seats live) const;
  [[nodiscard]] int opener_of_tied(int first, int second) const;
  [[nodiscard]] std::int64_t claim_to_open(int street, int seat, std::span<const Card> board) const;

  BySeat<RankCounts> boards_{};
  BySeat<std::array<Card, 8>> cards_{};
  BySeat<std::uint8_t> counts_{};
  std::uint64_t exposed_ = 0;
  Seats waiting_;  // for a card, on a pass that has begun
  Seats sharers_;
  int cards_left_ = kDeckSize;
  Card community_ = kUnseen;
  std::uint8_t reserve_;
  TieBreak tie_break_;
  OddChip odd_chip_;
};

template <class Draw, class Sink>
void Boards::deal_street(Draw& draw, int street, Seats live, Sink& sink) {
  assert(waiting_.empty());
  const Seats seats = due(street, live);
  const int last = street - 1;
  int left = cards_left_;  // not in memory, which each card's byte might overwrite
  if (last == 2) {
    for (int index = 0; index < 2; ++index) {
      for (const int seat : seats) {
        cards_[seat][index] = draw(seat, index);
        --left;
      }
    }
  }
  const auto pass = [&](auto face_up) {
    for (const int seat : seats) {
      give(seat, last, draw(seat, last), face_up, sink);
      --left;
    }
  };
  is_up_card(last) ? pass(std::true_type()) : pass(std::false_type());
  assert(left >= 0);
  cards_left_ = left;
  if (seats.empty()) give_community(draw(kNoSeat, last), live, sink);
}

template <class Sink>
void Boards::give(int seat, int index, Card card, bool seen_by_all, Sink& sink) {
  cards_[seat][index] = card;
  counts_[seat] = static_cast<std::uint8_t>(index + 1);
  if (seen_by_all) turn_up(seat, card);
  if constexpr (kLogs<Sink>) {
    if (index < 2) return;
    log_event(sink, EventKind::deal, index + 1, seat);
    for (const Card dealt : cards(seat).last(index == 2 ? 3 : 1))
      sink.back().cards.push_back(dealt);
  }
}

template <class Sink>
void Boards::give_community(Card card, Seats live, Sink& sink) {
  --cards_left_;
  community_ = card;
  sharers_ = live;
  exposed_ |= card_bit(card);
  if constexpr (kLogs<Sink>) {
    log_event(sink, EventKind::deal, 7, kNoSeat);
    sink.back().cards.push_back(card);
  }
}

inline void Boards::turn_up(int seat, Card card) {
  boards_[seat].add(card);
  exposed_ |= card_bit(card);
}

inline RankCounts Boards::hand_of(int seat) const {
  RankCounts counts = boards_[seat];
  const std::array<Card, 8>& own = cards_[seat];
  counts.add(own[0]);
  counts.add(own[1]);
  counts.add(community_ == kUnseen ? own[6] : community_);
  return counts;
}

// An unseen card's order is above a king's, but then the opener is chosen afterwards.
inline int Boards::highest_up_card(Seats live) const {
  int highest = 0;
  for (const int seat : live) {
    highest = std::max(highest, low_order(cards_[seat][2]) * kMaxSeats + seat);
  }
  return highest % kMaxSeats;
}

// One number holds a board and its seat, so that finding the lowest takes no branch.
inline int Boards::lowest_board(Seats live) const {
  std::uint64_t best = ~std::uint64_t{0};
  for (const int seat : live) {
    const std::uint64_t board = std::uint64_t{board_value(boards_[seat])} * kMaxSeats;
    if ((board ^ best) < kMaxSeats) [[unlikely]] {
      best = board + opener_of_tied(static_cast<int>(best % kMaxSeats), seat);
    }
    best = std::min(best, board + seat);
  }
  return static_cast<int>(best % kMaxSeats);
}

}  // namespace razz::detail
