#pragma once

// A game laid out for the kernel: each deal's cards, and each batch's tables under each deal.
#include <cstddef>
#include <cstdint>
#include <vector>

#include "cfr/card_removal.hpp"
#include "cfr/round_batch.hpp"

namespace razz::detail::cfr {

/// A Deal, with what the kernel needs to go through it.
struct ChanceNode {
  /// `reach` is that of each hand, before any action.
  ChanceNode(const Deal& cards, const Both<std::vector<double>>& reach);

  const Deal* deal;
  CardRemoval removal;
  Both<std::vector<Vector>> scales;
  Both<std::vector<Transition>> down;  // reach, from the deal before
  Both<std::vector<Transition>> up;    // values, back to it
  std::vector<ChanceNode> next;

  [[nodiscard]] std::size_t hands(int player) const { return deal->hands[player].size(); }
  [[nodiscard]] std::size_t blocks(int player) const { return sixteens(hands(player)); }
  /// Enough vectors for either player's hands.
  [[nodiscard]] std::size_t stride() const { return kLanes * std::max(blocks(0), blocks(1)); }
};

/// Where the regrets and the average strategy of one batch, under one chance node, lie.
struct RegretLayout {
  /// Its tables, and those of all that follow, take their numbers from `used` on.
  RegretLayout(const ChanceNode& cards, const RoundBatch& betting, std::size_t& used);

  const ChanceNode* chance_node;
  const RoundBatch* batch;
  Both<std::size_t> start{};
  Both<std::vector<Vector>> locks;
  std::vector<RegretLayout> next;  // by deal, and then by batch
  std::size_t scratch = 0;         // the vectors that a traversal from here needs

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

/// Of the layouts that a batch and a deal would make.
Size size_of(const Deal& deal, const RoundBatch& batch);

}  // namespace razz::detail::cfr
