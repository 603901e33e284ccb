#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace razz {

using Chips = std::int64_t;

inline constexpr Chips kMaxStack = 1'000'000'000'000;
inline constexpr Chips kMaxBet = 1'000'000'000;

/// Who opens when the best boards tie.
enum class TieBreak : std::uint8_t { low_suit, high_suit, seat };

/// Who gets the chips left over when a pot is split.
enum class OddChip : std::uint8_t { low_card, high_card, seat };

/// Whether the next player must bring in when the highest card is all-in, or may fold instead.
enum class PassedBringIn : std::uint8_t { must, optional };

/// The stakes and house rules. `Rules{.small_bet = 20}` scales the other stakes to suit.
struct Rules {
  Chips small_bet = 10;
  Chips big_bet = 2 * small_bet;
  Chips ante = small_bet / 5;
  Chips bring_in = small_bet / 2;
  int max_bets = 4;
  bool uncapped_heads_up = false;
  TieBreak tie_break = TieBreak::low_suit;
  OddChip odd_chip = OddChip::low_card;
  int deck_reserve = 0;
  bool free_fold = false;
  int rake_bps = 0;
  std::optional<Chips> rake_cap = std::nullopt;
  /// The smallest chip in play. The stakes must be multiples of it, and their defaults above cannot
  /// see it: give `ante` and `bring_in` too where they are not.
  Chips chip = 1;
  PassedBringIn passed_bring_in = PassedBringIn::must;

  friend bool operator==(const Rules&, const Rules&) = default;
};

/// Throws an Error that names the first field out of range.
void validate(const Rules& rules);

namespace detail {

inline constexpr int kHighestCap = 100;

/// The most that one hand can cost one player.
Chips most_a_hand_costs(const Rules& rules);

/// No player acts more often than this on one street.
int most_turns_on_a_street(const Rules& rules, int players);

/// Throws unless there are 2 to 8 stacks, each in range.
void check_stacks(std::span<const Chips> stacks);

}  // namespace detail
}  // namespace razz
