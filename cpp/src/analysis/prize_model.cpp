#include "analysis/prize_model.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz {
namespace detail {

void check_prizes(std::span<const double> prizes, int players) {
  constexpr double kMostPrize = 1e18;
  if (prizes.empty() || std::ssize(prizes) > players) {
    throw Error("the number of prizes must be 1 to " + std::to_string(players) + ", not " +
                std::to_string(prizes.size()) + ": give those of the places that are left");
  }
  if (std::ranges::all_of(prizes, [](double prize) { return prize >= 0 && prize <= kMostPrize; })) {
    return;
  }
  throw Error("a prize must be a number from 0 to 10^18");
}

PrizeModel::PrizeModel(std::span<const double> prizes, int players)
    : prizes_(prizes.begin(), prizes.end()), chances_(std::size_t{1} << (players - 1)) {
  prizes_.resize(players);
  for (unsigned set = 0; set < chances_.size(); ++set) {
    if (std::popcount(set) < std::ssize(prizes)) sets_.push_back(set);
  }
}

double PrizeModel::expected_prize(std::span<const Chips> stacks, int player) {
  if (stacks[player] == 0) {
    const auto broke = std::ranges::count(stacks, 0);
    return std::accumulate(prizes_.end() - broke, prizes_.end(), 0.0) / static_cast<double>(broke);
  }
  std::array<Chips, kMostInIcm> others{};
  std::copy(stacks.begin() + player + 1, stacks.end(),
            std::copy_n(stacks.begin(), player, others.begin()));
  const Chips all = std::accumulate(stacks.begin(), stacks.end(), Chips{0});
  double prize = 0;
  // Each set's chance is kept over the chips that it leaves, which is how the next place uses it.
  for (const unsigned set : sets_) {
    double chance = set == 0 ? 1 : 0;
    Chips left = all;
    std::size_t place = 0;
    for (unsigned rest = set; rest != 0; rest &= rest - 1, ++place) {
      const int last = std::countr_zero(rest);
      chance += chances_[set ^ 1U << last] * static_cast<double>(others[last]);
      left -= others[last];
    }
    chances_[set] = chance / static_cast<double>(left);
    prize += chances_[set] * static_cast<double>(stacks[player]) * prizes_[place];
  }
  return prize;
}

}  // namespace detail

std::vector<double> icm(const std::vector<Chips>& stacks, const std::vector<double>& prizes) {
  using namespace detail;
  check_range("the number of stacks", std::ssize(stacks), 1, kMostInIcm);
  for (const Chips stack : stacks) check_range("a stack", stack, 0, kMaxStack);
  if (std::ranges::max(stacks) == 0) throw Error("somebody must have chips");
  const auto players = static_cast<int>(stacks.size());
  check_prizes(prizes, players);
  PrizeModel model(prizes, players);
  std::vector<double> expected(players);
  for (int player = 0; player < players; ++player)
    expected[player] = model.expected_prize(stacks, player);
  return expected;
}

}  // namespace razz
