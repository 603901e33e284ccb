#include "value/range_inputs.hpp"

#include <algorithm>

#include "equity/holes.hpp"

namespace razz::detail::value {
namespace {

constexpr float kTiny = 0x1p-60F;

struct Terms {
  std::array<Term, kHoles> items{};
  std::size_t size = 0;

  void add(std::size_t row, float weight) {
    items[size] = {static_cast<std::uint32_t>(row), weight};
    size += weight != 0 ? 1 : 0;
  }
  [[nodiscard]] Row sum_of(const Row* rows) const {
    Row sum{};
    kernel().gather(rows, items.data(), size, sum);
    return sum;
  }
};

Terms terms_of(const Row& reach) {
  Terms terms;
  for (std::size_t hole = 0; hole < kHoles; ++hole) terms.add(hole, reach.at[hole]);
  return terms;
}

// By rank and hole cards.
struct NextCard {
  std::array<Row, kRanks> held{};
  std::array<std::array<std::uint16_t, kHoles>, kRanks> triple{};
  std::array<Term, kRanks> each{};

  NextCard() {
    for (int rank = 0; rank < kRanks; ++rank) {
      each[rank] = {static_cast<std::uint32_t>(rank), 1};
      for (std::size_t hole = 0; hole < kHoles; ++hole) {
        held[rank].at[hole] = static_cast<float>(kHoleRanks[hole].count(rank));
        triple[rank][hole] = static_cast<std::uint16_t>(triple_of(hole, rank));
      }
    }
  }
};

const NextCard& next_card() {
  static const NextCard kTable;
  return kTable;
}

void divide(Row& part, const Row& whole) {
  for (std::size_t i = 0; i < kRowSize; ++i)
    part.at[i] = std::min(part.at[i] / std::max(whole.at[i], kTiny), 1.0F);
}

}  // namespace

Showdown::Showdown(const EquityTables& tables, int player, const Row& reach) {
  const Terms terms = terms_of(reach);
  fit = terms.sum_of(tables.fit.data());
  wins = terms.sum_of(tables.wins[player].data());
}

void RangeInputs::set(const EquityTables& tables, int player, const Row& own, const Row& opponent) {
  if (!std::ranges::equal(opponent.at, opponent_.at)) {
    opponent_ = opponent;
    meet(tables, player);
  }
  place(own);
}

void RangeInputs::meet(const EquityTables& tables, int player) {
  const NextCard& next = next_card();
  const Terms range = terms_of(opponent_);
  fit = range.sum_of(tables.fit.data());
  rows[0] = range.sum_of(tables.wins[player].data());
  divide(rows[0], fit);

  std::array<float, kTriples + kRowSize> by_triple{};
  for (std::size_t first = 0; first < kTriples; first += kRowSize) {
    const Row* turned = &tables.next_wins_by_opponent[player][first / kRowSize * kHoles];
    std::ranges::copy(range.sum_of(turned).at, &by_triple[first]);
  }
  std::array<Row, kRanks> after_opponents{};
  for (int rank = 0; rank < kRanks; ++rank) {
    const auto left = static_cast<float>(tables.deck[rank]);
    const float* held = next.held[rank].at;
    Terms holding;
    for (int other = 0; other < kRanks; ++other) {
      const std::size_t hole = hole_of(rank, other);
      holding.add(hole, opponent_.at[hole] * held[hole]);
    }
    const Row taken = holding.sum_of(tables.fit.data());
    Terms catching;
    for (std::size_t hole = 0; hole < kHoles; ++hole) {
      const float outs = std::max(left - held[hole], 0.0F);
      catching.add(next.triple[rank][hole], opponent_.at[hole] * outs);
      next_equity_[rank].at[hole] = by_triple[next.triple[rank][hole]] * outs;
    }
    // A card is as likely to go to one player as to the other.
    Row& chance = next_chances_[rank];
    for (std::size_t i = 0; i < kRowSize; ++i)
      chance.at[i] = std::max((left - held[i]) * fit.at[i] - taken.at[i], 0.0F);
    divide(next_equity_[rank], chance);
    Row& equity = after_opponents[rank] = catching.sum_of(tables.next_wins[1 - player].data());
    divide(equity, chance);
    for (float& lost : equity.at) lost = 1 - lost;
  }
  const auto moments = kernel().moments;
  moments(next_equity_.data(), next_chances_.data(), next.each.data(), kRanks, &rows[1]);
  moments(after_opponents.data(), next_chances_.data(), next.each.data(), kRanks,
          &rows[1 + kMoments]);
  moments(tables.equity[player].data(), tables.fit.data(), range.items.data(), range.size,
          &rows[1 + 2 * kMoments]);
}

void RangeInputs::place(const Row& own) {
  const Kernel& arithmetic = kernel();
  const Row& equity = rows[0];
  const float per_deal = 1 / std::max(arithmetic.dot(own, fit), kTiny);
  for (std::size_t i = 0; i < kRowSize; ++i) chances.at[i] = own.at[i] * fit.at[i] * per_deal;
  const float mean = arithmetic.dot(chances, equity);

  // How much a next card moves this holding otherwise than it moves the range: what it hides.
  Row hidden{};
  Row all{};
  for (int rank = 0; rank < kRanks; ++rank) {
    const Row& chance = next_chances_[rank];
    Row weights = own;
    for (std::size_t i = 0; i < kRowSize; ++i) weights.at[i] *= chance.at[i];
    const float of_range =
        arithmetic.dot(weights, next_equity_[rank]) / std::max(arithmetic.dot(own, chance), kTiny) -
        mean;
    for (std::size_t i = 0; i < kRowSize; ++i) {
      const float apart = next_equity_[rank].at[i] - equity.at[i] - of_range;
      hidden.at[i] += chance.at[i] * apart * apart;
      all.at[i] += chance.at[i];
    }
  }
  divide(hidden, all);

  Row* const last = &rows[1 + 3 * kMoments];
  arithmetic.part_ahead(equity, chances, last[0]);
  for (std::size_t i = 0; i < kRowSize; ++i) {
    last[1].at[i] = equity.at[i] - mean;
    last[2].at[i] = chances.at[i] / (chances.at[i] + 0.1F);
    last[3].at[i] = hidden.at[i] / (hidden.at[i] + 0.01F);
  }
}

}  // namespace razz::detail::value
