#pragma once

// The features that are counted in chips: the stakes, and what short stacks do to a decision. The
// single decision and every batch get them here.
#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "game/public_state.hpp"
#include "policy/crosses.hpp"

namespace razz::detail {

/// Most rakes are capped, so a strategy goes by what a common pot would pay.
inline Chips common_rake_bps(const Rules& rules) {
  const Chips pot = 5 * rules.big_bet;
  if (rules.rake_bps == 0) return 0;
  return std::min<Chips>(rules.rake_bps,
                         10'000 * std::min(rules.rake_cap.value_or(pot), pot) / pot);
}

/// The values of `kAnte`, `kBringIn` and `kRake`.
struct StakesClass {
  static constexpr std::array kBringInSteps{11, 14, 18};  // in fortieths of the small bet
  static constexpr std::array kRakeSteps{50, 200, 400};

  explicit StakesClass(const Rules& rules)
      : ante(static_cast<int>(std::min<Chips>((40 * rules.ante / rules.small_bet + 1) / 2,
                                              feature::kAnte.values - 1))) {
    for (const int fortieths : kBringInSteps)
      bring_in += 40 * rules.bring_in >= fortieths * rules.small_bet ? 1 : 0;
    const Chips taken = common_rake_bps(rules);
    for (const int bps : kRakeSteps) rake += taken >= bps ? 1 : 0;
  }

  /// These rules with a rake of each class, and perhaps with a bring-in of each, by `place`.
  static std::vector<Rules> examples(Rules rules, bool any_bring_in) {
    std::vector<Rules> all;
    rules.rake_cap.reset();
    for (std::size_t step = 0; step <= (any_bring_in ? kBringInSteps.size() : 0); ++step) {
      if (any_bring_in)
        rules.bring_in = step == 0 ? 1 : (kBringInSteps[step - 1] * rules.small_bet + 39) / 40;
      for (std::size_t rake = 0; rake <= kRakeSteps.size(); ++rake) {
        rules.rake_bps = rake == 0 ? 0 : kRakeSteps[rake - 1];
        all.push_back(rules);
      }
    }
    return all;
  }
  [[nodiscard]] int place() const { return bring_in * feature::kRake.values + rake; }

  /// As `DecisionFacts::stakes`.
  [[nodiscard]] std::uint8_t packed() const {
    return static_cast<std::uint8_t>(ante | bring_in << 3 | rake << 5);
  }

  int ante;  // in twentieths of the small bet
  int bring_in = 0;
  int rake = 0;
};

/// The values of `kDepth`, `kPrice` and `kAllIn`. All are 0 where the stacks are deep.
struct ShortStacks {
  std::uint8_t depth = 0;
  std::uint8_t price = 0;
  std::uint8_t all_in = 0;
};

/// What those follow from.
struct ChipsAtStake {
  Chips small_bet = 0;
  Chips big_bet = 0;
  int max_bets = 0;
  int street = 3;
  int wagers = 0;
  int actor = kNoSeat;
  Seats live;
  Chips pot = 0;
  Chips to_call = 0;
  const BySeat<Chips>& stacks;
  const BySeat<Chips>& bets;
  Seats all_in = Seats();
  // The actor's opponents who have the least and the most for this street.
  int shortest = kNoSeat;
  int deepest = kNoSeat;

  [[nodiscard]] Chips chips_of(int seat) const { return stacks[seat] + bets[seat]; }

  /// Sets `all_in`, `shortest` and `deepest` from the rest.
  ChipsAtStake& compare_stacks() {
    const Seats others = live.without(actor);
    shortest = deepest = others.front();
    for (const int seat : others) {
      shortest = chips_of(seat) < chips_of(shortest) ? seat : shortest;
      deepest = chips_of(seat) > chips_of(deepest) ? seat : deepest;
      all_in.add(seat, stacks[seat] == 0);
    }
    return *this;
  }
};

/// By a number, how many of `steps` it has reached.
template <std::size_t kSize>
constexpr std::array<std::uint8_t, kSize> steps_reached(std::initializer_list<std::size_t> steps) {
  std::array<std::uint8_t, kSize> reached{};
  for (const std::size_t step : steps) {
    for (std::size_t number = step; number < kSize; ++number) ++reached[number];
  }
  return reached;
}

/// A stack that has more after its ante starts the hand deep.
inline Chips one_wager_a_street(const Rules& rules) {
  return 2 * rules.small_bet + 3 * rules.big_bet;
}

/// Stacks are deep if they cover one more wager now and one on each street to come. The default
/// ones always do.
inline ShortStacks short_stacks_in(const ChipsAtStake& now) {
  // By the odds on a call, in halves; and by the quarters of a bet that would be left after it.
  static constexpr auto kPrices = steps_reached<49>({3, 4, 5, 6, 8, 10, 13, 16, 20, 24, 32, 48});
  static constexpr auto kDepths = steps_reached<22>({1, 2, 3, 5, 7, 9, 13, 21});

  const Chips bet = now.street < 5 ? now.small_bet : now.big_bet;
  const Chips next = std::max(now.wagers, std::min(now.wagers + 1, now.max_bets)) * bet;
  const Chips later =
      (now.street == 3 ? now.small_bet : 0) + std::min(7 - now.street, 3) * now.big_bet;
  const Chips least = now.chips_of(now.shortest);
  const Chips effective = std::min(now.chips_of(now.deepest), now.chips_of(now.actor));
  if (effective > next + later && least > next) return {};

  const Chips matched = now.bets[now.actor] + now.to_call;
  Chips winnable = now.pot;
  if (now.to_call == now.stacks[now.actor]) {
    for (const Chips other : now.bets) winnable -= std::max<Chips>(other - matched, 0);
  }

  const auto step_in = [](const auto& steps, Chips number) {
    return static_cast<std::uint8_t>(1 +
                                     steps[std::clamp<Chips>(number, 0, std::ssize(steps) - 1)]);
  };
  // It takes no branch on these, which cannot be predicted.
  const int price = step_in(kPrices, 2 * winnable / std::max<Chips>(now.to_call, 1));
  const int some = now.all_in.empty() ? 0 : 1;
  const int every = now.all_in == now.live.without(now.actor) ? 1 : 0;
  return {step_in(kDepths, (4 * (effective - matched) + bet - 1) / bet),
          static_cast<std::uint8_t>(price * int{now.to_call > 0}),
          static_cast<std::uint8_t>((int{least <= next} | some) + some + every)};
}

inline ShortStacks short_stacks_in(const PublicState& state) {
  const Rules& rules = *state.rules;
  return short_stacks_in(ChipsAtStake{rules.small_bet, rules.big_bet, rules.max_bets, state.street,
                                      state.wagers, state.actor, state.live, state.pot,
                                      state.to_call, state.stacks, state.bets}
                             .compare_stacks());
}

}  // namespace razz::detail
