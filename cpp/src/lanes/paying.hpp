#pragma once

// Paying where the sums alone are wanted, there is no rake, and every pot fits 16 bits.
#include "lanes/lane_group.hpp"

namespace razz::detail::RAZZ_ISA {

/// The sums of each two neighbours' products, all taken as signed.
RAZZ_INLINE U32 dot_pairs(U16 a, U16 b) {
#ifdef RAZZ_X86
  return reinterpret_cast<U32>(
      RAZZ_X86(madd_epi16)(reinterpret_cast<Register>(a), reinterpret_cast<Register>(b)));
#elif defined(__wasm_simd128__)
  return reinterpret_cast<U32>(
      wasm_i32x4_dot_i16x8(reinterpret_cast<v128_t>(a), reinterpret_cast<v128_t>(b)));
#else
  const auto x = reinterpret_cast<int16x8_t>(a);
  const auto y = reinterpret_cast<int16x8_t>(b);
  return reinterpret_cast<U32>(
      vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y)));
#endif
}

RAZZ_INLINE U64 add_pairs(U32 numbers) {
  return (reinterpret_cast<U64>(numbers) & 0xFFFF'FFFF) + (reinterpret_cast<U64>(numbers) >> 32);
}

/// Adds the results of the tables that are over to `tables.counts`.
RAZZ_INLINE void pay(Tables& tables, const Setup& setup) {
  const int players = setup.players;
  const lanes::Units units = setup.units;
  U32 net[lanes::kSeats]{};
  U64 squares[lanes::kSeats]{};
  for (LaneGroup group{0}; group.first < tables.count; group.first += kWidth) {
    const Mask over = group[tables.phase] == lanes::kOver;
    if (!any(over)) continue;
    tables.counts.paid += count(over);
    // The even tables, and then the odd ones.
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; ++half) {
      const auto counted = static_cast<U16>(0 - widen<U16>(only(over, 1), half));
      const U16 winner = widen<U16>(group[tables.winner], half);
      U16 paid[lanes::kSeats];
      U16 pot{};
      for (int seat = 0; seat < players; ++seat) {
        const U16 small = widen<U16>(group[tables.small_bets[seat]], half);
        const U16 big = widen<U16>(group[tables.big_bets[seat]], half);
        paid[seat] = counted & (units.ante + (small & 1) * units.bring_in +
                                (small >> 1) * units.small_bet + (big >> 1) * units.big_bet);
        pot += paid[seat];
      }
      for (int seat = 0; seat < players; ++seat) {
        const U16 result = (winner == static_cast<uint16_t>(seat) ? pot : U16{}) - paid[seat];
        if (seat == 0) store_as(tables.first_results[half] + group.first / 2, result);
        net[seat] += dot_pairs(result, U16{} + 1);
        squares[seat] += add_pairs(dot_pairs(result, result));
      }
    }
  }
  for (int seat = 0; seat < players; ++seat) {
    tables.counts.net[seat] += static_cast<int32_t>(total_of(add_pairs(net[seat])));
    tables.counts.net_squared[seat] += total_of(squares[seat]);
  }
}

}  // namespace razz::detail::RAZZ_ISA
