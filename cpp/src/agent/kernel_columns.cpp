// The columns that read cards. Compiled once for each instruction set, and for none.
#include "agent/column_kernel.hpp"
#include "eval/simd_ranks.hpp"

namespace razz::detail::RAZZ_ISA {
namespace {

template <int kNth>
void lower_to(CardRows cards, int nth, const uint8_t* live, int seat, uint8_t* answers,
              size_t size) {
  if constexpr (kNth < 7) {
    if (nth > kNth) return lower_to<kNth + 1>(cards, nth, live, seat, answers, size);
  }
  for (size_t at = 0; at < size; at += kWidth) {
    Lowest<kNth> lowest;
    for (size_t card = 0; card < cards.count; ++card)
      lowest.add(rank_of(load(cards.rows[card] + at)));
    const Bytes rank = pick(has(load(live + at), 1 << seat), lowest.ranks[kNth - 1], kNoRank);
    store(answers + at, min(load(answers + at), rank));
  }
}

void count_outs(CardRows own, CardRows others, uint8_t* answers, size_t size) {
  for (size_t at = 0; at < size; at += kWidth) {
    Outs outs(min(load(answers + at), kNoRank));
    for (size_t card = 0; card < own.count; ++card) outs.hold(rank_of(load(own.rows[card] + at)));
    for (size_t card = 0; card < others.count; ++card) {
      outs.see(rank_of(load(others.rows[card] + at)));
    }
    store(answers + at, outs.count());
  }
}

}  // namespace

extern const ColumnKernel kColumns{lower_to<1>, count_outs};

}  // namespace razz::detail::RAZZ_ISA
