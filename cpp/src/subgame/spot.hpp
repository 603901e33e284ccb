#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cfr/game.hpp"
#include "razz/solve.hpp"

namespace razz::detail {

/// A street's betting up to the fold that left two players.
struct MultiwayBetting {
  Chips pot = 0;              // as the street began
  std::vector<Chips> stacks;  // likewise, of the seats that were live
  int opener = 0;
  std::vector<Action> actions;

  friend bool operator==(const MultiwayBetting&, const MultiwayBetting&) = default;
};

/// The betting after it, or none unless it is legal, and leaves two players of whom one is to act.
std::optional<Betting> betting_after(const MultiwayBetting& multiway, const Rules& rules,
                                     int street);

/// Two players at the start of a street's betting, or where the pot became heads-up. It is checked.
struct Spot {
  struct Player {
    Holding board;            // its up-cards, which may have kNoSuit set
    HoleWeights weights{};    // 0 for hole cards that are gone
    std::optional<int> last;  // the rank of a seventh card that is known
    /// By seventh-street row, to multiply `weights` by. It is empty unless the player has bet on
    /// its last card already.
    std::vector<double> by_last_card;

    /// Of a row of a grid that has so many.
    [[nodiscard]] double weight(std::size_t row, std::size_t rows) const {
      return weights[row * kHoles / rows] * (by_last_card.empty() ? 1 : by_last_card[row]);
    }
    friend bool operator==(const Player&, const Player&) = default;
  };

  int street = 0;
  Both<Player> players;
  ByRank deck{};  // all but the up-cards and the dead ones
  Chips pot = 0;
  Both<Chips> stacks{};
  Rules rules;
  std::optional<MultiwayBetting> multiway;

  /// By the up-cards. Where a tie would go by a suit that is not known, the first hand.
  [[nodiscard]] int opener() const;
  [[nodiscard]] Tree tree(Depth depth) const;
  /// With these next up-cards, by rank. Nothing if they cannot come.
  [[nodiscard]] std::optional<Spot> dealt(Both<int> ranks) const;

  friend bool operator==(const Spot&, const Spot&) = default;
};

Spot spot_of(std::span<const std::string> hands, const SolveOptions& options);

}  // namespace razz::detail
