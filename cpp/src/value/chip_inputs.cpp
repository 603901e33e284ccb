#include "value/chip_inputs.hpp"

#include <algorithm>

#include "razz/detail/game/pots.hpp"

namespace razz::detail::value {
namespace {

// More bets than this are too rare to change a value.
constexpr int kCapThatCounts = 6;

int cap_heads_up(const Rules& rules) {
  return rules.uncapped_heads_up ? kCapThatCounts : std::min(rules.max_bets, kCapThatCounts);
}

// The part of some more big bets that would be raked, in tenths.
float rake_on_more(const Rules& rules, Chips pot, int bets) {
  const Chips more = bets * rules.big_bet;
  const auto rake = [&rules](Chips all) { return SidePots::rake_on(rules, 7, all, all, 0); };
  return static_cast<float>(10 * static_cast<double>(rake(pot + more) - rake(pot)) /
                            static_cast<double>(more));
}

}  // namespace

ChipInputs::ChipInputs(const Rules& rules, Chips pot, Chips stack, double opens) {
  const auto bet = static_cast<double>(rules.big_bet);
  const auto in_bets = [bet](Chips chips) { return static_cast<double>(chips) / bet; };
  const auto pot_beside = [size = in_bets(pot)](double bets) {
    return static_cast<float>(size / (size + bets));
  };
  const auto stack_up_to = [size = in_bets(stack)](double bets) {
    return static_cast<float>(std::min(size / bets, 1.0));
  };
  numbers = {static_cast<float>(opens),
             pot_beside(1),
             pot_beside(4),
             pot_beside(16),
             stack_up_to(1),
             stack_up_to(2),
             stack_up_to(3),
             stack_up_to(5),
             stack_up_to(kDeepStack),
             4 / static_cast<float>(cap_heads_up(rules)),
             rake_on_more(rules, pot, 2),
             rake_on_more(rules, pot, 8),
             static_cast<float>(std::clamp(in_bets(rules.small_bet), 0.4, 0.6))};
  unit = bet * pot_beside(2) * stack_up_to(1);
}

std::string gap_in_coverage(const Rules& rules, int street, Chips pot, int dead_cards) {
  if (cap_heads_up(rules) < kLowestCap)
    return "a cap of fewer than " + std::to_string(kLowestCap) + " bets";
  if (rules.rake_bps > kMostRakeBps)
    return "a rake above " + std::to_string(kMostRakeBps / 100) + "%";
  if (dead_cards > kMostDeadCards)
    return "more than " + std::to_string(kMostDeadCards) + " dead cards";
  if (street == 3 &&
      (5 * rules.small_bet < 2 * rules.big_bet || 5 * rules.small_bet > 3 * rules.big_bet))
    return "a small bet below 40% or above 60% of the big bet";
  if (5 * pot < rules.big_bet)
    return "a street that can end with under a fifth of a big bet in the pot";
  return {};
}

}  // namespace razz::detail::value
