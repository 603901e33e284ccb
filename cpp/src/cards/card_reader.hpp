#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "razz/card.hpp"

namespace razz::detail {

/// A card as it was written: "As", "A" with kNoSuit set, or "x" if it is unseen.
std::string name_of(Card card);
/// With a space between each two.
std::string names_of(std::span<const Card> cards);

/// Gathers cards from any mix of text and ids, refusing what one deck cannot hold.
class CardReader {
 public:
  explicit CardReader(Suits suits) : suits_(suits) {}

  /// Returns how many cards the text held.
  int add_text(std::string_view text);
  void add_id(std::int64_t id);
  /// A card id, which may have kNoSuit set.
  void add(Card card);

  /// The cards so far, bare ranks with kNoSuit set.
  [[nodiscard]] const Cards& as_written() const { return cards_; }

  /// The cards in the order given, with suits found for bare ranks.
  Cards finish();

 private:
  Suits suits_;
  Cards cards_;
  std::uint64_t named_ = 0;  // by card id: the cards whose suit was given
  std::array<std::uint8_t, kRanks> copies_{};
};

}  // namespace razz::detail
