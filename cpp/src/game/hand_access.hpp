#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "razz/hand.hpp"

namespace razz::detail {

/// The inside of a Hand, for the code that deals, saves and restores one.
struct HandAccess {
  /// The antes are in, and there are no cards to deal yet.
  static Hand undealt(const Rules& rules, std::span<const Chips> stacks, Stream choices) {
    return {rules, stacks, Antes::from(rules), choices};
  }
  /// Two rules that a restored hand may have been played without.
  struct Conventions {
    bool dead_antes;       // if not, antes by seat must be matched like any other chips
    bool side_pots_first;  // if not, a cash showdown goes clockwise whatever the pots
  };
  /// The same. The options' seed and deck are not used.
  static Hand undealt(const HandOptions& options, Stream choices,
                      Conventions conventions = {true, true});
  /// With a seed, it has the cards of hand `number` of a run.
  static Hand dealt(const HandOptions& options, std::int64_t number) {
    Hand hand = undealt(options, Stream(0));
    hand.shuffle(options.seed, number, options.deck);
    return hand;
  }

  /// Puts cards under the deck, and deals as far as it can. None may be in the hand already.
  static void add_cards(Hand& hand, std::span<const Card> cards) {
    for (const Card card : cards) hand.deck_.push_back(card);
    hand.play_on();
  }

  /// The move's seat is one of the hand's, or may be none for a card or an action.
  static void play(Hand& hand, const Move& move, const SeatNumbers& numbers = kOwnNumbers) {
    hand.play(move, numbers);
  }

  static const State& state(const Hand& hand) { return hand.state_; }
  static Seats openers(const Hand& hand) { return hand.openers_; }
  static const Antes& antes(const Hand& hand) { return hand.antes_; }
  static Dealing dealer(const Hand& hand) { return hand.dealer_; }
  static Showdown showdown(const Hand& hand) { return hand.showdown_; }
  static std::vector<Chips> starting_stacks(const Hand& hand) {
    return {hand.starting_stacks_.begin(),
            hand.starting_stacks_.begin() + hand.state_.betting().players()};
  }
  /// Any record that the hand began with, and how many events came of it.
  static std::pair<const Record*, std::size_t> recorded(const Hand& hand) {
    return {hand.record_.get(), hand.recorded_events_};
  }
};

}  // namespace razz::detail
