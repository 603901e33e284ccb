#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "agent/agent.hpp"
#include "agent/observation.hpp"
#include "razz/detail/sim/run.hpp"
#include "razz/hand.hpp"

namespace razz::detail {

/// One hand of a run that can wait for a decision, so that many can be in play at once.
class Episode {
 public:
  struct Keeps {
    bool decisions = false;  // for a compiled player
    bool events = false;     // for a player on views, and for `hand`
  };

  /// Deals up to the first decision.
  Episode(const Match& match, std::int64_t number, Keeps keeps);
  /// The same again, for another hand of a match that is not duplicate. It keeps no events.
  void restart(std::int64_t number);

  /// Says which player is in each seat, in place of the match. The list must outlive the hand.
  void seat(const BySeat<int>& players) { players_ = &players; }

  [[nodiscard]] const Match& match() const { return *match_; }
  [[nodiscard]] std::int64_t number() const { return number_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const BettingSoFar& betting() const { return betting_; }
  /// Empty unless it keeps them.
  [[nodiscard]] std::span<const Decision> decisions() const { return decisions_; }
  [[nodiscard]] bool betting_is_over() const { return state_.phase() != Phase::act; }

  // These need a player to act.
  [[nodiscard]] int player() const {
    const int seat = state_.betting().actor();
    return players_ == nullptr ? match_->player_in(seat, shift_) : (*players_)[seat];
  }
  [[nodiscard]] View view() const {
    return {state_, state_.betting().actor(), rng_.peek(state_.betting().actor()), decisions_};
  }
  /// The legal action of an entrant who decides one at a time, or else a PlayerError.
  [[nodiscard]] Action ask(const Entrant& entrant) const;
  /// From a handler: throws a PlayerError for the player to act.
  [[noreturn]] void blame(const std::exception& cause) const {
    detail::blame(*match_, player(), number_, cause);
  }
  /// Takes a legal action, and deals up to the next decision.
  void act(Action action);

  // These need the betting to be over.
  void settle(const Run& run, Tally& tally) {
    detail::settle(*match_, run, number_, shift_, state_, turns_, tally);
  }
  void results(Chips* payoffs) const;
  [[nodiscard]] Hand hand() const;

 private:
  template <class Sink>
  void deal_on(Sink& sink);

  const Match* match_;
  const BySeat<int>* players_ = nullptr;
  std::int64_t number_;
  int shift_;
  Keeps keeps_;
  ActionCounts turns_;
  std::vector<Decision> decisions_;
  Log log_;  // before `state_`, which logs the antes as it is made
  State state_;
  std::variant<Dealer, DuplicateDealer> dealer_;
  DecisionRng rng_;
  BettingSoFar betting_;
};

inline Episode::Keeps keeps_for(std::span<const Entrant> entrants) {
  return {std::ranges::any_of(entrants, reads_decisions), any_is<AskOne>(entrants)};
}

}  // namespace razz::detail
