#pragma once

// A game laid out for the kernel: each deal's cards, and each batch's tables under each deal.
#include <cstddef>
#include <cstdint>
#include <vector>

#include "solve/batch.hpp"
#include "solve/removal.hpp"

namespace razz::detail::cfr {

struct Stage {
  /// `chances` are of each hand, before any action.
  Stage(const Deal& cards, const Both<std::vector<double>>& chances);

  const Deal* deal;
  Removal removal;
  Both<std::vector<Lanes>> scales;
  Both<std::vector<Carry>> down;  // chances, from the deal before
  Both<std::vector<Carry>> up;    // values, back to it
  std::vector<Stage> next;

  [[nodiscard]] std::size_t hands(int player) const { return deal->hands[player].size(); }
  [[nodiscard]] std::size_t blocks(int player) const { return sixteens(hands(player)); }
  /// Enough Lanes for either player's hands.
  [[nodiscard]] std::size_t stride() const { return kLanes * std::max(blocks(0), blocks(1)); }
};

struct Sheet {
  /// Its tables, and those of all that follow, take their numbers from `used` on.
  Sheet(const Stage& cards, const Batch& betting, std::size_t& used);

  const Stage* stage;
  const Batch* batch;
  Both<std::size_t> start{};
  Both<std::vector<Lanes>> locks;
  std::vector<Sheet> next;  // by deal, and then by batch
  std::size_t scratch = 0;  // the Lanes that a walk from here needs

  /// Where a hand's number for a row is.
  [[nodiscard]] std::size_t place_of(int player, std::size_t hand, std::size_t row) const {
    return start[player] + (hand / kLanes * batch->rows[player] + row) * kLanes + hand % kLanes;
  }
  [[nodiscard]] std::size_t lock_of(int player, std::size_t hand, std::size_t row) const {
    return hand / kLanes * batch->lock_rows[player] + row;
  }
};

struct Size {
  std::uint64_t decisions = 0;
  std::uint64_t weights = 0;      // one for each hand and action
  std::uint64_t numbers = 0;      // the same, padded to sixteens: the regrets, or the averages
  std::uint64_t other_bytes = 0;  // near enough
};

/// Of the sheets that a batch and a deal would make.
Size size_of(const Deal& deal, const Batch& batch);

}  // namespace razz::detail::cfr
