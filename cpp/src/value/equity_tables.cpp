// A player's unseen cards are a multiset of ranks. The opponent's that lose to it and share no card
// with it are all that lose, less those with each of its cards, plus those with each two, and so
// on. So one pass from the worst low to the best, with a running sum for each smaller multiset,
// counts them all. The counts are whole numbers below 2^24, which floats hold exactly.
#include "value/equity_tables.hpp"

#include <algorithm>

#include "equity/holes.hpp"
#include "razz/eval.hpp"
#include "system/memory.hpp"
#include "system/threads.hpp"
#include "value/multisets.hpp"

namespace razz::detail::value {
namespace {

static_assert(kHoldings == kHoles);
using Multiset = Multisets::Multiset;

// By the number of each multiset of up to `size` ranks: the ways to deal it.
std::vector<float> ways_by_multiset(int size, const ByRank& deck) {
  std::vector<float> ways{1};
  for (int each = 1; each <= size; ++each) {
    for (const Multiset& ranks : Multisets::of_size(each)) {
      const auto [rest, rank, copies] = ranks.less_one[0];
      ways.push_back(ways[rest] * static_cast<float>(std::max(deck[rank] - copies + 1, 0)) /
                     static_cast<float>(copies));
    }
  }
  return ways;
}

struct Runout {
  Low low;
  std::uint16_t place;  // among the multisets of its size
};

// The worst low first.
std::vector<Runout> runouts_of(RankCounts board, int size, const std::vector<float>& ways) {
  std::vector<Runout> runouts;
  const std::span<const Multiset> all = Multisets::of_size(size);
  for (std::size_t place = 0; place < all.size(); ++place) {
    if (ways[first_multiset(size) + place] == 0) continue;
    RankCounts counts = board;
    for (const int rank : all[place].ranks) counts.add(card_of_rank(rank));
    runouts.push_back({low_of(counts), static_cast<std::uint16_t>(place)});
  }
  std::ranges::sort(runouts, {},
                    [](Runout one) { return one.place - (std::int32_t{one.low} << 16); });
  return runouts;
}

class WinCounter {
 public:
  WinCounter(int size, const ByRank& deck)
      : size_(size), deck_(deck), ways_(ways_by_multiset(size, deck)) {}

  [[nodiscard]] std::vector<Runout> runouts(RankCounts board) const {
    return runouts_of(board, size_, ways_);
  }

  /// By the number of a multiset of two or three of the player's cards, with a lane for the
  /// opponent's hole cards: twice the ways to deal all else so that the player wins. The rest of
  /// the player's cards come in order, and the opponent's in none.
  std::vector<Row> count(const std::vector<Runout>& own, const std::vector<Runout>& other) {
    losers_.assign(first_multiset(size_), {});
    is_loser_.assign(all_.size(), false);
    wins_.assign(first_multiset(std::max(size_, 4)), {});
    auto next = other.begin();
    std::vector<Row> beaten;
    for (auto first = own.begin(); first != own.end();) {
      check_for_stop();
      const Low low = first->low;
      const auto last =
          std::find_if(first, own.end(), [low](Runout one) { return one.low != low; });
      for (; next != other.end() && next->low > low; ++next) add_loser(visit(next, other));
      const bool has_ties = next != other.end() && next->low == low;
      beaten.assign(last - first, {});
      const auto count_all = [&](float times) {
        for (auto one = first; one != last; ++one)
          sum_losers(visit(one, own), times, beaten[one - first]);
      };
      count_all(has_ties ? 1 : 2);
      for (; next != other.end() && next->low == low; ++next) add_loser(visit(next, other));
      if (has_ties) count_all(1);
      for (const Row& row : beaten) take(size_, (first++)->place, row);
    }
    for (int size = size_ - 1; size >= 3; --size) {
      for (std::size_t place = 0; place < Multisets::of_size(size).size(); ++place)
        take(size, place, wins_[first_multiset(size) + place]);
    }
    return std::move(wins_);
  }

 private:
  // Its place. The order of lows is none that the cache can foresee.
  [[nodiscard]] std::size_t visit(std::vector<Runout>::const_iterator runout,
                                  const std::vector<Runout>& runouts) const {
    constexpr std::ptrdiff_t kAhead = 3;
    if (runouts.end() - runout > kAhead) fetch_all(&all_[runout[kAhead].place], sizeof(Multiset));
    return runout->place;
  }

  void add_loser(std::size_t place) {
    const Multiset& ranks = all_[place];
    const float ways = ways_[first_multiset(size_) + place];
    Row holes{};
    for (const Multisets::Part pair : ranks.pairs) holes.at[pair.number] = pair.ways;
    std::size_t count = 0;
    // The deals of these ranks that hold one given deal of the part.
    for (const Multisets::Part part : ranks.parts)
      terms_[count++] = {part.number, ways * static_cast<float>(part.ways) / ways_[part.number]};
    is_loser_[place] = true;
    kernel_->scatter(holes, terms_.data(), count, losers_.data());
  }

