// lanes SET_UPS DEALS [SEED]: plays random rules, stacks, players and table sizes in lanes, on
// every back end that this CPU has, and on State. Up to 10,000 deals are compared hand by hand, and
// more by their totals.
#include <atomic>
#include <cstdint>
#include <exception>
#include <iostream>
#include <string>
#include <tuple>
#include <vector>

#include "random_rules.hpp"
#include "require.hpp"
#include "sim/lanes/floor.hpp"
#include "system/backend.hpp"

namespace {

using namespace razz;
using namespace razz::detail;
using namespace razz::testing;

struct SetUp {
  Match match;
  std::vector<Player> players;
};

SetUp random_set_up(Stream& stream) {
  const Chips chip = one_in(4, stream) ? 2 + up_to(23, stream) : 1;
  const Rules rules = one_in(8, stream) ? Rules() : in_larger_chips(random_rules(stream), chip);
  const int count = one_in(4, stream) ? kMaxSeats : static_cast<int>(2 + up_to(6, stream));
  std::vector<Chips> stacks = default_stacks(rules, count);
  // Stacks that a bet takes exactly are the ones that a wrong limit would miss.
  const Chips unit = one_in(2, stream) ? 1 : rules.small_bet;
  const Chips deepest = (rules.small_bet << up_to(6, stream)) / unit;
  const int one_short_in = one_in(2, stream) ? 100 : static_cast<int>(1 + up_to(2, stream));
  for (Chips& stack : stacks) {
    if (one_in(one_short_in, stream)) stack = rules.ante + (1 + up_to(deepest, stream)) * unit;
  }
  // Callers run the deck out.
  const bool mostly_callers = one_in(4, stream);
  std::vector<Player> players(count);
  for (Player& player : players) {
    if (!mostly_callers || one_in(3, stream)) player = static_cast<Player>(up_to(3, stream));
  }
  const std::uint64_t seed = stream.next_word();
  return {{count, rules, stacks, seed, one_in(3, stream)}, players};
}

auto fields(const Row& row) {
  return std::tie(row.put_in, row.result, row.low, row.cards, row.seat, row.last_street,
                  row.showdown);
}

bool same(const Totals& a, const Totals& b) {
  const auto equal = [](const WideSum& x, const WideSum& y) { return x.words() == y.words(); };
  return equal(a.actions, b.actions) && equal(a.rake, b.rake) && a.showdowns == b.showdowns &&
         std::ranges::equal(a.net, b.net, equal) &&
         std::ranges::equal(a.net_squared, b.net_squared, equal) && a.entered == b.entered &&
         a.reached_showdown == b.reached_showdown && a.won == b.won;
}

struct Played {
  std::vector<Row> rows;
  std::vector<Chips> results;
  Totals totals;
};

template <class Play>
Played played(const Match& match, Run run, const Play& play) {
  Played played;
  if (const std::int64_t deals = run.hands / match.hands_per_deal(); deals <= 10'000) {
    played.rows.resize(run.hands * match.players());
    played.results.resize(deals * match.players());
    run.rows = played.rows.data();
    run.results = played.results.data();
  }
  played.totals = play(run);
  return played;
}

// Of the first deals, how many hands the lanes finish by themselves.
std::int64_t finished_in_lanes(const SetUp& set_up, std::int64_t deals) {
  struct : lanes::Host {
    void take_back(const lanes::Pit& /*pit*/, std::size_t /*table*/,
                   std::int64_t /*number*/) override {}
  } host;
  const std::vector<lanes::Seated> seated(set_up.players.begin(), set_up.players.end());
  const std::optional<lanes::Plan> plan = lanes::plan_for(set_up.match, seated);
  if (!plan) return 0;
  const Run run;
  return deals * set_up.match.hands_per_deal() -
         lanes::Floor(set_up.match, run, *plan).play(0, deals, host);
}

}  // namespace

int main(int count, char** arguments) try {
  require(count >= 3, "usage: lanes SET_UPS DEALS [SEED]");
  const std::int64_t set_ups = std::stoll(arguments[1]);
  const std::int64_t most_deals = std::stoll(arguments[2]);
  const Stream seeds = Stream::of_run(count > 3 ? std::stoull(arguments[3]) : 1);
  constexpr std::int64_t kProbe = 64;
  std::int64_t hands = 0;
  std::int64_t probed = 0;
  std::int64_t in_lanes = 0;
  for (std::int64_t number = 0; number < set_ups; ++number) {
    Stream stream(seeds.word(number));
    const SetUp set_up = random_set_up(stream);
    const Match& match = set_up.match;
    const Run run{.first = up_to(kMaxHands / 16, stream) * match.hands_per_deal(),
                  .hands = (most_deals - up_to(most_deals / 2, stream)) * match.hands_per_deal()};
    hands += run.hands;
    const Played right = played(match, run, [&](const Run& own) {
      return play_run(match, own, 2048, [&](int player, const View& view, const State& /*state*/) {
        return decide_unchecked(set_up.players[player], view);
      });
    });
    for (const Backend backend : usable_backends()) {
      if (backend == Backend::scalar) continue;
      use_backend(backend);
      const Played ours =
          played(match, run, [&](const Run& own) { return play_run(match, own, set_up.players); });
      const std::string where =
          " differs on " + std::string(name_of(backend)) + " in set-up " + std::to_string(number);
      for (std::size_t row = 0; row < right.rows.size(); ++row) {
        if (fields(ours.rows[row]) == fields(right.rows[row])) continue;
        require(false, ("hand " + std::to_string(row / match.players()) + where).c_str());
      }
      require(ours.results == right.results, ("a deal's result" + where).c_str());
      require(same(ours.totals, right.totals), ("a total" + where).c_str());
      probed += kProbe * match.hands_per_deal();
      in_lanes += finished_in_lanes(set_up, kProbe);
    }
  }
  require(2 * in_lanes >= probed, "the lanes hand back so much that this shows little");
  std::cout << hands << " hands agree on";
  for (const Backend backend : usable_backends()) std::cout << ' ' << name_of(backend);
  std::cout << "; lanes finish " << (probed == 0 ? 0 : 100 * in_lanes / probed) << "%\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
