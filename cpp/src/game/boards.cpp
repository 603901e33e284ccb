#include "razz/detail/game/boards.hpp"

#include <limits>
#include <utility>

namespace razz::detail {
namespace {

std::span<const Card> up_cards(std::span<const Card> own) {
  return own.subspan(2, std::min<std::size_t>(own.size() - 2, 4));
}

// Calls `use` on each board that `board` could be. Of a rank it tries only the highest suits left,
// or the lowest, since no other choice can make a tie go further either way.
template <class Use>
// NOLINTNEXTLINE(misc-no-recursion): a level an unseen card
void for_each_filling(Holding board, std::uint64_t gone, int least_rank, bool high_suits,
                      const Use& use) {
  Card* const place = std::ranges::find(board, kUnseen);
  if (place == board.end()) {
    use(board);
    return;
  }
  for (int rank = least_rank; rank < kRanks; ++rank) {
    for (int suit = 0; suit < 4; ++suit) {
      *place = static_cast<Card>(4 * rank + (high_suits ? 3 - suit : suit));
      if ((gone & card_bit(*place)) != 0) continue;
      for_each_filling(board, gone | card_bit(*place), rank, high_suits, use);
      break;
    }
  }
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

bool Boards::pass_over(int seat) {
  const bool was_the_last = waiting_ == Seats::of(seat);
  waiting_.remove(seat);
  return was_the_last;
}

void Boards::reveal(int seat, int index, Card card) {
  assert(cards_[seat][index] == kUnseen || !is_up_card(index));
  cards_[seat][index] = card;
  if (is_up_card(index)) turn_up(seat, card);
}

bool Boards::name(int seat, Card card) {
  const std::span<const Card> own = cards(seat);
  if (card == community_ || std::ranges::count(own, card) > 0) return true;
  const auto place = std::ranges::find(own, kUnseen);
  if (place == own.end()) return false;
  reveal(seat, static_cast<int>(place - own.begin()), card);
  return true;
}

std::uint64_t Boards::known() const {
  std::uint64_t known = exposed_;
  for (const int seat : Seats::first(kMaxSeats)) {
    for (const Card card : cards(seat)) known |= card == kUnseen ? 0 : card_bit(card);
  }
  return known;
}

int Boards::opener_by(TieBreak tie_break, int street, Seats live) const {
  Boards other = *this;
  other.tie_break_ = tie_break;
  return other.opener(street, live);
}

// The lowest number opens.
std::int64_t Boards::claim_to_open(int street, int seat, std::span<const Card> board) const {
  const int high_card = low_order(std::ranges::max(board, {}, low_order));
  if (street == 3) return -high_card;
  int tie = tie_break_ == TieBreak::low_suit ? high_card : kDeckSize - 1 - high_card;
  if (tie_break_ == TieBreak::seat) tie = seat;
  return std::int64_t{board_value(RankCounts(board))} * kDeckSize + tie;
}

// Down cards are left out of it, or the answer would tell of them.
Seats Boards::possible_openers(int street, Seats live) const {
  BySeat<std::int64_t> best{};
  BySeat<std::int64_t> worst{};
  for (const int seat : live) {
    best[seat] = std::numeric_limits<std::int64_t>::max();
    worst[seat] = std::numeric_limits<std::int64_t>::min();
    Holding board;
    for (const Card card : up_cards(cards(seat))) board.push_back(card);
    for (const bool high_suits : {false, true}) {
      for_each_filling(board, exposed_, 0, high_suits, [&](const Holding& filled) {
        const std::int64_t claim = claim_to_open(street, seat, filled);
        best[seat] = std::min(best[seat], claim);
        worst[seat] = std::max(worst[seat], claim);
      });
    }
  }
  Seats openers = live;
  for (const int seat : live) {
    for (const int other : live) {
      if (worst[other] < best[seat]) openers.remove(seat);
    }
  }
  return openers;
}

Seats Boards::openers_in_any_room(int street, Seats live) const {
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
  const std::uint64_t gone = known();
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
