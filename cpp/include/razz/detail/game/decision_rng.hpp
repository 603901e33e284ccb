#pragma once

#include <cstdint>
#include <utility>

#include "razz/detail/system/random.hpp"
#include "razz/seats.hpp"

namespace razz::detail {

/// The uniform number that comes with each decision. Seats take turns at the words of the deal's
/// stream, so that what one seat does never shifts another's numbers.
class DecisionRng {
 public:
  /// Few enough bits for a float32 to hold a roll exactly.
  static constexpr int kBits = 24;

  DecisionRng(Stream stream, int players) : stream_(stream) {
    for (int seat = 0; seat < players; ++seat) ready_[seat] = draw(seat);
  }

  /// The number for this seat's next decision.
  [[nodiscard]] std::uint32_t peek(int seat) const { return ready_[seat]; }

  /// Each number is made one decision early, so that the player need not wait for the mixing.
  std::uint32_t roll(int seat) { return std::exchange(ready_[seat], draw(seat)); }

  /// Chooses the number for the seat's next decision.
  void set_next(int seat, std::uint32_t roll) { ready_[seat] = roll; }

  [[nodiscard]] Stream stream() const { return stream_; }

 private:
  std::uint32_t draw(int seat) {
    return stream_.top_bits(std::exchange(next_[seat], next_[seat] + kMaxSeats), kBits);
  }

  Stream stream_;
  BySeat<std::uint32_t> next_{0, 1, 2, 3, 4, 5, 6, 7};
  BySeat<std::uint32_t> ready_{};
};

}  // namespace razz::detail
