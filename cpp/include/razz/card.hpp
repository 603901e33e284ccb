#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "razz/detail/system/inline_vector.hpp"

namespace razz {

/// 4 * rank + suit, with ranks 23456789TJQKA and suits cdhs: 2c is 0 and As is 51.
using Card = std::uint8_t;

inline constexpr int kDeckSize = 52;
inline constexpr Card kUnseen = 255;

/// Any number of cards from one deck.
using Cards = detail::InlineVector<Card, kDeckSize>;

/// Some or all of one player's cards.
using Holding = detail::InlineVector<Card, 7>;

/// With `optional`, a rank without a suit takes one that no other card in the text has.
enum class Suits : std::uint8_t { required, optional };

/// Reads UTF-8 text as people type it: "AsKd", "as kd", "10h", "[As, Kd]", "A-2-3-4-5".
Cards parse_cards(std::string_view text, Suits suits = Suits::required);

/// "As 2d". An unseen card is written "??".
std::string format_cards(std::span<const Card> cards);

namespace detail {

inline constexpr int kRanks = 13;
inline constexpr std::string_view kLowRankNames = "A23456789TJQK";

/// Added to the id of a rank's club where a card was written with no suit.
inline constexpr Card kNoSuit = 64;

/// A card's place in Razz order, by rank and then suit: Ac is 0 and Ks is 51.
constexpr int low_order(Card card) { return card >= 48 ? card - 48 : card + 4; }

/// The other way. kUnseen stays as it is.
constexpr Card card_at_low_order(std::uint8_t order) {
  return order == kUnseen ? kUnseen : static_cast<Card>(order + (order < 4 ? 48 : -4));
}

/// Ace is 0 and king is 12.
constexpr int low_rank(Card card) { return low_order(card) >> 2; }

constexpr std::uint64_t card_bit(Card card) { return std::uint64_t{1} << card; }

/// Throws unless every id is a card and none comes twice.
void check_cards(std::span<const Card> cards);

/// The reason given wherever an id is not a card.
std::string not_a_card(const std::string& id);

}  // namespace detail
}  // namespace razz
