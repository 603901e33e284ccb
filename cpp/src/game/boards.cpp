#include "razz/detail/game/boards.hpp"

#include <limits>

namespace razz::detail {
namespace {

std::span<const Card> up_cards(std::span<const Card> own) {
  return own.subspan(2, std::min<std::size_t>(own.size() - 2, 4));
}

}  // namespace

int Boards::recipient(int street, Seats live) const {
  const Seats seats = waiting_.empty() ? due(street, live) : waiting_;
  return seats.empty() ? kNoSeat : seats.front();
}

bool Boards::deal(Card card, int street, Seats live, Log& log) {
  if (waiting_.empty()) waiting_ = due(street, live);
  if (waiting_.empty()) {
    give_community(card, live, log);
    return true;
  }
  const int index = counts_[waiting_.front()];
  give(waiting_.front(), index, card, is_up_card(index) && card != kUnseen, log);
  --cards_left_;
  waiting_ = waiting_.rest();
  return waiting_.empty() && index >= 2;
}

void Boards::reveal(int seat, int index, Card card) {
  assert(cards_[seat][index] == kUnseen);
  cards_[seat][index] = card;
  if (is_up_card(index)) turn_up(seat, card);
}

Seats Boards::possible_openers(int street, Seats live) const {
  // Lower opens.
  const auto standing = [&](int seat) -> std::int64_t {
    return street == 3 ? -std::int64_t{low_order(cards_[seat][2])} : board_value(boards_[seat]);
  };
  Seats openers;
  std::int64_t best = std::numeric_limits<std::int64_t>::max();
  for (const int seat : live) {
    openers.add(seat, std::ranges::count(up_cards(cards(seat)), kUnseen) > 0);
    if (!openers.has(seat)) best = std::min(best, standing(seat));
  }
  for (const int seat : live) openers.add(seat, standing(seat) == best);
  return openers;
}

// `first` is the lower seat.
int Boards::opener_of_tied(int first, int second) const {
  if (tie_break_ == TieBreak::seat) return first;
  const auto high_card = [this](int seat) {
    int highest = 0;
    for (const Card card : up_cards(cards(seat))) {
      if (card != kUnseen) highest = std::max(highest, low_order(card));
    }
    return highest;
  };
  const bool lower = high_card(first) <= high_card(second);
  return lower == (tie_break_ == TieBreak::low_suit) ? first : second;
}

Low Boards::best_possible_low(int seat) const {
  std::uint64_t gone = exposed_;
  for (const int other : Seats::first(kMaxSeats)) {
    for (const Card card : cards(other)) gone |= card == kUnseen ? 0 : card_bit(card);
  }
  Low best = kWorstLow;
  for (Card card = 0; card < kDeckSize; ++card) {
    RankCounts hand = hand_of(seat);
    hand.add(card);
    if ((gone & card_bit(card)) == 0) best = std::min(best, low_of(hand));
  }
  return best;
}

int Boards::odd_chip_priority(int seat) const {
  if (odd_chip_ == OddChip::seat) return seat;
  const std::array<int, 5> playing = ranks_of(low(seat));
  int priority = kDeckSize;
  for (const Card card : cards(seat)) {
    if (card == kUnseen) continue;
    if (odd_chip_ == OddChip::low_card) {
      priority = std::min(priority, low_order(card));
    } else if (std::ranges::find(playing, low_rank(card)) != playing.end()) {
      priority = std::min(priority, -low_order(card));
    }
  }
  return priority;
}

}  // namespace razz::detail
