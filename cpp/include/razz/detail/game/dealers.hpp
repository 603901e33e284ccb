#pragma once

// The ways in which a run deals. Each is called with a seat and the index of its next card.
#include <bit>
#include <cstddef>
#include <cstdint>

#include "razz/detail/cards/deck.hpp"
#include "razz/detail/game/match.hpp"

namespace razz::detail {

/// Deals off the top of a shuffled deck.
class Dealer {
 public:
  explicit Dealer(Stream stream) : stream_(stream) {}
  Dealer(const Match& match, std::int64_t number) : Dealer(match.cards(number)) {}

  Card operator()(int /*seat*/, int /*index*/) { return deck_.draw(stream_); }

 private:
  Stream stream_;
  Deck deck_;
};

/// Gives each seat the cards that it would get if nobody folded.
class DuplicateDealer {
 public:
  DuplicateDealer(const Match& match, std::int64_t number)
      : stream_(match.cards(number)), players_(match.players()) {}

  Card operator()(int seat, int index) {
    // Eight seats cannot each have a seventh card set aside, and only they get a community card.
    const std::size_t place = players_ == 8 && index == 6 ? spare() : index * players_ + seat;
    while (order_.size() <= place) order_.push_back(deck_.draw(stream_));
    given_ |= std::uint64_t{1} << place;
    return order_[place];
  }

 private:
  // The four cards that belong to nobody, and then those that folded seats never got.
  [[nodiscard]] int spare() const {
    const int place = 48 + std::countr_one(given_ >> 48);
    return place < kDeckSize ? place : std::countr_one(given_);
  }

  Stream stream_;
  Deck deck_;
  Cards order_;
  std::uint64_t given_ = 0;  // by place in `order_`
  int players_;
};

/// Gives a match's fixed cards to their seats, and deals the rest off the top of what is left.
class FixedDealer {
 public:
  FixedDealer(const Match& match, std::int64_t number)
      : fixed_(match.fixed_cards()), stream_(match.cards(number)) {
    match.draw_fixed_cards(number, 1, cards_.data(), 1);
    for (int slot = 0; slot < fixed_->size(); ++slot) deck_.remove(cards_[slot]);
  }

  Card operator()(int seat, int index) {
    const bool is_fixed = fixed_->seats(index).has(seat);
    if (!is_fixed && !deck_.is_empty()) return deck_.draw(stream_);
    // Eight players can run the deck out, and then need the cards that folded seats never got.
    const int slot = is_fixed ? fixed_->slot(seat, index) : std::countr_one(given_);
    given_ |= std::uint64_t{1} << slot;
    return cards_[slot];
  }

 private:
  const FixedCards* fixed_;
  Stream stream_;
  Deck deck_;
  std::array<Card, kDeckSize> cards_{};  // by slot
  std::uint64_t given_ = 0;              // likewise
};

}  // namespace razz::detail
