#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

namespace razz {

inline constexpr int kMaxSeats = 8;
inline constexpr int kNoSeat = -1;

template <class T>
using BySeat = std::array<T, kMaxSeats>;

/// A set of seats. It iterates in seat order.
class Seats {
 public:
  constexpr Seats() = default;

  static constexpr Seats of(int seat) { return Seats(1U << seat); }
  /// Bit n is for seat n.
  static constexpr Seats of_bits(std::uint8_t bits) { return Seats(bits); }
  static constexpr Seats first(int count) { return Seats((1U << count) - 1); }

  [[nodiscard]] constexpr std::uint8_t bits() const { return static_cast<std::uint8_t>(bits_); }
  /// kNoSeat is in no set.
  [[nodiscard]] constexpr bool has(int seat) const { return (bits_ >> (seat & 31) & 1) != 0; }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool several() const { return !rest().empty(); }
  [[nodiscard]] constexpr int size() const { return std::popcount(bits_); }

  [[nodiscard]] constexpr int front() const {
    assert(!empty());
    return std::countr_zero(bits_);
  }

  /// All but the first.
  [[nodiscard]] constexpr Seats rest() const { return Seats(bits_ & (bits_ - 1)); }

  /// The first of these seats clockwise from `seat`, which is itself tried first.
  [[nodiscard]] constexpr int clockwise_from(int seat) const {
    assert(!empty());
    // The top bit spares `front` a test for zero.
    const Seats onwards((bits_ | bits_ << kMaxSeats) >> seat | 1U << 31);
    return (seat + onwards.front()) & (kMaxSeats - 1);
  }

  constexpr void add(int seat, bool whether = true) { bits_ |= unsigned{whether} << seat; }
  constexpr void remove(int seat) { *this = without(seat); }
  [[nodiscard]] constexpr Seats without(int seat) const { return *this - of(seat); }

  friend constexpr Seats operator|(Seats a, Seats b) { return Seats(a.bits_ | b.bits_); }
  friend constexpr Seats operator&(Seats a, Seats b) { return Seats(a.bits_ & b.bits_); }
  friend constexpr Seats operator-(Seats a, Seats b) { return Seats(a.bits_ & ~b.bits_); }
  friend constexpr bool operator==(Seats, Seats) = default;

  // A set serves as its own iterator.
  [[nodiscard]] constexpr Seats begin() const { return *this; }
  [[nodiscard]] static constexpr Seats end() { return {}; }
  constexpr int operator*() const { return front(); }
  constexpr Seats& operator++() { return *this = rest(); }

 private:
  constexpr explicit Seats(unsigned bits) : bits_(bits) {}

  unsigned bits_ = 0;
};

namespace detail {

/// How many of `seats` come before `seat`.
constexpr int place_among(Seats seats, int seat) { return (seats & Seats::first(seat)).size(); }

}  // namespace detail
}  // namespace razz
