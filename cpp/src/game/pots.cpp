#include "razz/detail/game/pots.hpp"

namespace razz::detail {
namespace {

template <class Number>
int lowest_of(Seats seats, const Number& number) {
  int lowest = seats.front();
  for (const int seat : seats.rest()) lowest = number(seat) < number(lowest) ? seat : lowest;
  return lowest;
}

}  // namespace

void SidePots::give_up(int seat) {
  given_up_.add(seat);
  turns_[seat] = static_cast<std::uint8_t>(given_up_.size());
}

void SidePots::keep_claims_of(Seats seats, Seats live, const BySeat<Chips>& wagers) {
  const Seats everyone = live | given_up_;
  for (const int seat : given_up_ - seats) {
    for (const int other : everyone) {
      const bool stayed_longer = live.has(other) || turns_[other] > turns_[seat];
      if (stayed_longer && wagers[other] >= wagers[seat]) given_up_.remove(seat);
    }
  }
}

int SidePots::last_to_give_up(Seats seats) const {
  return lowest_of(seats, [this](int seat) { return -turns_[seat]; });
}

void SidePots::split(Pot& pot, Chips chip, const BySeat<int>& priority) {
  const auto place = [&priority](int seat) { return priority[seat]; };
  const Chips paid = pot.amount - pot.rake;
  pot.odd_chip_size = chip;
  for (Chips odd = paid / chip % pot.winners.size(); odd > 0; --odd) {
    pot.odd_chips.add(lowest_of(pot.winners - pot.odd_chips, place));
  }
  pot.remainder = paid % chip;
  if (pot.remainder > 0) pot.remainder_seat = lowest_of(pot.winners, place);
}

}  // namespace razz::detail
