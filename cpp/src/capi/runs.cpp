// Equity, simulation and tournaments.
#include <algorithm>
#include <span>

#include "capi/boundary.hpp"
#include "capi/players.hpp"
#include "razz/equity.hpp"
#include "razz/simulate.hpp"
#include "system/text.hpp"
#include "table/tournament.hpp"

using namespace razz;
using namespace razz::capi;
using detail::check_range;

namespace {

SimulationOptions simulation_options_from(const razz_rules* rules,
                                          const razz_simulation_options& in) {
  SimulationOptions options{.hands = in.hands,
                            .rules = rules_from(rules),
                            .seed = seed_if(in.seeded, in.seed),
                            .threads = in.threads,
                            .first_hand = in.first_hand,
                            .duplicate = flag(in.duplicate, "duplicate"),
                            .progress = progress_from(in.progress, in.progress_context)};
  const auto stacks = std::span(in.stacks).first(in.players);
  if (std::ranges::count(stacks, 0) < in.players)
    options.stacks.assign(stacks.begin(), stacks.end());
  return options;
}

}  // namespace

razz_status razz_equity(const char* const* hands, int32_t players,
                        const razz_equity_options* options, razz_equity_result* result) {
  return guard([&] {
    const razz_equity_options in = read(options, "options");
    check_size(result, "result");
    check_range("players", players, 2, kMaxSeats);
    check_range("method", in.method, RAZZ_METHOD_AUTO, RAZZ_METHOD_SAMPLE);
    check_range("reserved", in.reserved, 0, 0);
    std::vector<std::string> texts;
    for (const char* hand : std::span(given(hands, "hands"), players)) {
      texts.emplace_back(text_of(hand, "a hand"));
    }
    const EquityResult found =
        equity(texts, {std::string(text_or_none(in.dead)), std::string(text_or_none(in.community)),
                       static_cast<EquityMethod>(in.method),
                       in.samples == 0 ? std::nullopt : std::optional(in.samples),
                       seed_if(in.seeded, in.seed), in.threads});
    razz_equity_result out{.samples = found.samples, .seed = found.seed};
    std::ranges::copy(found.equity, out.equity);
    std::ranges::copy(found.win, out.win);
    std::ranges::copy(found.tie, out.tie);
    std::ranges::copy(found.standard_error, out.standard_error);
    write(out, result, "result");
  });
}

razz_status razz_simulate(const razz_rules* rules, const razz_simulation_options* options,
                          razz_simulation_result* result) {
  return guard([&] {
    const razz_simulation_options in = read(options, "options");
    check_size(result, "result");
    const std::vector<AnyPlayer> players = players_in(in);
    const SimulationResult totals = simulate(simulation_options_from(rules, in), players);
    razz_simulation_result out{.hands = totals.hands,
                               .seed = totals.seed,
                               .actions = totals.actions,
                               .showdowns = totals.showdowns,
                               .rake = totals.rake};
    std::ranges::copy(totals.net, out.net);
    std::ranges::copy(totals.big_bets_per_100, out.big_bets_per_100);
    std::ranges::copy(totals.ci95, out.ci95);
    std::ranges::copy(totals.entered, out.entered);
    std::ranges::copy(totals.reached_showdown, out.reached_showdown);
    std::ranges::copy(totals.won, out.won);
    std::ranges::copy(totals.std_dev, out.std_dev);
    write(out, result, "result");
  });
}

razz_status razz_tournament(const razz_rules* const* levels, size_t level_count,
                            const razz_tournament_options* options,
                            razz_tournament_result* result) {
  return guard([&] {
    const razz_tournament_options in = read(options, "options");
    check_size(result, "result");
    check_range("reserved", in.reserved, 0, 0);
    check_range("level_count", static_cast<std::int64_t>(level_count), 1,
                detail::Structure::kMostLevels);
    TournamentOptions own{.players = players_in(in),
                          .runs = in.runs,
                          .stack = in.stack,
                          .hands_per_level = in.hands_per_level,
                          .prizes = {std::begin(in.prizes), std::end(in.prizes)},
                          .seed = seed_if(in.seeded, in.seed),
                          .threads = in.threads,
                          .progress = progress_from(in.progress, in.progress_context)};
    while (!own.prizes.empty() && own.prizes.back() == 0) own.prizes.pop_back();
    for (const razz_rules* level : std::span(given(levels, "levels"), level_count)) {
      own.levels.push_back(rules_from(level));
    }
    const TournamentResult found = tournament(own);
    razz_tournament_result out{.runs = found.runs, .seed = found.seed, .hands = found.hands};
    for (int player = 0; player < in.players; ++player) {
      std::ranges::copy(found.places[player], out.places[player]);
    }
    std::ranges::copy(found.prize, out.prize);
    std::ranges::copy(found.ci95, out.ci95);
    write(out, result, "result");
  });
}
