#include "razz/detail/game/match.hpp"

#include <string>
#include <utility>

#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {

std::vector<Chips> default_stacks(const Rules& rules, std::int64_t players) {
  validate(rules);
  check_range("the number of players", players, 2, kMaxSeats);
  std::vector<Chips> stacks(players, most_a_hand_costs(rules) + rules.chip);
  return stacks;
}

Match::Match(std::int64_t players, const Rules& rules, std::vector<Chips> stacks,
             std::uint64_t seed, bool duplicate)
    : players_(static_cast<int>(players)),
      stacks_(std::move(stacks)),
      seed_(seed),
      run_(Stream::of_run(seed)),
      duplicate_(duplicate) {
  validate(rules);
  check_range("the number of players", players, 2, kMaxSeats);
  if (std::cmp_not_equal(stacks_.size(), players)) {
    throw Error("there are " + std::to_string(players) + " players but " +
                std::to_string(stacks_.size()) + " stacks: give one for each");
  }
  check_stacks(stacks_);
  NoLog no_log;
  for (int shift = 0; shift < hands_per_deal(); ++shift) {
    anted_.emplace_back(rules, stacks_by_seat(shift), Antes::from(rules), no_log);
  }
}

void Match::check_hands(std::int64_t first, std::int64_t hands) const {
  check_range("first_hand", first, 0, kMaxHands - 1);
  check_range("hands", hands, 1, kMaxHands - first);
  for (const auto& [name, number] : {std::pair("hands", hands), std::pair("first_hand", first)}) {
    const std::int64_t over = number % hands_per_deal();
    if (over == 0) continue;
    throw Error("a duplicate match plays each deal " + std::to_string(players_) + " times, so " +
                name + " must be a multiple of that, such as " +
                std::to_string(number - over + players_) + "; not " + std::to_string(number));
  }
}

InlineVector<Chips, kMaxSeats> Match::stacks_by_seat(int shift) const {
  InlineVector<Chips, kMaxSeats> stacks;
  for (int seat = 0; seat < players_; ++seat) stacks.push_back(stacks_[player_in(seat, shift)]);
  return stacks;
}

void blame(const Match& match, int player, std::int64_t number, const std::exception& cause) {
  std::throw_with_nested(PlayerError("player " + std::to_string(player) + " failed in hand " +
                                         std::to_string(number) + " of seed " +
                                         std::to_string(match.seed()) + ": " + cause.what(),
                                     player, match.seed(), number));
}

}  // namespace razz::detail
