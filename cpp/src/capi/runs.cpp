// Equity, simulation and tournaments.
#include <algorithm>
#include <span>

#include "analysis/prize_model.hpp"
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
  for (int player = 0; player < kMaxSeats; ++player) {
    if (in.cards[player] != nullptr) options.cards[player] = text_of(in.cards[player], "cards");
  }
  for (const int32_t by : in.by) {
    check_range("by", by, 0, RAZZ_BY_OUTS);
    if (by != 0) options.by.push_back(static_cast<GroupBy>(by - 1));
  }
  if (!options.by.empty() && in.group == nullptr) refuse_null("group");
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
                       seed_if(in.seeded, in.seed), in.threads,
                       progress_from(in.progress, in.progress_context)});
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
    for (const Group& own : totals.groups) {
      razz_group group{sizeof group,         own.hands, own.net,
                       own.big_bets_per_100, own.ci95,  own.entered,
                       own.reached_showdown, own.won};
      std::ranges::copy(own.key, group.key);
      in.group(&group, in.group_context);
    }
  });
}

razz_status razz_icm(const int64_t* stacks, size_t players, const double* prizes,
                     size_t prize_count, double* expected) {
  return guard([&] {
    check_range("players", static_cast<std::int64_t>(players), 1, detail::kMostInIcm);
    check_range("prize_count", static_cast<std::int64_t>(prize_count), 1, detail::kMostInIcm);
    const std::span chips(given(stacks, "stacks"), players);
    const std::span amounts(given(prizes, "prizes"), prize_count);
    given(expected, "expected");
    std::ranges::copy(icm({chips.begin(), chips.end()}, {amounts.begin(), amounts.end()}),
                      expected);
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
                          .prizes = prizes_from(in.prizes),
                          .seed = seed_if(in.seeded, in.seed),
                          .threads = in.threads,
                          .progress = progress_from(in.progress, in.progress_context)};
    const auto stacks = std::span(in.stacks).first(in.players);
    if (std::ranges::count(stacks, 0) < in.players) own.stacks.assign(stacks.begin(), stacks.end());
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
