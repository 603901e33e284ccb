#include "subgame/spot_game.hpp"

#include <algorithm>
#include <numeric>

#include "cfr/card_removal.hpp"
#include "equity/holes.hpp"
#include "razz/error.hpp"
#include "system/weights.hpp"

namespace razz::detail {
namespace {

using namespace cfr;

// Card removal subtracts, so below this share of the deals rounding would swamp what is left.
constexpr double kLeastFit = 1e-3;

float ratio(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }
std::uint16_t place(std::size_t index) { return static_cast<std::uint16_t>(index); }

struct Street {
  Deal deal;
  Labels labels;

  void add(Street next) {
    deal.next.push_back(std::move(next.deal));
    labels.next.push_back(std::move(next.labels));
  }
};

// Any street up to sixth.
Street with_two_down(const Spot& spot) {
  Street street{.deal = {spot.deck, spot.opener()}};
  for (const int player : {0, 1}) {
    std::vector<Hand>& hands = street.deal.hands[player];
    street.labels.hands[player].assign(kHoles, kNowhere);
    for (std::size_t row = 0; row < kHoles; ++row) {
      if (spot.players[player].weights[row] == 0 || kHoleRanks[row].ways(spot.deck) == 0) continue;
      street.labels.hands[player][row] = static_cast<std::int16_t>(hands.size());
      street.labels.rows[player].push_back(place(row));
      hands.push_back({ranks_in_row(row, 6)});
    }
  }
  return street;
}

void deal_last_card(const Spot& spot, int player, const Street& sixth, const UnmergedRows& unmerged,
                    Street& seventh) {
  const std::vector<std::int16_t>& holes = sixth.labels.hands[player];
  const Spot::Player& own = spot.players[player];
  RankCounts board;
  for (const Card card : own.board) board.add(card % kNoSuit);

  // One number sorts the rows by low, and brings together those of one hand.
  constexpr int kRowBits = 11;
  std::vector<std::uint64_t> order;
  order.reserve(kLastRows);
  for (std::size_t row = 0; row < kLastRows; ++row) {
    const auto last = static_cast<int>(row % kRanks);
    if (holes[row / kRanks] == kNowhere || own.last.value_or(last) != last) continue;
    if (ways_in_row(row, 7, spot.deck) == 0) continue;
    RankCounts all = board;
    for (const int rank : ranks_in_row(row, 7)) all.add(card_of_rank(rank));
    const std::size_t first = first_row_like(row);
    order.push_back((std::uint64_t{low_of(all)} << kRowBits | (unmerged[first] ? row : first))
                        << kRowBits |
                    row);
  }
  std::ranges::sort(order);

  const int cards = total(spot.deck);
  std::vector<Hand>& hands = seventh.deal.hands[player];
  seventh.labels.hands[player].assign(kLastRows, kNowhere);
  seventh.deal.links[player].reserve(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::size_t row = order[i] % (1U << kRowBits);
    if (i == 0 || order[i] >> kRowBits != order[i - 1] >> kRowBits) {
      hands.push_back({ranks_in_row(row, 7), static_cast<Low>(order[i] >> 2 * kRowBits)});
      seventh.labels.rows[player].push_back(place(row));
    }
    seventh.labels.hands[player][row] = static_cast<std::int16_t>(hands.size() - 1);
    // A reach knows nothing of the other player's cards. A value counts the two last cards out of
    // those that neither player holds.
    const int outs =
        spot.deck[row % kRanks] - kHoleRanks[row / kRanks].count(static_cast<int>(row % kRanks));
    seventh.deal.links[player].push_back({place(holes[row / kRanks]), place(hands.size() - 1),
                                          ratio(outs, cards - 2),
                                          ratio(outs * (cards - 2), (cards - 4) * (cards - 5))});
  }
}

Street seventh_after(const Street& sixth, const Spot& spot, const UnmergedRows& unmerged) {
  Street seventh{.deal = {spot.deck, sixth.deal.opener}};
  for (const int player : {0, 1}) deal_last_card(spot, player, sixth, unmerged, seventh);
  return seventh;
}

void link(const Street& earlier, UpCards cards, Street& later) {
  const ByRank& before = earlier.deal.deck;
  const int left = total(before) - 4;
  for (const int player : {0, 1}) {
    for (std::size_t row = 0; row < kHoles; ++row) {
      const int hand = later.labels.hands[player][row];
      if (hand == kNowhere) continue;
      const Hole hole = kHoleRanks[row];
      const int ways = (before[cards[0]] - hole.count(cards[0])) *
                       (before[cards[1]] - hole.count(cards[1]) - (cards[0] == cards[1] ? 1 : 0));
      later.deal.links[player].push_back({place(earlier.labels.hands[player][row]), place(hand),
                                          ratio(hole.ways(later.deal.deck), hole.ways(before)),
                                          ratio(ways, left * (left - 1))});
    }
  }
}

std::vector<double> support_of(const Deal& deal, int player) {
  return std::vector<double>(deal.hands[player].size(), 1);
}

bool can_both_be_held(const Deal& deal) {
  const std::vector<double> left = CardRemoval(deal).unblocked(0, support_of(deal, 1));
  return std::ranges::any_of(left, [](double sum) { return sum > 0; });
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the streets
void deal_later_streets(const Spot& spot, const SpotGame::Unmerged& unmerged, Street& street) {
  if (spot.street == 6) street.add(seventh_after(street, spot, unmerged(street.labels.cards)));
  for (int both = 0; spot.street < 6 && both < kRanks * kRanks; ++both) {
    const UpCards cards{both / kRanks, both % kRanks};
    const std::optional<Spot> later = spot.dealt(cards);
    if (!later) continue;
    Street next = with_two_down(*later);
    if (!can_both_be_held(next.deal)) continue;
    next.labels.cards = cards;
    link(street, cards, next);
    deal_later_streets(*later, unmerged, next);
    street.add(std::move(next));
  }
}

// A hand that rules out all of the other's range is given no chance.
Both<std::vector<double>> reach_in(const Street& street, const Spot& spot) {
  const CardRemoval removal(street.deal);
  Both<std::vector<double>> reach;
  for (const int player : {0, 1}) {
    const std::vector<double> left = removal.unblocked(player, support_of(street.deal, 1 - player));
    const std::vector<std::int16_t>& hands = street.labels.hands[player];
    const auto weight = [&](std::size_t row) {
      const bool is_held = hands[row] != kNowhere && left[hands[row]] > 0;
      return is_held ? spot.players[player].weight(row, hands.size()) : 0;
    };
    double largest = 0;
    for (std::size_t row = 0; row < hands.size(); ++row) largest = std::max(largest, weight(row));
    if (largest == 0) {
      throw Error(
          "the two ranges cannot both be held: together they need more of some rank than is left");
    }
    reach[player].resize(left.size());
    for (std::size_t row = 0; row < hands.size(); ++row) {
      if (weight(row) > 0)
        reach[player][hands[row]] +=
            weight(row) / largest * ways_in_row(row, spot.street, spot.deck);
    }
    const double sum = std::accumulate(reach[player].begin(), reach[player].end(), 0.0);
    for (double& chance : reach[player]) chance /= sum;
  }
  if (removal.fit(reach) < kLeastFit) {
    throw Error(
        "the two ranges can hardly both be held: fewer than one deal in a thousand fits them, "
        "as nearly all of their weight needs the same cards");
  }
  return reach;
}

}  // namespace

void widen_until_they_fit(Spot& spot) {
  // Two last cards can clash as well, so the hole cards need room to spare.
  constexpr double kRoomyFit = 20 * kLeastFit;
  for (double least = 1e-4;; least *= 10) {
    const Street street = with_two_down(spot);
    Both<std::vector<double>> reach;
    double both = 1;
    for (const int player : {0, 1}) {
      for (const std::size_t row : street.labels.rows[player]) {
        reach[player].push_back(spot.players[player].weights[row] *
                                kHoleRanks[row].ways(spot.deck));
      }
      both *= std::accumulate(reach[player].begin(), reach[player].end(), 0.0);
    }
    if (least > 2 || CardRemoval(street.deal).fit(reach) > kRoomyFit * both) return;
    for (Spot::Player& player : spot.players) {
      rescale(player.weights);
      for (double& weight : player.weights) weight = std::max(weight, least);
    }
  }
}

SpotGame::SpotGame(Spot start, Depth how_far, const Unmerged& unmerged)
    : spot(std::move(start)), depth(how_far) {
  Street first = with_two_down(spot);
  if (spot.street == 7) first = seventh_after(first, spot, unmerged({}));
  game.reach = reach_in(first, spot);
  if (depth == Depth::hand) deal_later_streets(spot, unmerged, first);
  game.tree = spot.tree(depth);
  game.deal = std::move(first.deal);
  labels = std::move(first.labels);
}

}  // namespace razz::detail