  void sum_losers(std::size_t place, float times, Row& sum) {
    const Multiset& ranks = all_[place];
    std::size_t count = 0;
    for (const auto [number, size, ways] : ranks.parts)
      terms_[count++] = {number, times * static_cast<float>((1 - size % 2 * 2) * ways)};
    kernel_->gather(losers_.data(), terms_.data(), count, sum);
    if (!is_loser_[place]) return;
    for (const Multisets::Part pair : ranks.pairs)
      sum.at[pair.number] += times * static_cast<float>((1 - size_ % 2 * 2) * pair.ways);
  }

  // Counts a multiset's wins for each that it can be dealt from.
  void take(int size, std::size_t place, const Row& wins) {
    const Multiset& ranks = Multisets::of_size(size)[place];
    if (size == 3) wins_[first_multiset(size) + place] = wins;
    std::size_t count = 0;
    for (const auto [rest, rank, copies] : ranks.less_one)
      terms_[count++] = {rest, static_cast<float>(std::max(deck_[rank] - copies + 1, 0))};
    kernel_->scatter(wins, terms_.data(), count, wins_.data());
  }

  int size_;
  ByRank deck_;
  std::vector<float> ways_;
  const Kernel* kernel_ = &kernel();
  std::span<const Multiset> all_ = Multisets::of_size(size_);
  std::array<Term, 1 << kLargestMultiset> terms_{};
  // By a smaller multiset that they hold, with a lane for their hole cards.
  std::vector<Row> losers_;
  std::vector<bool> is_loser_;  // by place; rows for these would treble the memory
  std::vector<Row> wins_;
};

// The ways to deal what the player lacks, in order, and then what the opponent does.
double ways_to_run_out(int cards, int own, int other) {
  double ways = 1;
  for (int i = 0; i < own; ++i) ways *= cards--;
  for (int i = 1; i <= other; ++i) ways = ways * cards-- / i;
  return ways;
}

Row scaled(const Row& counts, const Row& scales, double scale) {
  Row row = counts;
  for (std::size_t i = 0; i < kRowSize; ++i) row.at[i] *= scales.at[i] * static_cast<float>(scale);
  return row;
}

}  // namespace

std::uint32_t triple_of(std::size_t hole, int rank) {
  const auto [low, high] = kHoleRanks[hole];
  const auto next = static_cast<std::uint8_t>(rank);
  const std::array ranks{std::min(low, next), std::clamp(next, low, high), std::max(high, next)};
  return multiset_of(ranks) - first_multiset(3);
}

std::uint64_t EquityTables::memory_for(int street) {
  const int size = 9 - street;
  return (std::size_t{2} * first_multiset(size) + 5 * kTriples) * sizeof(Row);
}

EquityTables::EquityTables(int street, const Both<RankCounts>& boards, const ByRank& unseen)
    : deck(unseen), fit(kHoles) {
  Row per_deal{};
  for (std::size_t hole = 0; hole < kHoles; ++hole) {
    const int ways = kHoleRanks[hole].ways(deck);
    per_deal.at[hole] = ways > 0 ? 1 / static_cast<float>(ways) : 0;
  }
  for (std::size_t hole = 0; hole < kHoles; ++hole) {
    if (per_deal.at[hole] == 0) continue;
    ByRank left = deck;
    --left[kHoleRanks[hole].low];
    --left[kHoleRanks[hole].high];
    for (std::size_t other = 0; other < kHoles; ++other)
      fit[hole].at[other] = static_cast<float>(kHoleRanks[other].ways(left)) * per_deal.at[other];
  }

  const int to_come = 7 - street;
  const double of_holes = 0.5 / ways_to_run_out(total(deck) - 4, to_come, to_come);
  const double of_triples = 0.5 / ways_to_run_out(total(deck) - 5, to_come - 1, to_come);
  WinCounter counter(2 + to_come, deck);
  const Both<std::vector<Runout>> runouts{counter.runouts(boards[0]), counter.runouts(boards[1])};
  for (const int player : {0, 1}) {
    const std::vector<Row> counts = counter.count(runouts[player], runouts[1 - player]);
    equity[player].resize(kHoles);
    wins[player].resize(kHoles);
    for (std::size_t hole = 0; hole < kHoles; ++hole) {
      const std::array ranks{kHoleRanks[hole].low, kHoleRanks[hole].high};
      const Row won = scaled(counts[multiset_of(ranks)], per_deal, of_holes);
      for (std::size_t other = 0; other < kHoles; ++other) {
        if (fit[other].at[hole] == 0) continue;
        wins[player][other].at[hole] = won.at[other];
        equity[player][other].at[hole] = won.at[other] / fit[other].at[hole];
      }
    }
    next_wins_by_opponent[player].resize((kTriples + kRowSize - 1) / kRowSize * kHoles);
    for (std::size_t triple = 0; triple < kTriples; ++triple) {
      const Row& won = next_wins[player].emplace_back(
          scaled(counts[first_multiset(3) + triple], per_deal, of_triples));
      Row* turned = &next_wins_by_opponent[player][triple / kRowSize * kHoles];
      for (std::size_t other = 0; other < kHoles; ++other)
        turned[other].at[triple % kRowSize] = won.at[other];
    }
  }
}

}  // namespace razz::detail::value
