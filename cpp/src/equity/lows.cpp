// How one hand can finish, with no opponent.
#include <algorithm>
#include <numeric>

#include "cards/card_reader.hpp"
#include "equity/matchup.hpp"
#include "equity/notation.hpp"
#include "razz/error.hpp"
#include "razz/ranges.hpp"
#include "system/text.hpp"

namespace razz {
namespace {

using namespace detail;

// Adds each way to draw `draws` more cards, of this rank or above.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the ranks
void draw(RankCounts held, const ByRank& left, int rank, int draws, double ways,
          std::vector<double>& sums) {
  if (draws == 0) sums[low_of(held)] += ways;
  if (draws == 0 || rank == kRanks) return;
  for (int count = 0; count <= std::min<int>(draws, left[rank]); ++count) {
    draw(held, left, rank + 1, draws - count, ways, sums);
    held.add(card_of_rank(rank));
    ways = ways * (left[rank] - count) / (count + 1);
  }
}

// The worst low that is written beginning with these ranks, of the best kind that has any.
Low worst_beginning(std::string_view text) {
  const Cards cards = parse_cards(text, Suits::optional);
  const auto begins_so = [&cards](int low) {
    const std::array<int, 5> ranks = ranks_of(static_cast<Low>(low));
    const bool is_paired = ranks[0] == ranks[1];
    return !cards.empty() && cards.size() <= 5 && (!is_paired || cards.size() > 1) &&
           std::equal(cards.begin(), cards.end(), ranks.begin(),
                      [](Card card, int rank) { return low_rank(card) == rank; });
  };
  int low = 1;
  while (low <= kWorstLow && !begins_so(low)) ++low;
  if (low > kWorstLow) {
    throw Error("no low begins " + quote(text) +
                ": write up to five ranks from the highest down, as in '8' or '86'");
  }
  while (low < kWorstLow && begins_so(low + 1)) ++low;
  return static_cast<Low>(low);
}

}  // namespace

LowChances lows(std::string_view hand, std::string_view dead) {
  const HandSpec held = parse_hand(hand);
  check_range("the number of cards in the hand", static_cast<std::int64_t>(held.cards.size()), 3,
              7);
  CardReader reader(Suits::optional);
  RankCounts known;
  int draws = held.range ? 5 : 7;
  for (const Card card : held.cards) {
    if (card == kUnseen) continue;
    reader.add(card);
    known.add(card % kNoSuit);
    --draws;
  }
  const int gone = reader.add_text(dead);
  if (gone > kDeckSize - 7)
    throw Error("one deck cannot finish a hand with " + std::to_string(gone) + " cards dead");
  ByRank left{};
  left.fill(4);
  for (const Card card : reader.as_written()) --left[low_rank(card % kNoSuit)];

  std::vector<double> sums(kWorstLow + 1);
  if (held.range) {
    const HoleMatrix weights = dealable(*held.range, left, "the range");
    for (const Hole hole : kHoleRanks) {
      const double weight = weights[hole.low][hole.high];
      if (weight == 0) continue;
      RankCounts start = known;
      ByRank rest = left;
      for (const int rank : {hole.low, hole.high}) {
        start.add(card_of_rank(rank));
        --rest[rank];
      }
      draw(start, rest, 0, draws, weight * hole.ways(left), sums);
    }
  } else {
    draw(known, left, 0, draws, 1, sums);
  }
  const double all = std::accumulate(sums.begin(), sums.end(), 0.0);
  for (double& sum : sums) sum /= all;
  return {std::move(sums)};
}

double LowChances::at_most(std::string_view low) const {
  const std::size_t count = std::min<std::size_t>(worst_beginning(low) + 1, chance.size());
  return std::min(1.0, std::accumulate(chance.begin(),
                                       chance.begin() + static_cast<std::ptrdiff_t>(count), 0.0));
}

}  // namespace razz
