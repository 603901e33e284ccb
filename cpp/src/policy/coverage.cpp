#include "policy/coverage.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "policy/chip_features.hpp"

namespace razz::detail {
namespace {

struct StakeInWords {
  std::string_view name;
  std::string_view whole;
  int tolerance;  // so much further makes little difference to how to play
};

constexpr std::array<StakeInWords, Coverage::kStakes> kStakesInWords{
    {{"an ante", "the small bet", 10},
     {"a bring-in", "the small bet", 12},
     {"a big bet", "the small one", 50},
     {"a rake", "a common pot", 3}}};

std::array<std::uint16_t, Coverage::kStakes> hundredths_in(const Rules& rules) {
  const auto of = [&rules](Chips stake) {
    return static_cast<std::uint16_t>(std::min<Chips>(100 * stake / rules.small_bet, 60'000));
  };
  return {of(rules.ante), of(rules.bring_in), of(rules.big_bet),
          static_cast<std::uint16_t>(common_rake_bps(rules) / 100)};
}

}  // namespace

void Coverage::add(const Rules& rules) {
  const auto capped = static_cast<std::uint8_t>(std::min(rules.max_bets, kHighestCap));
  Coverage game{.cap = rules.uncapped_heads_up ? std::uint8_t{kHighestCap} : capped,
                .cap_with_others = capped};
  std::ranges::transform(hundredths_in(rules), game.stakes.begin(),
                         [](std::uint16_t stake) { return Interval{stake, stake}; });
  add(game);
}

void Coverage::add(const Coverage& other) {
  tables = tables | other.tables;
  cap = std::max(cap, other.cap);
  cap_with_others = std::max(cap_with_others, other.cap_with_others);
  has_short_stacks = has_short_stacks || other.has_short_stacks;
  has_deep_stacks = has_deep_stacks || other.has_deep_stacks;
  std::ranges::transform(stakes, other.stakes, stakes.begin(), [](Interval one, Interval two) {
    return Interval{std::min(one.least, two.least), std::max(one.most, two.most)};
  });
}

int Coverage::table_like(int players) const {
  const Seats known = players > 2 && knows_rings() ? tables.without(1) : tables;
  int nearest = known.front() + 1;
  for (const int others : known) {
    if (std::abs(others + 1 - players) < std::abs(nearest - players)) nearest = others + 1;
  }
  return nearest;
}

std::string Coverage::gaps_at(const PublicState& state) const {
  std::string gaps;
  const auto add_gap = [&gaps](const std::string& gap) {
    gaps += (gaps.empty() ? "" : "; ") + gap;
  };
  const int like = table_like(state.players);
  if ((like == 2) != (state.players == 2) || std::abs(like - state.players) > 2)
    add_gap("a table of " + std::to_string(state.players) + ", not " + std::to_string(like));
  for (std::size_t stake = 0; const int here : hundredths_in(*state.rules)) {
    const auto [least, most] = stakes[stake];
    const auto [name, whole, tolerance] = kStakesInWords[stake++];
    if (here >= least - tolerance && here <= most + tolerance) continue;
    add_gap(std::string(name) + " of " + std::to_string(here) + "% of " + std::string(whole) +
            ", not " + (least < most ? std::to_string(least) + " to " : "") + std::to_string(most) +
            "%");
  }
  if (!has_short_stacks && short_stacks_in(state).depth > 0) add_gap("short stacks, not deep ones");
  Seats deep;
  for (const int seat : state.live)
    deep.add(seat, state.stacks[seat] > one_wager_a_street(*state.rules));
  if (!has_deep_stacks && deep.has(state.actor) && deep.several())
    add_gap("deep stacks, not short ones");
  return gaps;
}

}  // namespace razz::detail
