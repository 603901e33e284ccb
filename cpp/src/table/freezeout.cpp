#include "table/freezeout.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "razz/error.hpp"
#include "system/text.hpp"
#include "table/busting.hpp"

namespace razz::detail {

void Structure::check() const {
  check_range("the number of players", players, 2, kMaxSeats);
  if (std::ssize(stacks) != players) {
    throw Error("there are " + std::to_string(players) + " players but " +
                std::to_string(stacks.size()) + " stacks: give one for all, or one for each");
  }
  // The winner ends with them all.
  for (const Chips own : stacks) check_range("stack", own, 1, kMaxStack / players);
  check_range("the number of levels", std::ssize(levels), 1, kMostLevels);
  check_range("hands_per_level", hands_per_level, 1, kMostHands);
  Chips most = 1;
  for (std::int64_t hands = 0; const Rules& rules : levels) {
    validate(rules);
    if (hands < kMostHands) most = std::max(most, most_a_hand_costs(rules));
    hands += hands_per_level;
  }
  // Everyone but one must go broke.
  std::vector<Chips> sorted = stacks;
  std::ranges::sort(sorted);
  const Chips stack = sorted[sorted.size() - 2];
  if (stack / most > kMostHands) {
    throw Error("this tournament could never end: nobody can lose a stack of " +
                std::to_string(stack) + " within the limit of " + std::to_string(kMostHands) +
                " hands; add higher levels");
  }
}

Standings& Standings::operator+=(const Standings& other) {
  hands += other.hands;
  for (int player = 0; player < kMaxSeats; ++player) {
    for (int place = 0; place < kMaxSeats; ++place) {
      places[player][place] += other.places[player][place];
      for (int others = 0; others < kMaxSeats; ++others) {
        shares[player][place][others] += other.shares[player][place][others];
      }
    }
  }
  return *this;
}

Freezeout::Freezeout(const Structure& structure, std::int64_t number)
    : structure_(&structure),
      number_(number),
      left_(structure.players),
      unplaced_(structure.players) {
  Stream draws = Stream::of_run(structure.seed).of_hand(number, Stream::Use::tournament);
  seed_ = draws.next_word();
  for (int player = 0; player < structure.players; ++player) {
    players_[player] = player;
    std::swap(players_[player], players_[draw_below(player + 1, draws)]);
  }
  for (int seat = 0; seat < structure.players; ++seat)
    stacks_[seat] = structure.stacks[players_[seat]];
}

void Freezeout::settle(const State& state, Standings& standings) {
  const BySeat<Chips> began = stacks_;
  const Seats seats = Seats::first(static_cast<int>(left_));
  for (const int seat : seats) stacks_[seat] = state.betting().stack(seat);
  state.for_each_pot([this](const Pot& pot) {
    for (const int seat : pot.winners) stacks_[seat] += pot.share_of(seat);
  });
  ++standings.hands;
  const bool is_last_level = level_ + 1 == structure_->levels.size();
  idle_hands_ = is_last_level && stacks_ == began ? idle_hands_ + 1 : 0;
  if (++hands_ == static_cast<std::int64_t>(level_ + 1) * structure_->hands_per_level &&
      !is_last_level) {
    ++level_;
  }

  Seats broke;
  for (const int seat : state.betting().all_in()) broke.add(seat, stacks_[seat] == 0);
  if (!broke.empty()) {
    bust_out(broke, began, [&](Seats together) { give_places(together, standings); });
    if (unplaced_ == 1) give_places(seats - broke, standings);
    close_up();
  }
  if (!is_over() && (hands_ == Structure::kMostHands || idle_hands_ == Structure::kMostIdleHands)) {
    give_up();
  }
}

void Freezeout::give_places(Seats together, Standings& standings) {
  unplaced_ -= together.size();
  for (int place = unplaced_; const int seat : together) {
    ++standings.places[players_[seat]][place++];
    ++standings.shares[players_[seat]][unplaced_][together.size() - 1];
  }
}

void Freezeout::close_up() {
  const std::size_t seats = std::exchange(left_, 0);
  for (std::size_t seat = 0; seat < seats; ++seat) {
    if (stacks_[seat] == 0) continue;
    players_[left_] = players_[seat];
    stacks_[left_++] = stacks_[seat];
  }
}

void Freezeout::give_up() const {
  const std::string why = idle_hands_ == Structure::kMostIdleHands
                              ? "no chip has moved in " + std::to_string(idle_hands_) +
                                    " hands; give the last level an ante"
                              : std::to_string(left_) + " players are left after " +
                                    std::to_string(hands_) + " hands; add higher levels";
  throw Error("tournament " + std::to_string(number_) + " of seed " +
              std::to_string(structure_->seed) + " would never end: " + why);
}

}  // namespace razz::detail
