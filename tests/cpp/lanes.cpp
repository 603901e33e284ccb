// lanes HANDS DEALS [SEED]: plays random rules, stacks, players, cards and groups in lanes and on
// State, up to DEALS deals of each, until they come to HANDS. Short runs are compared hand by hand,
// on every back end that this CPU has. Long ones are compared by their totals, on each in turn.
#include <algorithm>
#include <cstdint>
#include <exception>
#include <iostream>
#include <string>
#include <tuple>
#include <vector>

#include "random_rules.hpp"
#include "require.hpp"
#include "sim/lane_runner.hpp"
#include "sim/named_cards.hpp"
#include "sim/runner.hpp"
#include "system/backend.hpp"

namespace {

using namespace razz;
using namespace razz::detail;
using namespace razz::testing;

constexpr std::int64_t kMostToCompareByHand = 10'000;

struct SetUp {
  Match match;
  std::vector<Player> players;
  std::vector<GroupBy> by;
};

// Ranks, cards, unseen cards and ranges. A player's are left out if they cannot be dealt.
void name_random_cards(Match& match, Stream& stream) {
  std::map<int, std::string> hands;
  for (int player = 0; player < match.players(); ++player) {
    const bool has_range = one_in(3, stream);
    std::string text = has_range ? "(9-9-)" : "";
    for (Chips left = 1 + up_to(has_range ? 4 : 6, stream); left > 0; --left) {
      const char rank = "A23456789TJQKxxx"[up_to(15, stream)];
      text += {rank, rank == 'x' ? ' ' : "cdhs    "[up_to(7, stream)], ' '};
    }
    if (one_in(2, stream)) continue;
    hands[player] = text;
    try {
      name_cards(match, hands);
    } catch (const Error&) {
      hands.erase(player);
    }
  }
}

SetUp random_set_up(Stream& stream) {
  const Chips chip = one_in(4, stream) ? 2 + up_to(23, stream) : 1;
  Rules rules = one_in(8, stream) ? Rules() : in_larger_chips(random_rules(stream), chip);
  if (one_in(8, stream)) {  // pots that only just fit 16 bits, or do not
    rules = {.small_bet = 50 + up_to(400, stream), .max_bets = 5};
  }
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
  SetUp set_up{{count, rules, stacks, seed, one_in(3, stream)}, players};
  if (one_in(3, stream)) name_random_cards(set_up.match, stream);
  for (int by = 0; by < std::ssize(kGroupByNames) && set_up.by.size() < 3; ++by) {
    if (one_in(8, stream)) set_up.by.push_back(static_cast<GroupBy>(by));
  }
  return set_up;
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
  std::vector<std::uint64_t> groups;
};

Lineup lineup_of(const SetUp& set_up) {
  return Lineup(std::vector<AnyPlayer>(set_up.players.begin(), set_up.players.end()));
}

Played played_on(Backend backend, const SetUp& set_up, Run run, bool by_hand) {
  const Match& match = set_up.match;
  use_backend(backend);
  Played played;
  if (by_hand) {
    played.rows.resize(run.hands * match.players());
    played.results.resize(run.hands / match.hands_per_deal() * match.players());
    run.rows = played.rows.data();
    run.results = played.results.data();
  }
  std::optional<Groups> groups;
  if (!set_up.by.empty()) run.groups = &groups.emplace(set_up.by);
  played.totals = play_run(match, run, lineup_of(set_up));
  if (!groups) return played;
  for (const auto& [code, sums] : groups->take_totals()) {
    played.groups.insert(played.groups.end(),
                         {code, sums.net.words()[0], sums.net_squared.words()[0]});
    for (const std::int64_t count : {sums.hands, sums.entered, sums.reached_showdown, sums.won})
      played.groups.push_back(count);
  }
  return played;
}

// Of the first deals, how many hands the lanes finish by themselves.
std::int64_t finished_in_lanes(const SetUp& set_up, std::int64_t deals) {
  const Lineup lineup = lineup_of(set_up);
  const std::optional<lanes::Plan> plan = lanes::plan_for(set_up.match, lineup, deals);
  if (!plan) return 0;
  const Run run;
  Totals totals;
  return deals * set_up.match.hands_per_deal() -
         LaneRunner(set_up.match, run, *plan, lineup).play(0, deals, totals);
}

void compare(const Played& ours, const Played& right, int players, const std::string& where) {
  for (std::size_t row = 0; row < ours.rows.size(); ++row) {
    if (fields(ours.rows[row]) == fields(right.rows[row])) continue;
    require(false, ("hand " + std::to_string(row / players) + where).c_str());
  }
  require(ours.results.empty() || ours.results == right.results,
          ("a deal's result" + where).c_str());
  require(same(ours.totals, right.totals), ("a total" + where).c_str());
  require(ours.groups == right.groups, ("a group" + where).c_str());
}

}  // namespace

int main(int count, char** arguments) try {  // NOLINT(misc-const-correctness)
  require(count >= 3, "usage: lanes HANDS DEALS [SEED]");
  const std::int64_t wanted = std::stoll(arguments[1]);
  const std::int64_t most_deals = std::stoll(arguments[2]);
  const Stream seeds = Stream::of_run(count > 3 ? std::stoull(arguments[3]) : 1);
  const bool is_long = most_deals > kMostToCompareByHand;
  const std::span vectors = std::span(usable_backends()).first(usable_backends().size() - 1);
  constexpr std::int64_t kProbe = 256;
  BySeat<std::int64_t> by_players{};
  std::int64_t hands = 0;
  std::int64_t in_lanes = 0;
  std::size_t number = 0;
  for (; hands < wanted && !vectors.empty(); ++number) {
    Stream stream(seeds.word(number));
    const SetUp set_up = random_set_up(stream);
    const int players = set_up.match.players();
    const int per_deal = set_up.match.hands_per_deal();
    use_backend(vectors.front());
    const std::int64_t finished = finished_in_lanes(set_up, kProbe) / per_deal;
    std::int64_t deals = most_deals - up_to(most_deals / 2, stream);
    // State takes most of the time, so a long run favours small tables that the lanes finish.
    if (is_long) {
      deals = 1 + deals * 16 / players / players / players / players / per_deal;
      if (4 * finished < 3 * kProbe) deals = 1 + deals / 16;
    }
    const Run run{.first = up_to(kMaxHands / 16, stream) * per_deal, .hands = deals * per_deal};

    const Played right = played_on(Backend::scalar, set_up, run, !is_long);
    for (const Backend backend : is_long ? vectors.subspan(number % vectors.size(), 1) : vectors) {
      const std::string where =
          " differs on " + std::string(name_of(backend)) + " in set-up " + std::to_string(number);
      if (!is_long) compare(played_on(backend, set_up, run, true), right, players, where);
      compare(played_on(backend, set_up, run, false), right, players, where);
    }
    hands += run.hands;
    by_players[players - 1] += run.hands;
    in_lanes += run.hands * finished / kProbe;
  }
  require(2 * in_lanes >= hands, "the lanes hand back so much that this shows little");
  std::cout << hands << " hands of " << number << " set-ups agree on";
  for (const Backend backend : usable_backends()) std::cout << ' ' << name_of(backend);
  std::cout << "; lanes finish about " << 100 * in_lanes / std::max<std::int64_t>(hands, 1)
            << "%. By players, from 2:";
  for (const std::int64_t own : std::span(by_players).subspan(1)) std::cout << ' ' << own;
  std::cout << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
