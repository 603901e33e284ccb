#pragma once

// The multisets of up to six ranks: all that a player's unseen cards can be, from third street on.
#include <cstdint>
#include <span>

#include "cards/by_rank.hpp"
#include "razz/detail/system/inline_vector.hpp"

namespace razz::detail::value {

inline constexpr int kLargestMultiset = 6;

/// The number of the first multiset of this size. They are numbered by size.
std::uint32_t first_multiset(int size);
/// The number of the one with these ranks, which ascend.
std::uint32_t multiset_of(std::span<const std::uint8_t> ranks);

/// Those of one size. None depends on the deck, so they are made once.
class Multisets {
 public:
  struct Part {
    std::uint16_t number;
    std::uint8_t size;
    std::uint8_t ways;  // to pick it from the whole
  };
  struct Multiset {
    InlineVector<std::uint8_t, kLargestMultiset> ranks;  // ascending
    InlineVector<Part, kLargestMultiset> less_one;       // with the rank that is left out as `size`
    /// Numbered as hole cards are.
    InlineVector<Part, (kLargestMultiset - 1) * kLargestMultiset / 2> pairs;
    /// All but the whole, from the empty one. There are none with five of a rank.
    InlineVector<Part, (1 << kLargestMultiset) - 1> parts;
  };

  /// In the order of their numbers.
  static std::span<const Multiset> of_size(int size);
};

}  // namespace razz::detail::value
