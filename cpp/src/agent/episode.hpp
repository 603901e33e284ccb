#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "agent/recorder.hpp"
#include "razz/detail/game/dealers.hpp"
#include "razz/detail/game/match.hpp"
#include "replay/decisions.hpp"
#include "system/memory.hpp"

namespace razz::detail {

/// One hand that deals for itself and waits at each decision, so that many can be in play at once.
class Episode {
 public:
  /// What it keeps beside the State, for the agents that need it.
  struct Keeps {
    bool decisions = false;
    bool events = false;
    bool public_state = false;
    bool record = false;  // for batches in rows
  };

  /// Where it stops short of the hand's own end.
  struct Horizon {
    int street = 8;        // as this one's betting begins
    int viewer = kNoSeat;  // once this seat has folded
    /// From third street: past so many wagers a raise is taken as a call.
    std::array<std::uint8_t, 5> caps{kHighestCap, kHighestCap, kHighestCap, kHighestCap,
                                     kHighestCap};
  };

  /// One hand of a match, by its number.
  Episode(const Match& match, std::int64_t hand, Keeps keeps);
  /// The same for the run whose stream is `run`, with these stakes and stacks.
  Episode(const Rules& rules, std::span<const Chips> stacks, Stream run, std::int64_t hand,
          Keeps keeps);
  /// The rest of a hand. It needs `set_chance` before it can deal.
  Episode(const DecisionPoint& from, Keeps keeps);

  /// Another hand of a match that has no duplicates or fixed cards. It keeps no events.
  void restart(const Match& match, std::int64_t hand);
  /// Goes back to where another, which keeps the same, stands. It too needs `set_chance`.
  void restart_from(const Episode& other);

  // For playouts.
  void set_down_cards(int seat, const DownCards& down);
  /// The deck must outlive the hand.
  void set_chance(const Cards& deck, const DecisionRng& rng);
  void set_roll(std::uint32_t roll) { rng_.set_next(actor(), roll); }

  [[nodiscard]] Keeps keeps() const { return keeps_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] ActionCounts counts() const { return counts_; }
  /// These are empty unless it keeps them.
  [[nodiscard]] std::span<const Decision> decisions() const { return decisions_; }
  [[nodiscard]] const Log& events() const { return events_; }
  [[nodiscard]] bool is_over() const {
    const Betting& betting = state_.betting();
    return betting.phase() != Phase::act || betting.street() == horizon.street ||
           has_viewer_folded();
  }

  // These need a player to act.
  [[nodiscard]] int actor() const { return state_.betting().actor(); }
  [[nodiscard]] int player() const { return players[actor()]; }
  [[nodiscard]] std::uint32_t roll() const { return rng_.peek(actor()); }
  [[nodiscard]] View view() const { return {state_, actor(), roll(), decisions_}; }
  /// It keeps its public state. What this gives lasts until the next action.
  InfoState info_state();
  /// It keeps its record.
  void write(DecisionRecord& out) const { recorder_.write(state_, out); }
  /// Takes a legal action, and deals up to the next decision.
  void act(Action action);
  /// The actor folds, even where it may not.
  void give_up();

  /// Among thousands, the next to be visited is not in the cache.
  void prefetch(Keeps keeps) const {
    constexpr std::size_t kLateStreets = 3 * sizeof(BySeat<StreetActions>);
    const std::size_t unused = keeps.public_state ? kLateStreets : sizeof(PublicState);
    fetch_all(this, sizeof(Episode) - unused);
  }

  /// By seat, once the betting is over.
  void payoffs(Chips* chips) const;

  std::int64_t number = 0;                               // by which its owner knows it
  BySeat<std::uint8_t> players{0, 1, 2, 3, 4, 5, 6, 7};  // by seat
  Horizon horizon;

 private:
  /// Gives each seat's cards their own places in a deck, so that a fold changes nobody else's.
  struct PlayoutDealer {
    Card operator()(int seat, int index);

    const Cards* deck;
    Seats live;  // as the playout began
    int street;
    std::uint64_t drawn = 0;  // places in the deck
  };

  [[nodiscard]] bool has_viewer_folded() const {
    return horizon.viewer != kNoSeat && !state_.betting().live().has(horizon.viewer);
  }
  void begin();
  void deal();
  template <class Sink>
  void deal_on(Sink& sink);

  Keeps keeps_;
  ActionCounts counts_;
  std::vector<Decision> decisions_;
  Log events_;  // before `state_`, which logs the antes as it is made
  State state_;
  std::variant<Dealer, DuplicateDealer, FixedDealer, PlayoutDealer> dealer_;
  DecisionRng rng_;
  Recorder recorder_;
  std::optional<PublicState> public_state_;
};

}  // namespace razz::detail
