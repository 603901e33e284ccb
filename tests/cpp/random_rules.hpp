#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "razz/detail/system/random.hpp"
#include "razz/rules.hpp"

namespace razz::testing {

using detail::Stream;

inline Chips up_to(Chips most, Stream& stream) {
  return static_cast<Chips>(stream.next_word() % static_cast<std::uint64_t>(most + 1));
}
inline bool one_in(int n, Stream& stream) { return up_to(n - 1, stream) == 0; }

inline Rules random_rules(Stream& stream) {
  const Chips small = 2 + up_to(one_in(8, stream) ? kMaxBet - 2 : 20, stream);
  return {.small_bet = small,
          .big_bet = std::min(kMaxBet, small + up_to(2 * small, stream)),
          .ante = up_to(small, stream),
          .bring_in = 1 + up_to(small - 2, stream),
          .max_bets = static_cast<int>(1 + up_to(one_in(16, stream) ? 99 : 4, stream)),
          .uncapped_heads_up = one_in(2, stream),
          .tie_break = static_cast<TieBreak>(up_to(2, stream)),
          .odd_chip = static_cast<OddChip>(up_to(2, stream)),
          .deck_reserve = static_cast<int>(up_to(2, stream)),
          .free_fold = one_in(2, stream),
          .rake_bps = one_in(2, stream) ? 0 : static_cast<int>(up_to(10'000, stream)),
          .rake_cap = one_in(2, stream) ? std::optional(up_to(3 * small, stream)) : std::nullopt,
          .passed_bring_in = static_cast<PassedBringIn>(up_to(1, stream))};
}

inline Rules in_larger_chips(Rules rules, Chips chip) {
  if (std::max(rules.big_bet, rules.ante) * chip > kMaxBet) return rules;
  for (Chips* stake : {&rules.small_bet, &rules.big_bet, &rules.ante, &rules.bring_in})
    *stake *= chip;
  rules.chip = chip;
  return rules;
}

}  // namespace razz::testing
