// Takes each threaded path, its failures too, for ThreadSanitizer to watch.
#include <cstdint>
#include <exception>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

#include "razz/razz.h"
#include "razz/razz.hpp"
#include "require.hpp"

namespace {

using namespace razz;

constexpr int kThreads = 4;

template <class Exception, class Work>
bool throws(Work work) {
  try {
    work();
  } catch (const Exception&) {
    return true;
  }
  return false;
}

void rank() {
  std::vector<Low> lows(600'000);
  std::vector<Card> cards(lows.size() * 7);
  for (std::size_t i = 0; i < cards.size(); ++i) cards[i] = static_cast<Card>(i * 5 % kDeckSize);
  evaluate_batch(cards, 7, lows, kThreads);
  require(lows.back() == evaluate(std::span(cards).last(7)), "the last row is wrong");
  cards[cards.size() / 2] = cards.back() = kUnseen;
  require(throws<Error>([&] { evaluate_batch(cards, 7, lows, kThreads); }), "bad rows passed");
}

void sample() {
  const auto on = [](int threads) {
    const EquityOptions options{
        .method = EquityMethod::sample, .samples = 150'000, .seed = 1, .threads = threads};
    return equity({"A23", "([A-8]x)5"}, options).equity;
  };
  require(on(kThreads) == on(1), "threads changed an equity");
}

void play() {
  using enum Player;
  const auto own = [](const View& view) { return decide(loose, view); };
  SimulationOptions options{
      .hands = 6000, .seed = 1, .threads = 1, .cards = {{1, "(8-8-)5"}}, .by = {GroupBy::door}};
  const SimulationResult alone = simulate(options, {tight, loose, random});
  options.threads = kThreads;
  options.progress = [](std::int64_t, std::int64_t) {};
  require(simulate(options, {tight, loose, random}) == alone, "threads changed a run");
  require(simulate(options, tight, own, random) == alone, "threads changed an own player's run");

  const auto folder = [](const View&) { return Action::fold; };
  require(throws<PlayerError>([&] { simulate(options, folder, caller); }), "a bad fold passed");
  options.hands = 1'000'000'000'000;
  options.progress = [](std::int64_t, std::int64_t) { throw std::range_error("stop"); };
  require(throws<std::range_error>([&] { simulate(options, Player::equity, own); }), "no stop");
}

void play_tournaments() {
  TournamentOptions options{.players = {Player::tight, Player::random},
                            .runs = 300,
                            .stack = 50,
                            .levels = {Rules()},
                            .hands_per_level = 1,
                            .seed = 1,
                            .threads = 1};
  const TournamentResult alone = tournament(options);
  options.threads = kThreads;
  options.progress = [](std::int64_t, std::int64_t) {};
  require(tournament(options) == alone, "threads changed a tournament");
  options.players.emplace_back([](const View&) { return Action::fold; });
  require(throws<PlayerError>([&] { tournament(options); }), "a bad fold passed");
}

void give_advice() {
  const Snapshot view = spot({"(A4)Q", "(xx)9", "(xx)6"}, "c f r");
  AdviceOptions options{.players = {Player::tight}, .samples = 1000, .seed = 1, .threads = 1};
  const Advice alone = advise(view, options);
  options.threads = kThreads;
  options.progress = [](std::int64_t, std::int64_t) {};
  require(advise(view, options) == alone, "threads changed some advice");
  options.players = {
      [](const View& seen) { return seen.street() < 5 ? Action::call : Action::fold; }};
  require(throws<PlayerError>([&] { advise(view, options); }), "a bad fold passed");
}

void study() {
  const std::vector<std::string> hands{"(A2,23@0.5)5 A 4", "(3%,44)4 2 5"};
  SolveOptions options{.pot = 84,
                       .dead = "77778888999TTTTJJJJQQQQKKKK",
                       .rules = {.max_bets = 2},
                       .accuracy = 0.05,
                       .threads = 1};
  const Solution alone = solve(hands, options);
  options.threads = kThreads;
  options.progress = [](std::int64_t, std::int64_t) {};
  require(solve(hands, options).values() == alone.values(), "threads changed a solution");

  std::stringstream saved;
  alone.save(saved);
  const Solution loaded = Solution::load(saved);
  const auto look = [&loaded] { return loaded.at("r c / c c / r", "36").ranges; };
  std::thread reader(look);
  require(look() == alone.at("rcccr", "36").ranges, "a loaded solution differs");
  reader.join();

  options.progress = [](std::int64_t done, std::int64_t) {
    if (done > 1) throw std::range_error("stop");
  };
  require(throws<std::range_error>([&] { solve(hands, options); }), "no stop");
}

// The networks and their tables are made by whichever thread first needs them.
void search() {
  const auto values = [] {
    return solve({"(A2,34)5 K 7", "(A3,99)6 8 Q"},
                 {.pot = 84, .accuracy = 1, .method = SolveMethod::network})
        .values();
  };
  std::thread other(values);
  const auto first = values();
  other.join();
  require(first == values(), "threads changed a search");
}

void learn() {
  const Rules rules{.max_bets = 1};
  const auto trained = [&rules](int threads) {
    std::stringstream saved;
    train({.players = {3}, .deals = 70, .rules = rules, .seed = 1, .threads = threads}).save(saved);
    return saved;
  };
  std::stringstream saved = trained(kThreads);
  require(saved.str() == trained(1).str(), "threads changed a strategy");

  const Strategy strategy = Strategy::load(saved);
  const Strategy searching = strategy.with_search(0.2);
  const auto on = [&](int threads) {
    return std::tuple(
        simulate({.hands = 3000, .rules = rules, .seed = 1, .threads = threads}, strategy,
                 Player::loose),
        simulate({.hands = 48, .rules = rules, .seed = 1, .threads = threads}, searching,
                 Player::caller),
        exploitability(searching, {.hands = 20, .rules = rules, .seed = 1, .threads = threads}));
  };
  require(on(kThreads) == on(1), "threads changed how a strategy plays");
}

// What a server's threads may do at once.
void share(const Hand& hand, int seat) {
  require(Hand::from_json(hand.to_json()).events() == hand.events(), "a restored hand differs");
  require(sample(hand.snapshot(seat)).snapshot(seat) == hand.snapshot(seat), "a sample differs");
  for (int round = 0; round < 100; ++round) {
    std::uint16_t low = 0;
    const std::vector<Card> cards{0, 1, 2, 3, static_cast<Card>(100 + seat)};
    require(razz_evaluate_batch(cards.data(), 1, 5, &low, 1) == RAZZ_BAD_ARGUMENT, "no error");
    require(std::string(razz_last_error()).find(std::to_string(100 + seat)) != std::string::npos,
            "another thread's error");
  }
}

}  // namespace

int main() try {
  const Hand hand({}, {100, 100, 100, 100});
  std::vector<std::thread> servers;
  servers.reserve(kThreads);
  for (int seat = 0; seat < kThreads; ++seat) servers.emplace_back(share, std::cref(hand), seat);
  for (std::thread& server : servers) server.join();
  rank();
  sample();
  play();
  play_tournaments();
  give_advice();
  study();
  search();
  learn();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
