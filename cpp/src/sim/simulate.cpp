// The simulator as C++ and C callers see it.
#include "razz/simulate.hpp"

#include "sim/named_cards.hpp"
#include "sim/runner.hpp"
#include "sim/win_rate.hpp"

namespace razz {
namespace {

std::int64_t narrow(const detail::WideSum& sum) {
  const auto value = static_cast<std::int64_t>(sum.words().front());
  if (sum.words() != detail::WideSum(value).words()) {
    throw Error("a total does not fit 64 bits: play fewer hands at a time, or lower stakes");
  }
  return value;
}

std::vector<Group> groups_in(detail::Groups& groups, const detail::Match& match) {
  std::vector<Group> found;
  for (const auto& [code, sums] : groups.take_totals()) {
    const detail::WinRate rate =
        win_rate(sums.net, sums.net_squared, sums.hands, 1, match.rules(), match.stacks());
    found.push_back({groups.key_of(code), sums.hands, narrow(sums.net), rate.big_bets_per_100,
                     rate.ci95, sums.entered, sums.reached_showdown, sums.won});
  }
  return found;
}

}  // namespace

SimulationResult detail::simulate(const SimulationOptions& options, std::size_t players,
                                  const std::function<Totals(const Match&, const Run&)>& play) {
  const auto count = static_cast<std::int64_t>(players);
  Match match(count, options.rules,
              options.stacks.empty() ? default_stacks(options.rules, count) : options.stacks,
              options.seed ? *options.seed : new_seed(), options.duplicate);
  Run run{.first = options.first_hand, .hands = options.hands, .threads = options.threads};
  name_cards(match, options.cards);
  std::optional<Groups> groups;
  if (!options.by.empty()) run.groups = &groups.emplace(options.by);
  if (options.progress) run.watch = [&](std::int64_t done) { options.progress(done, run.hands); };
  const Totals totals = play(match, run);
  if (run.watch) run.watch(run.hands);

  SimulationResult result{.hands = run.hands,
                          .seed = match.seed(),
                          .actions = narrow(totals.actions),
                          .showdowns = totals.showdowns,
                          .rake = narrow(totals.rake)};
  const int per_deal = match.hands_per_deal();
  for (std::size_t player = 0; player < players; ++player) {
    const WinRate rate = win_rate(totals.net[player], totals.net_squared[player],
                                  run.hands / per_deal, per_deal, options.rules, match.stacks());
    result.net.push_back(narrow(totals.net[player]));
    result.big_bets_per_100.push_back(rate.big_bets_per_100);
    result.ci95.push_back(rate.ci95);
    if (!match.duplicate()) result.std_dev.push_back(rate.std_dev);
    result.entered.push_back(totals.entered[player]);
    result.reached_showdown.push_back(totals.reached_showdown[player]);
    result.won.push_back(totals.won[player]);
  }
  if (groups) result.groups = groups_in(*groups, match);
  return result;
}

SimulationResult detail::simulate_seated(const SimulationOptions& options,
                                         const std::vector<AnyPlayer>& players) {
  return detail::simulate(options, players.size(), [&](const Match& match, const Run& run) {
    return play_run(match, run, Lineup(players));
  });
}

SimulationResult simulate(const SimulationOptions& options, const std::vector<Player>& players) {
  return detail::simulate_seated(options, {players.begin(), players.end()});
}

}  // namespace razz
