// The steps of `Runouts`, in vectors. Compiled once for each instruction set.
#include "equity/runout_kernel.hpp"
#include "eval/simd_ranks.hpp"
#include "system/simd_random.hpp"

namespace razz::detail::RAZZ_ISA {
namespace {

constexpr size_t kDeals = RunoutDeals::kCount;
constexpr size_t kVectors = kDeals / kWidth;

RAZZ_INLINE U16 lesser(U16 a, U16 b) { return a < b ? a : b; }

// Each number times the bound, over 2^16.
RAZZ_INLINE Bytes picks_from(U16 first, U16 second, uint16_t bound) {
#ifdef RAZZ_X86
  const auto bounds = Register(U16{} + bound);
  const Register packed = RAZZ_X86(packus_epi16)(RAZZ_X86(mulhi_epu16)(Register(first), bounds),
                                                 RAZZ_X86(mulhi_epu16)(Register(second), bounds));
#ifdef RAZZ_MASK_REGISTERS
  return Bytes::of(
      _mm512_maskz_permutexvar_epi64(0xFF, Register(U64{0, 2, 4, 6, 1, 3, 5, 7}), packed));
#else
  return Bytes::of(_mm256_permute4x64_epi64(packed, 0xD8));
#endif
#elif defined(__wasm_simd128__)
  const auto high = [bounds = wasm_u16x8_splat(bound)](U16 numbers) {
    return wasm_i16x8_shuffle(wasm_u32x4_extmul_low_u16x8(v128_t(numbers), bounds),
                              wasm_u32x4_extmul_high_u16x8(v128_t(numbers), bounds), 1, 3, 5, 7, 9,
                              11, 13, 15);
  };
  return Bytes::of(wasm_u8x16_narrow_i16x8(high(first), high(second)));
#else
  const auto high = [bound](U16 numbers) {
    return vuzp2q_u16(uint16x8_t(vmull_n_u16(vget_low_u16(uint16x8_t(numbers)), bound)),
                      uint16x8_t(vmull_high_n_u16(uint16x8_t(numbers), bound)));
  };
  return Bytes::of(vuzp1q_u8(uint8x16_t(high(first)), uint8x16_t(high(second))));
#endif
}

RAZZ_INLINE void pick_card(uint8_t* picks, uint16_t bound, uint64_t& counter) {
  const auto surplus = static_cast<uint16_t>(0x10000U % bound);
  for (bool biased = true; biased; counter += kDeals / 4 * kStep) {
    const U64 counters = spaced(kStep) + (counter + kStep);
    U16 least = ~U16{};
#pragma GCC unroll 8
    for (uint64_t i = 0; i < kVectors; ++i) {
      const auto first = U16(mix(counters + 2 * i * kWords * kStep));
      const auto second = U16(mix(counters + (2 * i + 1) * kWords * kStep));
      least = lesser(least, lesser(first * bound, second * bound));
      store(picks + i * kWidth, picks_from(first, second, bound));
    }
    biased = any(Bytes::of(least < surplus) != 0);
  }
}

// Of a rank's cards, the last hole card takes the first place.
RAZZ_INLINE void pick_holes(const RunoutPlan& plan, RunoutDeals& deals, size_t at) {
  Bytes places[16];
  for (int card = 0; card < plan.holes; ++card) {
    const Bytes rank = load(deals.cards[card] + at);
    Bytes place = lookup(plan.rank_starts, rank);
    for (int later = card + 1; later < plan.holes; ++later) {
      place = place + only(load(deals.cards[later] + at) == rank, 1);
    }
    Bytes picked = places[card] = place;
    for (int earlier = 0; earlier < card; ++earlier)
      picked = picked - only(places[earlier] < place, 1);
    store(deals.cards[card] + at, picked);
  }
}

// Puts the earlier cards back one by one: each that lands at or before a card moves it up.
RAZZ_INLINE void picks_to_places(int cards, RunoutDeals& deals) {
  for (int card = cards - 1; card > 0; --card) {
    Bytes after[kVectors];  // the place after the card's, since `>` is the quickest comparison
#pragma GCC unroll 8
    for (size_t i = 0; i < kVectors; ++i) after[i] = load(deals.cards[card] + i * kWidth) + 1;
    for (int earlier = card - 1; earlier >= 0; --earlier) {
#pragma GCC unroll 8
      for (size_t i = 0; i < kVectors; ++i) {
        after[i] = add_one(after[i] > load(deals.cards[earlier] + i * kWidth), after[i]);
      }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < kVectors; ++i) store(deals.cards[card] + i * kWidth, after[i] - 1);
  }
}

// The rank at each place in the deck. A shuffle reads sixteen, so each further sixteen are kept as
// their difference from those before.
class Deck {
 public:
  // NOLINTNEXTLINE(*-member-init): its loop sets what is used
  RAZZ_INLINE explicit Deck(const RunoutPlan& plan) : is_long_(plan.deck_size > 48) {
    const Bytes lanes = Bytes::of(spaced(0x0808'0808'0808'0808) + 0x0706'0504'0302'0100) & 15;
    Bytes before = 0;
    for (size_t i = 0; i < 4; ++i) {
      const Bytes ranks = lookup(plan.ranks + 16 * i, lanes);
      steps_[i] = ranks - before;
      before = ranks;
    }
  }

  [[nodiscard]] RAZZ_INLINE Bytes rank_at(Bytes place) const {
    const Bytes rank = step(0, place) + step(1, place) + step(2, place);
    return is_long_ ? rank + step(3, place) : rank;
  }

 private:
  [[nodiscard]] RAZZ_INLINE Bytes step(int i, Bytes place) const {
    return shuffle_or_zero(steps_[i], place - 16 * i);
  }

  bool is_long_;
  Bytes steps_[4];
};

uint64_t play(const RunoutPlan& plan, uint64_t counter, RunoutDeals& deals, size_t size,
              int64_t* wins) {
  for (size_t at = 0; at < kDeals; at += kWidth) pick_holes(plan, deals, at);
  for (int card = plan.holes; card < plan.cards; ++card) {
    pick_card(deals.cards[card], static_cast<uint16_t>(plan.deck_size - card), counter);
  }
  picks_to_places(plan.cards, deals);

  const Deck deck(plan);
  for (uint64_t& bits : deals.undecided) bits = 0;
  for (size_t at = 0; at < size; at += kWidth) {
    Showdown showdown;  // NOLINT(*-member-init): each player's keys are set before they are read
    for (int seat = 0; seat < plan.player_count; ++seat) {
      const RunoutPlan::Player& player = plan.players[seat];
      Lowest<5> low;
      for (int i = 0; i < 5; ++i) low.ranks[i] = player.known[i];
      for (int i = 0; i < player.hidden_count; ++i) {
        low.add(deck.rank_at(load(deals.cards[player.hidden[i]] + at)));
      }
      showdown.show(seat, low);
    }
    const Bytes best = showdown.best((1 << plan.player_count) - 1, plan.player_count);
    const Bytes winners = only(showdown.is_made(best), best);
    store(deals.winners + at, winners);
    const uint64_t wanted = ~uint64_t{0} >> (64 - (size - at < kWidth ? size - at : kWidth));
    for (int seat = 0; seat < plan.player_count; ++seat) {
      wins[1 << seat] += __builtin_popcountll(bits_of(winners == bit(seat)) & wanted);
    }
    deals.undecided[at / 64] |= (bits_of(several(best)) & wanted) << at % 64;
  }
  return counter;
}

}  // namespace

extern const RunoutKernel kRunouts{play};

}  // namespace razz::detail::RAZZ_ISA
