#pragma once

// The two ways in which a run deals. Each is called with a seat and the index of its next card.
#include <bit>
#include <cstddef>
#include <cstdint>

#include "razz/detail/cards/deck.hpp"
#include "razz/seats.hpp"

namespace razz::detail {

/// Deals off the top of a shuffled deck.
class Dealer {
 public:
  Dealer(Stream stream, int /*players*/) : stream_(stream) {}

  Card operator()(int /*seat*/, int /*index*/) { return deck_.draw(stream_); }

 private:
  Stream stream_;
  Deck deck_;
};

/// Gives each seat the cards that it would get if nobody folded.
class DuplicateDealer {
 public:
  DuplicateDealer(Stream stream, int players) : stream_(stream), players_(players) {}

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

}  // namespace razz::detail
