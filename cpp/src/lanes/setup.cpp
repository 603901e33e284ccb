#include "lanes/setup.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "policy/charts.hpp"
#include "policy/chip_features.hpp"
#include "system/backend.hpp"

namespace razz::detail {

RAZZ_COPIES(lanes::Kernel, kLanes);

namespace lanes {
namespace {

// A built-in player, or none for an external agent.
using Seated = std::optional<Player>;

static_assert(kSeats == kMaxSeats && kNoCard == kUnseen);

// `behind` is what the seat has after the ante.
void set_limits(Setup& setup, int seat, Chips behind) {
  constexpr int kMost = 3 * 2 * kMostWagers;
  for (const int size : {0, 1}) {
    // The more that is spent, the less is left.
    int amount = kMost;
    for (int spent = 0; spent < kAmounts; ++spent) {
      while (amount > 0 && setup.chips[0][spent] + setup.chips[size][amount] >= behind) amount -= 2;
      setup.limits[size][seat][spent] = static_cast<std::uint8_t>(amount);
    }
  }
}

Units units_for(const Match& match) {
  const Rules& rules = match.rules();
  const Chips unit =
      std::gcd(std::gcd(rules.ante, rules.bring_in), std::gcd(rules.small_bet, rules.big_bet));
  const Chips most = rules.ante + kMostWagers * (2 * rules.small_bet + 3 * rules.big_bet);
  const bool fits = match.players() * most / unit <= std::numeric_limits<std::int16_t>::max();
  if (!fits || rules.rake_bps > 0 || match.duplicate()) return {};
  const auto of = [unit](Chips stake) { return static_cast<std::uint16_t>(stake / unit); };
  return {unit, of(rules.ante), of(rules.bring_in), of(rules.small_bet), of(rules.big_bet)};
}

void seat_policies(const Match& match, const Lineup& lineup, int shift, Setup& setup) {
  for (int seat = 0; seat < match.players(); ++seat) {
    const int player = match.player_in(seat, shift);
    if (!lineup.takes_rows(player)) continue;
    const Policy* const policy = lineup[player]->traits().policy;
    auto* own = setup.policies;
    while (own->policy != nullptr && own->policy != policy) ++own;
    *own = {policy, static_cast<std::uint8_t>(own->seats | 1 << seat)};
  }
}

Setup setup_for(const Match& match, std::span<const Seated> players, int shift) {
  const Rules& rules = match.rules();
  Setup setup{.players = match.players(),
              .deck_reserve = rules.deck_reserve,
              .duplicate = match.duplicate(),
              .free_fold = rules.free_fold,
              .uncapped_heads_up = rules.uncapped_heads_up,
              .ties_by_suit = rules.tie_break != TieBreak::seat,
              .high_suit_opens = rules.tie_break == TieBreak::high_suit,
              .has_external = std::ranges::count(players, Seated()) > 0,
              .short_stacks = std::ranges::min(match.stacks()) <= most_a_hand_costs(rules),
              .cap = static_cast<std::uint8_t>(2 * std::min(rules.max_bets, kMostWagers + 1)),
              .stakes = StakesClass(rules).packed(),
              .ante = rules.ante,
              .units = units_for(match)};
  for (int amount = 0; amount < kAmounts; ++amount) {
    setup.chips[0][amount] = amount / 2 * rules.small_bet + amount % 2 * rules.bring_in;
    setup.chips[1][amount] = amount / 2 * rules.big_bet;
    for (const int size : {0, 1}) {
      setup.floats[size][amount] = static_cast<float>(setup.chips[size][amount]);
    }
  }
  if (const FixedCards* const fixed = match.fixed_cards()) {
    setup.fixed_count = setup.first_slots[7] = static_cast<std::uint8_t>(fixed->size());
    for (int index = 0; index < 7; ++index) {
      setup.fixed_seats[index] = fixed->seats(index).bits();
      setup.first_slots[index] = static_cast<std::uint8_t>(fixed->slot(0, index));
    }
  }
  for (int bring_ins = 0; bring_ins <= kSeats; ++bring_ins) {
    const Chips dead = rules.ante * match.players() + rules.bring_in * bring_ins;
    setup.dead_quarters[bring_ins] =
        static_cast<std::uint8_t>(std::min<Chips>(4 * dead / rules.small_bet, 127));
  }
  for (int seat = 0; seat < match.players(); ++seat) {
    const int player = match.player_in(seat, shift);
    const auto add_if = [seat](std::uint8_t& seats, bool whether) {
      seats = static_cast<std::uint8_t>(seats | unsigned{whether} << seat);
    };
    add_if(setup.built_in, players[player].has_value());
    add_if(setup.random, players[player] == Player::random);
    add_if(setup.tight, players[player] == Player::tight);
    add_if(setup.loose, players[player] == Player::loose);
    setup.stacks[seat] = match.stacks()[player];
    if (setup.short_stacks) set_limits(setup, seat, match.stacks()[player] - rules.ante);
  }
  return setup;
}

}  // namespace

std::optional<Plan> plan_for(const Match& match, const Lineup& lineup, std::int64_t deals) {
  Plan plan{kLanes.current(), chart_kernel()};
  const Rules& rules = match.rules();
  const bool needs_state =
      lineup.reads_decisions() || lineup.keeps().events || lineup.cost() != Cost::microseconds;
  if (plan.kernel == nullptr || needs_state || deals < kFewestDeals ||
      std::ranges::min(match.stacks()) <= rules.ante + rules.bring_in) {
    return std::nullopt;
  }
  std::vector<Seated> players(lineup.size());
  for (int player = 0; player < lineup.size(); ++player) {
    if (const Agent* const agent = lineup[player]) players[player] = agent->traits().built_in;
  }
  for (int shift = 0; shift < match.hands_per_deal(); ++shift) {
    seat_policies(match, lineup, shift, plan.setups.emplace_back(setup_for(match, players, shift)));
  }
  return plan;
}

}  // namespace lanes
}  // namespace razz::detail
