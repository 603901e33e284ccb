#pragma once

#include <cstdint>
#include <span>

#include "agent/agent.hpp"
#include "agent/observation.hpp"
#include "replay/decisions.hpp"

namespace razz::detail {

/// A hand that is played on from some moment, with imagined cards. `Scheduler` can play it.
class Playout {
 public:
  /// All that is hidden at a moment.
  struct Deal {
    BySeat<std::array<Card, 3>> down{};  // the third is a seventh card
    Cards deck;
    DecisionRng rng{Stream(0), 0};
  };

  /// `entrants` are by seat. The moment must outlive it.
  Playout(const DecisionPoint& from, std::span<const Entrant> entrants, std::uint64_t seed);

  /// Begins again, to be played until `viewer` folds or the betting ends. The deal must outlive it.
  void restart(const Deal& deal, int viewer, std::int64_t number);
  /// Begins again, for just the next decision, with these down cards for the actor.
  void restart_for_one_turn(const std::array<Card, 3>& down, std::uint32_t roll);

  [[nodiscard]] const State& state() const { return now_.state; }
  [[nodiscard]] const BettingSoFar& betting() const { return betting_; }
  [[nodiscard]] bool betting_is_over() const { return is_over_; }
  [[nodiscard]] int player() const { return state().betting().actor(); }
  [[nodiscard]] View view() const {
    return now_.view(player(), deal_ != nullptr ? rng_.peek(player()) : roll_);
  }
  /// The legal action of an entrant who decides one at a time, or else a PlayerError.
  [[nodiscard]] Action ask(const Entrant& entrant) const;
  /// From a handler: throws a PlayerError for the player to act.
  [[noreturn]] void blame(const std::exception& cause) const;
  /// Takes a legal action, and deals up to the next decision.
  void act(Action action);

  [[nodiscard]] Action last_action() const { return last_action_; }
  /// The viewer's chips at the end, less those that it had at the start.
  [[nodiscard]] Chips gain() const;

 private:
  void rewind();
  void give(int seat, const std::array<Card, 3>& down);
  [[nodiscard]] bool is_past_assumed_cap() const;
  Card draw(int seat, int index);

  const DecisionPoint* from_;
  std::uint64_t seed_;
  bool keeps_events_;
  bool keeps_betting_;
  BettingSoFar first_betting_;

  DecisionPoint now_;
  BettingSoFar betting_;
  const Deal* deal_ = nullptr;  // none for one turn
  DecisionRng rng_{Stream(0), 0};
  std::uint32_t roll_ = 0;
  std::uint64_t drawn_ = 0;  // places in the deck
  std::int64_t number_ = 0;
  int viewer_ = kNoSeat;
  Action last_action_ = Action::call;
  bool is_over_ = true;
};

}  // namespace razz::detail
