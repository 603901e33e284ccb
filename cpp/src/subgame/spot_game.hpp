#pragma once

// The last streets of Razz, as a game for the solver.
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "cfr/game.hpp"
#include "subgame/grid.hpp"
#include "subgame/spot.hpp"

namespace razz::detail {

/// Each player's sixth-street rank.
using SixthCards = Both<int>;

/// Seventh-street rows with the same three ranks are one hand, since the order in which they came
/// changes nothing that follows. Only a lock can tell them apart: this marks the first of each such
/// three.
using UnmergedRows = std::bitset<kLastRows>;

/// What Razz calls the things in one deal.
struct Labels {
  std::optional<SixthCards> cards;        // dealt here, after fifth street
  Both<std::vector<std::int16_t>> hands;  // by row; kNowhere if it cannot be held
  Both<std::vector<std::uint16_t>> rows;  // by hand: its first
  std::vector<Labels> next;
};

/// Adds a little of every hand to two ranges that could hardly be held together, and so could not
/// be solved.
void widen_until_they_fit(Spot& spot);

struct SpotGame {
  SpotGame(const Spot& start,
           const std::function<UnmergedRows(std::optional<SixthCards>)>& unmerged);

  Spot spot;
  cfr::Game game;
  Labels labels;  // shaped like `game.deal`
};

}  // namespace razz::detail
