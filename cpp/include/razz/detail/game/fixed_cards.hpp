#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "razz/card.hpp"
#include "razz/detail/system/random.hpp"
#include "razz/seats.hpp"

namespace razz::detail {

/// The cards that a run gives to certain seats. They are drawn before any other, and their slots
/// are numbered in dealing order.
class FixedCards {
 public:
  /// `seats` is by the index of a card in a hand: who has that card fixed.
  explicit FixedCards(const std::array<Seats, 7>& seats) : seats_(seats) {
    for (std::size_t index = 0; index < seats.size(); ++index)
      first_slots_[index + 1] = first_slots_[index] + seats[index].size();
  }
  FixedCards(const FixedCards&) = delete;
  FixedCards(FixedCards&&) = delete;
  FixedCards& operator=(const FixedCards&) = delete;
  FixedCards& operator=(FixedCards&&) = delete;
  virtual ~FixedCards() = default;

  [[nodiscard]] int size() const { return first_slots_.back(); }
  [[nodiscard]] Seats seats(int index) const { return seats_[index]; }
  [[nodiscard]] int slot(int seat, int index) const {
    return first_slots_[index] + place_among(seats_[index], seat);
  }

  /// For `count` hands of a run, from number `first`: hand n's go to `out[slot * stride + n]`.
  virtual void draw(Stream run, std::int64_t first, std::size_t count, Card* out,
                    std::size_t stride) const = 0;

 private:
  std::array<Seats, 7> seats_;
  std::array<int, 8> first_slots_{};
};

}  // namespace razz::detail
