// Prints how many of all the hands of five, six and seven cards have each value, for a build that
// has no Python: another CPU's, or one with an emulated kernel. It also checks each row against
// `evaluate`, tries bad rows, and prints the totals of a seeded run.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <exception>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "razz/batch.hpp"
#include "razz/equity.hpp"
#include "razz/error.hpp"
#include "razz/simulate.hpp"
#include "razz/solve.hpp"
#include "razz/train.hpp"
#include "require.hpp"
#include "system/checksummed_file.hpp"

#ifdef RAZZ_EMULATED_KERNEL
#include "eval/kernel.hpp"
#endif

namespace {

using razz::Card;
using razz::Low;

// Returns the first bad row, or the number of rows.
std::size_t rank(const std::vector<Card>& cards, int width, std::vector<Low>& lows) {
  lows.resize(cards.size() / width);
#ifdef RAZZ_EMULATED_KERNEL
  return razz::detail::RAZZ_EMULATED_KERNEL(cards.data(), lows.size(), width, lows.data());
#else
  try {
    razz::evaluate_batch(cards, width, lows, 1);
  } catch (const razz::Error& error) {
    return std::stoul(std::string(error.what()).substr(std::string("row ").size()));
  }
  return lows.size();
#endif
}

bool next_hand(std::vector<Card>& hand) {
  for (std::size_t i = 0; i < hand.size(); ++i) {
    if (++hand[i] < (i + 1 < hand.size() ? hand[i + 1] : razz::kDeckSize)) return true;
    hand[i] = static_cast<Card>(i);
  }
  return false;
}

void try_bad_rows(const std::vector<Card>& good, int width) {
  std::vector<Low> lows;
  for (int trial = 0; trial < 20'000; ++trial) {
    std::vector<Card> cards(good.begin(), good.begin() + std::ptrdiff_t{151} * width);
    const std::size_t row = trial % 151;
    const int column = trial / 151 % width;
    const int other = (column + 1 + trial % (width - 1)) % width;
    cards[row * width + column] =
        trial % 11 < 5 ? static_cast<Card>(52 + trial % 204) : cards[row * width + other];
    require(rank(cards, width, lows) == row, "a bad row was missed");
  }
}

void count_all(int width) {
  std::vector<std::int64_t> counts(razz::kWorstLow + 1);
  std::vector<Card> hand{0, 1, 2, 3, 4, 5, 6};
  hand.resize(width);
  std::vector<Card> cards;
  std::vector<Low> lows;
  for (bool more = true; more;) {
    cards.clear();
    // Rotated, so that no column always holds the lowest card.
    for (int row = 0; more && row < 100'003; ++row, more = next_hand(hand)) {
      std::ranges::rotate_copy(hand, hand.begin() + row % width, std::back_inserter(cards));
    }
    require(rank(cards, width, lows) == lows.size(), "a good row was refused");
    for (std::size_t row = 0; row < lows.size(); ++row) {
      require(lows[row] == razz::evaluate(std::span(cards).subspan(row * width, width)),
              "a row differs from evaluate");
      ++counts.at(lows[row]);
    }
  }
  try_bad_rows(cards, width);
  for (const std::int64_t count : counts) std::cout << count << ' ';
  std::cout << '\n';
}

void print_signature() {
  using enum razz::Player;
  const razz::SimulationResult result = razz::simulate(
      {.hands = 20'000, .rules = {.rake_bps = 500}, .stacks = {90, 400, 90, 400, 200}, .seed = 1},
      caller, random, tight, loose, equity);
  const razz::EquityResult sampled =
      razz::equity({"A23", "([A-8]x@0.3,KK)5"},
                   {.method = razz::EquityMethod::sample, .samples = 1 << 16, .seed = 1});
  std::cout << result.actions << ' ' << result.rake << ' ' << result.net[2] << ' '
            << sampled.win[0] * (1 << 16);
  // To the last bit, with tables of each width.
  for (const std::string last : {"", " 2"}) {
    const razz::Solution solution =
        razz::solve({"(A2,38-)5 K 7" + last, "(A3,44)6 8 Q" + last},
                    {.pot = 84, .rules = {.max_bets = 1}, .accuracy = 0.01});
    std::cout << ' ' << std::bit_cast<std::uint64_t>(solution.values()[0]);
  }
  const razz::Solution fourth = razz::solve({"(8-8-)5 K", "(xx)6 8"}, {.pot = 24, .accuracy = 0.5});
  std::cout << ' ' << std::bit_cast<std::uint64_t>(fourth.values()[0]);
  std::ostringstream saved;
  const razz::Strategy strategy =
      razz::train({.players = {3}, .deals = 200, .rules = {.max_bets = 2}, .seed = 1});
  strategy.save(saved);
  std::cout << ' ' << razz::detail::number_in(saved.str().substr(saved.str().size() - 4)) << ' '
            << razz::simulate({.hands = 5000, .seed = 1}, strategy, strategy, loose).net[0];
  std::cout << '\n';
}

}  // namespace

int main() try {
  std::cout << razz::backend() << '\n';
  for (const int width : {5, 6, 7}) count_all(width);
  print_signature();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
