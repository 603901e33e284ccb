#pragma once

// The built-in players' standards, which built_in.cpp and the lanes both play by.
namespace razz::detail {

struct Standards {
  int start;               // the highest three-card low that it plays for a full bet
  int raise;               // and that it raises with
  int fewest_outs;         // how many of its low cards must be live to play a marginal start
  int chase;               // the highest four-card low that it draws to when behind
  int call_down;           // how many ranks behind it may seem and still pay off
  unsigned bluff_percent;  // how often it bets a better board without the hand
};

inline constexpr Standards kTight{
    .start = 8, .raise = 7, .fewest_outs = 14, .chase = 7, .call_down = 2, .bluff_percent = 10};
inline constexpr Standards kLoose{
    .start = 11, .raise = 8, .fewest_outs = 0, .chase = 9, .call_down = 4, .bluff_percent = 35};

}  // namespace razz::detail
