#include "policy/training_config.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <string>

#include "policy/chip_features.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {

void TrainingConfig::check_games() const {
  check_range("the number of rules", std::ssize(rules), 1, kMostGames);
  check_range("the number of sets of stacks", std::ssize(stacks), 0, kMostGames);
  for (const Rules& one : rules) validate(one);
  const int players = static_cast<int>(std::bit_width(tables.bits()));
  for (const std::vector<Chips>& some : stacks) {
    if (some.size() != 1 && (std::ssize(some) < players || std::ssize(some) > kMaxSeats)) {
      throw Error("a table has " + std::to_string(players) + " players, but a set of stacks has " +
                  std::to_string(some.size()) + ": give one for each, or one for all");
    }
    for (const Chips stack : some) check_range("a stack", stack, 1, kMaxStack);
  }
}

Coverage TrainingConfig::coverage() const {
  Chips shortest = kMaxStack;
  Chips deepest = stacks.empty() ? kMaxStack : 0;  // that two players both have
  for (std::vector<Chips> some : stacks) {
    shortest = std::min(shortest, std::ranges::min(some));
    some.resize(std::bit_width(tables.bits()), Chips{some.front()});
    std::ranges::sort(some, std::greater());
    deepest = std::max(deepest, some[1]);
  }
  Coverage all = start.value_or(Coverage());
  for (const Rules& one : rules) {
    all.add(one);
    all.add(Coverage{.tables = tables,
                     .has_short_stacks = shortest <= most_a_hand_costs(one),
                     .has_deep_stacks = deepest - one.ante > one_wager_a_street(one)});
  }
  return all;
}

}  // namespace razz::detail
