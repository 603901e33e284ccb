#pragma once

// A heads-up spot, as a game for the solver.
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "cfr/solver.hpp"
#include "subgame/grid.hpp"
#include "subgame/spot.hpp"

namespace razz::detail {

/// The ranks of one street's two up-cards.
using UpCards = Both<int>;

/// Seventh-street rows with the same three ranks are one hand, since the order in which they came
/// changes nothing that follows. Only a lock can tell them apart: this marks the first of each such
/// three.
using UnmergedRows = std::bitset<kLastRows>;

/// What Razz calls the things in one deal.
struct Labels {
  std::optional<UpCards> cards;           // dealt here, after the first street
  Both<std::vector<std::int16_t>> hands;  // by row; kNowhere if it cannot be held
  Both<std::vector<std::uint16_t>> rows;  // by hand: its first
  std::vector<Labels> next;
};

/// Adds a little of every hand to two ranges that could hardly be held together, and so could not
/// be solved.
void widen_until_they_fit(Spot& spot);

struct SpotGame {
  /// Is given the sixth-street cards, if the spot begins before them.
  using Unmerged = std::function<UnmergedRows(std::optional<UpCards>)>;

  SpotGame(
      Spot start, Depth how_far, const Unmerged& unmerged = [](auto) { return UnmergedRows(); });

  /// The whole hand from before sixth street would not fit otherwise.
  [[nodiscard]] cfr::Precision precision() const {
    return depth == Depth::hand && spot.street < 6 ? cfr::Precision::half : cfr::Precision::full;
  }

  Spot spot;
  Depth depth;
  cfr::Game game;
  Labels labels;  // shaped like `game.deal`
};

}  // namespace razz::detail
