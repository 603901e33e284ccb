#include "equity/matchup.hpp"

#include <algorithm>
#include <string>
#include <tuple>

#include "cards/card_reader.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

// The least that a weight counts for beside its range's largest, so that no product underflows.
constexpr double kLeastWeight = 1e-30;

std::string player(std::size_t seat) { return "hand " + std::to_string(seat + 1); }

void check_sizes(const EquityQuery& query) {
  check_range("the number of hands", static_cast<std::int64_t>(query.hands.size()), 2, kMaxSeats);
  const std::size_t cards = query.hands.front().cards.size();
  for (std::size_t seat = 0; seat < query.hands.size(); ++seat) {
    const std::size_t own = query.hands[seat].cards.size();
    check_range("the number of cards in " + player(seat), static_cast<std::int64_t>(own), 3, 7);
    check_same_street(query.hands, seat);
  }
  if (query.community.size() > 1) throw Error("community is one card");
  if (!query.community.empty() && cards != 6) {
    throw Error("a community card comes in place of the seventh: give six cards for each hand");
  }
}

}  // namespace

bool Matchup::give(int seat, int rank) {
  if (left[rank] == 0) return false;
  --left[rank];
  ++players[seat].known[rank];
  --players[seat].draws;
  return true;
}

bool Matchup::give_community(int rank) {
  if (left[rank] == 0) return false;
  --left[rank];
  for (MatchupPlayer& contender : players) ++contender.known[rank];
  community_to_come = false;
  return true;
}

void check_same_street(std::span<const HandSpec> hands, std::size_t seat) {
  const std::size_t first = hands.front().cards.size();
  const std::size_t own = hands[seat].cards.size();
  if (own == first) return;
  throw Error("the players are on different streets: hand 1 has " + std::to_string(first) +
              " cards and " + player(seat) + " has " + std::to_string(own) +
              "; write x for each unseen card");
}

HoleMatrix dealable(HoleMatrix range, const ByRank& left, const std::string& name) {
  double largest = 0;
  for (int a = 0; a < kRanks; ++a) {
    for (int b = 0; b < kRanks; ++b) {
      if (!can_deal(left, a, b)) range[a][b] = 0;
      largest = std::max(largest, range[a][b]);
    }
  }
  if (largest == 0) {
    throw Error("no deal fits " + name + ": it is empty, or the cards that it needs are gone");
  }
  for (auto& row : range) {
    for (double& weight : row) weight = weight > 0 ? std::max(weight / largest, kLeastWeight) : 0;
  }
  return range;
}

Matchup matchup_of(const EquityQuery& query) {
  check_sizes(query);
  const int players = static_cast<int>(query.hands.size());
  const int spare = kDeckSize - static_cast<int>(query.dead.size()) - 6 * players;
  const bool seventh_street = query.hands.front().cards.size() == 7;
  if (spare < (seventh_street ? players : 1)) {
    throw Error("one deck cannot finish " + std::to_string(players) + " hands with " +
                std::to_string(query.dead.size()) + " cards dead");
  }

  Matchup matchup;
  matchup.left.fill(4);
  matchup.community_to_come =
      query.community_to_come || !query.community.empty() || spare < players;
  CardReader deck(Suits::optional);
  const auto take = [&deck](Card card) {
    deck.add(card);
    return low_rank(card % kNoSuit);
  };
  for (int seat = 0; seat < players; ++seat) {
    matchup.players.push_back({.draws = matchup.community_to_come ? 6 : 7});
    for (const Card card : query.hands[seat].cards) {
      if (card != kUnseen) matchup.give(seat, take(card));
    }
  }
  for (const Card card : query.dead) --matchup.left[take(card)];
  for (const Card card : query.community) matchup.give_community(take(card));

  for (int seat = 0; seat < players; ++seat) {
    if (const auto& range = query.hands[seat].range) {
      matchup.players[seat].range = std::make_shared<HoleMatrix>(
          dealable(*range, matchup.left, "the range of " + player(seat)));
      matchup.players[seat].draws -= 2;
    }
  }
  return matchup;
}

BySeat<int> sort_players(Matchup& matchup) {
  const auto before = matchup.players;
  const auto key = [&before](int seat) {
    static constexpr HoleMatrix kNone{};
    return std::tie(before[seat].known, before[seat].range ? *before[seat].range : kNone);
  };
  BySeat<int> places{};
  for (const int seat : Seats::first(static_cast<int>(before.size()))) {
    for (const int other : Seats::first(static_cast<int>(before.size()))) {
      const auto order = key(other) <=> key(seat);
      places[seat] += order < 0 || (order == 0 && other < seat) ? 1 : 0;
    }
    matchup.players[places[seat]] = before[seat];
  }
  return places;
}

}  // namespace razz::detail
