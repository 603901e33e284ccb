// The first player's equity over all the cards that could fill a place in their hand.
#include <algorithm>
#include <numeric>

#include "equity/hole_dealer.hpp"
#include "equity/method.hpp"
#include "razz/error.hpp"

namespace razz::detail {
namespace {

struct Solved {
  EquityByCase study;
  std::vector<double> mean_weights;
};

// Once for the whole study, since finding it out case by case takes seconds.
void check_ranges_fit(Matchup matchup) {
  for (MatchupPlayer& player : matchup.players) {
    if (!player.range) continue;
    HoleMatrix even = *player.range;
    for (auto& row : even) {
      for (double& weight : row) weight = weight > 0 ? 1 : 0;
    }
    player.range = std::make_shared<HoleMatrix>(even);
  }
  if (HoleDealer(matchup).acceptance() == 0) refuse_ranges();
}

// A case is empty if the deck has no such cards left.
Solved solve_cases(const std::vector<std::optional<Matchup>>& cases,
                   const EquitySettings& options) {
  std::vector<Matchup> matchups;
  for (const std::optional<Matchup>& matchup : cases) {
    if (matchup) matchups.push_back(*matchup);
  }
  const std::vector<std::optional<MatchupEquity>> answers = equities_of(matchups, options);
  if (std::ranges::none_of(answers, [](const auto& found) { return found.has_value(); }))
    refuse_ranges();

  Solved solved;
  auto next = answers.begin();
  for (const std::optional<Matchup>& matchup : cases) {
    solved.study.cases.emplace_back();
    solved.mean_weights.push_back(0);
    if (!matchup) continue;
    if (const std::optional<MatchupEquity>& answer = *next++) {
      solved.mean_weights.back() = answer->mean_weight;
      solved.study.cases.back() = {answer->equity.equity[0], answer->equity.standard_error[0]};
      solved.study.samples = answer->equity.samples;
    }
  }
  return solved;
}

// The cards of each rank that the ranges leave, summed over samples.
std::vector<double> sample_cards_left(const Matchup& matchup, std::int64_t samples,
                                      const EquitySettings& options) {
  const HoleDealer dealer(matchup);
  if (dealer.acceptance() == 0) refuse_ranges();
  Stream stream = Stream::of_run(options.seed).of_hand(0, Stream::Use::choices);
  std::vector<double> left(kRanks);
  for (int rank = 0; rank < kRanks; ++rank) {
    left[rank] = static_cast<double>(samples * matchup.left[rank]);
  }
  const auto holes = 2 * std::ranges::count_if(matchup.players, [](const MatchupPlayer& player) {
                       return player.range != nullptr;
                     });
  const auto at_once = std::min<std::int64_t>(
      RunoutDeals::kCount, static_cast<std::int64_t>(1 + 16'384 * dealer.acceptance()));
  RunoutDeals deals{};
  for (std::int64_t done = 0; done < samples && holes > 0; done += at_once) {
    const auto now = static_cast<std::size_t>(std::min(at_once, samples - done));
    dealer.deal(stream, now, deals);
    for (const auto& ranks : std::span(deals.cards, holes)) {
      for (const int rank : std::span(ranks, now)) --left[rank - 1];
    }
    if (options.progress) options.progress(0, 0);
  }
  return left;
}

}  // namespace

EquityByCase equity_by_next_card(const EquityQuery& query, const EquitySettings& options) {
  const Matchup matchup = matchup_of(query);
  const std::size_t cards = query.hands.front().cards.size();
  if (cards == 7 || !query.community.empty())
    throw Error("there is no next card on seventh street");

  check_ranges_fit(matchup);
  std::vector<std::optional<Matchup>> cases(kRanks);
  for (int rank = 0; rank < kRanks; ++rank) {
    Matchup next = matchup;
    const bool shared = cards == 6 && matchup.community_to_come;
    if (shared ? next.give_community(rank) : next.give(0, rank)) cases[rank] = next;
  }
  auto [study, chances] = solve_cases(cases, options);

  // A rank is less likely to come when the ranges are likely to hold it.
  if (study.samples == 0) {
    for (int rank = 0; rank < kRanks; ++rank) chances[rank] *= matchup.left[rank];
  } else {
    chances = sample_cards_left(matchup, std::min<std::int64_t>(study.samples, 1'000'000), options);
  }
  const double all = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (const double chance : chances) study.chances.push_back(chance / all);
  return study;
}

EquityByCase equity_by_hole_cards(const EquityQuery& query, const EquitySettings& options) {
  const Matchup matchup = matchup_of(query);
  check_ranges_fit(matchup);
  std::vector<std::optional<Matchup>> cases;
  for (int lower = 0; lower < kRanks; ++lower) {
    for (int higher = lower; higher < kRanks; ++higher) {
      Matchup held = matchup;
      cases.emplace_back();
      if (held.give(0, lower) && held.give(0, higher)) cases.back() = held;
    }
  }
  return solve_cases(cases, options).study;
}

}  // namespace razz::detail
