#pragma once

// How a hand stands against a board, from tables. Stored strategies rest on every number in them.
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "policy/chart_kernel.hpp"
#include "razz/detail/eval/rank_counts.hpp"
#include "system/memory.hpp"

namespace razz::detail {

class Strength {
 public:
  /// A hand is known by its lowest five ranks, or fewer. Their places go from best to worst.
  static constexpr std::size_t kHands = 1 + 13 + 78 + 286 + 715 + 1287;
  static constexpr int kQualities = 16;

  /// Made on first use.
  static const Strength& tables();

  [[nodiscard]] std::size_t place_of(RankMask ranks) const { return places_[ranks]; }

  /// By a hand's place, out of 255: its equity against the hands that are usually played behind a
  /// board of so many cards. The hand has three cards more than the board.
  [[nodiscard]] const std::uint8_t* against(RankMask board, int cards) const {
    return equities() + board_of(board, cards) * kHands;
  }
  /// How good those hands are, from 0 for the worst.
  [[nodiscard]] int quality(RankMask board, int cards) const {
    return qualities_[board_of(board, cards)];
  }

  /// Those of the kernel's tables that are its own.
  [[nodiscard]] BucketTables for_kernel() const;

 private:
  static constexpr std::size_t kBoards = 14 + 92 + 378 + 1093;  // of one card to four

  Strength();

  [[nodiscard]] std::uint8_t* equities() const {
    return reinterpret_cast<std::uint8_t*>(equities_.data());
  }

  // Boards are the last of the places, as they have the fewest ranks.
  [[nodiscard]] std::size_t board_of(RankMask board, int cards) const {
    return first_board_[cards - 1] + (kHands - 1 - places_[board]);
  }

  std::array<std::uint16_t, 1U << kRanks> places_{};
  std::array<std::size_t, 4> first_board_{};
  AlignedBuffer equities_{kBoards * kHands, true};
  std::vector<std::uint8_t> qualities_;
};

}  // namespace razz::detail
