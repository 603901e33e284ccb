#include "subgame/grid.hpp"

#include <algorithm>
#include <bit>

#include "equity/holes.hpp"

namespace razz::detail {

std::array<std::uint8_t, 3> ranks_in_row(std::size_t row, int street) {
  if (street < 7) return {kHoleRanks[row].low, kHoleRanks[row].high, kNoRank};
  const auto [low, high] = kHoleRanks[row / kRanks];
  const auto last = static_cast<std::uint8_t>(row % kRanks);
  return {std::min(low, last), std::clamp(last, low, high), std::max(high, last)};
}

DownCards cards_in_row(std::size_t row, int street, std::uint64_t gone) {
  const Hole hole = kHoleRanks[street == 7 ? row / kRanks : row];
  return {take_of_rank(hole.low, gone), take_of_rank(hole.high, gone),
          street == 7 ? take_of_rank(static_cast<int>(row % kRanks), gone) : kUnseen};
}

int ways_in_row(std::size_t row, int street, const ByRank& deck) {
  if (street < 7) return kHoleRanks[row].ways(deck);
  const Hole hole = kHoleRanks[row / kRanks];
  return hole.ways(deck) * (deck[row % kRanks] - hole.count(static_cast<int>(row % kRanks)));
}

std::size_t first_row_like(std::size_t row) {
  const auto [low, middle, high] = ranks_in_row(row, 7);
  return hole_of(low, middle) * kRanks + high;
}

std::uint16_t row_of(const InfoState& info) {
  const PublicState& state = *info.public_state;
  const std::size_t hole = hole_of(low_rank(info.down[0]), low_rank(info.down[1]));
  if (state.street < 7) return static_cast<std::uint16_t>(hole);
  const Card last = state.has_community() ? state.community : info.down[2];
  return static_cast<std::uint16_t>(hole * kRanks + low_rank(last));
}

ByRank ranks_left(std::uint64_t seen) {
  ByRank left{};
  for (int rank = 0; rank < kRanks; ++rank) {
    left[rank] = static_cast<std::uint8_t>(4 - std::popcount(seen >> card_of_rank(rank) & 15));
  }
  return left;
}

std::uint64_t seen_in(const InfoState& info) {
  std::uint64_t seen = info.public_state->exposed;
  for (const Card card : info.down) seen |= card == kUnseen ? 0 : card_bit(card);
  return seen;
}

}  // namespace razz::detail
