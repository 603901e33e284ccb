#include "cfr/card_removal.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace razz::detail::cfr {
namespace {

using Ranks = std::array<std::uint8_t, 3>;

// Nobody can be blocked by a blank.
float share_of(const Ranks& ranks, int cards, const ByRank& deck) {
  return ranks[cards - 1] == kBlank ? 0 : 1 / static_cast<float>(ways_to_deal(ranks, deck));
}

// A share is 1 over a whole number, which its float still tells.
double exactly(float share) { return share == 0 ? 0 : 1 / std::round(1.0 / share); }

ShowdownPlan::Cards cards_of(const Hand& hand, const ByRank& deck) {
  const auto offset = [](std::size_t sum) {
    return static_cast<std::uint16_t>(sum * sizeof(Vector));
  };
  ShowdownPlan::Cards cards{};
  for (int i = 0; i < 3; ++i) {
    cards.sums[i] = offset(hand.ranks[i]);
    cards.shares[i] = share_of({hand.ranks[i], kBlank, kBlank}, 1, deck);
    const std::uint8_t low = hand.ranks[i / 2];
    const std::uint8_t high = hand.ranks[i == 0 ? 1 : 2];
    cards.sums[3 + i] = offset(ShowdownPlan::kSingles + high * (high + 1) / 2 + low);
    cards.shares[3 + i] = share_of({low, high, kBlank}, 2, deck);
  }
  return cards;
}

std::vector<ShowdownPlan::Run> runs_of(std::span<const Hand> own, std::span<const Hand> other) {
  std::vector<ShowdownPlan::Run> runs;
  std::size_t next = 0;
  for (std::size_t hand = 0; hand < own.size();) {
    const std::uint16_t low = own[hand].low;
    ShowdownPlan::Run run{};
    for (; next < other.size() && other[next].low <= low; ++next) {
      ++(other[next].low < low ? run.better : run.tied);
    }
    // With no tie, the run goes on until the opponent has another hand to add.
    int last = next < other.size() ? other[next].low - 1 : UINT16_MAX;
    if (run.tied > 0) last = low;
    for (; hand < own.size() && own[hand].low <= last; ++hand) ++run.own;
    runs.push_back(run);
  }
  return runs;
}

std::vector<ShowdownPlan::SameRanks> twins_of(std::span<const Hand> own,
                                              std::span<const Hand> other, const ByRank& deck) {
  constexpr int kSide = kBlank + 1;
  const auto key = [](const Hand& hand) {
    return (hand.ranks[0] * kSide + hand.ranks[1]) * kSide + hand.ranks[2];
  };
  // Chains of the opponent's hands that have the same ranks, each by its place plus one.
  std::array<std::uint16_t, std::size_t{kSide} * kSide * kSide> first{};
  std::vector<std::uint16_t> then(other.size());
  for (std::size_t i = 0; i < other.size(); ++i) {
    then[i] = std::exchange(first[key(other[i])], static_cast<std::uint16_t>(i + 1));
  }
  std::vector<ShowdownPlan::SameRanks> same_ranks(own.size());
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (own[i].ranks[2] == kBlank) continue;
    for (int same = first[key(own[i])] - 1; same >= 0; same = then[same] - 1) {
      const int outcome =
          (own[i].low >= other[same].low ? 1 : 0) + (own[i].low > other[same].low ? 1 : 0);
      ShowdownPlan::SameRanks& place =
          same_ranks[i].share == 0 ? same_ranks[i] : same_ranks.emplace_back();
      place = {static_cast<std::uint16_t>(i), static_cast<std::uint16_t>(same),
               static_cast<std::uint16_t>(outcome), share_of(own[i].ranks, 3, deck)};
    }
  }
  return same_ranks;
}

std::vector<std::uint16_t> holders_of(std::span<const ShowdownPlan::Cards> hands) {
  std::array<std::uint16_t, ShowdownPlan::kSums> counts{};
  for (const ShowdownPlan::Cards& cards : hands) {
    for (const std::size_t at : std::span(cards.sums).last(3)) ++counts[at / sizeof(Vector)];
  }
  std::vector<std::uint16_t> holders;
  std::array<std::size_t, ShowdownPlan::kSums> next{};
  for (std::size_t pair = ShowdownPlan::kSingles; pair < ShowdownPlan::kSums; ++pair) {
    holders.push_back(counts[pair]);
    next[pair] = holders.size();
    holders.resize(holders.size() + counts[pair]);
  }
  for (std::size_t hand = 0; hand < hands.size(); ++hand) {
    for (const std::size_t at : std::span(hands[hand].sums).last(3)) {
      holders[next[at / sizeof(Vector)]++] = static_cast<std::uint16_t>(hand);
    }
  }
  return holders;
}

}  // namespace

int ways_to_deal(const Ranks& ranks, const ByRank& deck) {
  int ways = 1;
  for (int i = 0, copies = 0; i < 3 && ranks[i] != kBlank; ++i) {
    copies = i > 0 && ranks[i] == ranks[i - 1] ? copies + 1 : 0;
    ways = ways * (deck[ranks[i]] - copies) / (copies + 1);
  }
  return ways;
}

CardRemoval::CardRemoval(const Deal& deal) {
  for (const int player : {0, 1}) {
    const std::vector<Hand>& own = deal.hands[player];
    cards_[player].reserve(own.size());
    for (const Hand& hand : own) cards_[player].push_back(cards_of(hand, deal.deck));
    holders_[player] = holders_of(cards_[player]);
    if (!deal.next.empty()) continue;
    runs_[player] = runs_of(own, deal.hands[1 - player]);
    same_ranks_[player] = twins_of(own, deal.hands[1 - player], deal.deck);
  }
}

std::vector<double> CardRemoval::unblocked(int player, std::span<const double> reach) const {
  std::array<double, ShowdownPlan::kSums> sums{};
  double total = 0;
  for (std::size_t hand = 0; hand < reach.size(); ++hand) {
    total += reach[hand];
    for (const std::size_t at : cards_[1 - player][hand].sums)
      sums[at / sizeof(Vector)] += reach[hand];
  }
  std::vector<double> left;
  left.reserve(cards_[player].size());
  for (const ShowdownPlan::Cards& cards : cards_[player]) {
    double sum = total;
    for (int i = 0; i < 6; ++i) {
      sum += (i < 3 ? -1 : 1) * sums[cards.sums[i] / sizeof(Vector)] * exactly(cards.shares[i]);
    }
    left.push_back(sum);
  }
  for (const ShowdownPlan::SameRanks& same : same_ranks_[player]) {
    if (same.share > 0) left[same.own] -= reach[same.other] * exactly(same.share);
  }
  // What rounding leaves of a zero.
  for (double& sum : left) sum = sum > 1e-12 * total ? sum : 0;
  return left;
}

double CardRemoval::fit(const Both<std::vector<double>>& reach) const {
  const std::vector<double> left = unblocked(0, reach[1]);
  return std::inner_product(left.begin(), left.end(), reach[0].begin(), 0.0);
}

}  // namespace razz::detail::cfr
