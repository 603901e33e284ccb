#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <span>

#include "razz/card.hpp"
#include "razz/detail/system/random.hpp"

namespace razz::detail {

/// A Fisher-Yates shuffle that goes only as far as the cards drawn.
class Deck {
 public:
  template <class Source>
  Card draw(Source& source) {
    assert(drawn_ < kDeckSize);
    return take(drawn_ + draw_below(kDeckSize - drawn_, source));
  }

  /// Takes out a card that is still to come, as if it had been drawn.
  void remove(Card card) {
    std::uint32_t place = card >= drawn_ && cards_[card] == card ? card : drawn_;
    while (cards_[place] != card) ++place;
    take(place);
  }
  [[nodiscard]] bool is_empty() const { return drawn_ == kDeckSize; }

  /// All 52 cards: `first`, which are distinct, and then the others as they are drawn.
  template <class Source>
  static Cards shuffled(std::span<const Card> first, Source&& source) {
    Deck deck;
    Cards cards;
    for (const Card card : first) {
      deck.remove(card);
      cards.push_back(card);
    }
    while (deck.drawn_ < kDeckSize) cards.push_back(deck.draw(source));
    return cards;
  }

 private:
  static constexpr std::array<Card, kDeckSize> kInOrder = [] {
    std::array<Card, kDeckSize> cards{};
    for (Card card = 0; card < kDeckSize; ++card) cards[card] = card;
    return cards;
  }();

  Card take(std::uint32_t place) {
    const Card card = cards_[place];
    cards_[place] = cards_[drawn_++];
    return card;
  }

  std::array<Card, kDeckSize> cards_ = kInOrder;  // those from `drawn_` on are still to come
  std::uint32_t drawn_ = 0;
};

}  // namespace razz::detail
