#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "razz/detail/game/state.hpp"
#include "razz/view.hpp"

namespace razz {

namespace detail {
class Replay;
struct Backstage;
struct Record;
}  // namespace detail

/// One hand, with its deck and its log. It deals by itself up to each decision.
class Hand {
 public:
  /// `deck` gives the first cards in dealing order. The rest follow from `seed` or, with none, from
  /// the system's secure generator. Real-money play must not be seeded.
  Hand(const Rules& rules, std::span<const Chips> stacks,
       std::optional<std::uint64_t> seed = std::nullopt, std::span<const Card> deck = {});

  Hand(const Rules& rules, std::initializer_list<Chips> stacks,
       std::optional<std::uint64_t> seed = std::nullopt, std::span<const Card> deck = {})
      : Hand(rules, std::span(stacks.begin(), stacks.size()), seed, deck) {}

  /// The saved form. It holds every hidden card, and those to come: never send it to a player.
  [[nodiscard]] std::string to_json() const;
  /// Plays a saved hand again, checking each step. Throws an Error if it is damaged.
  static Hand from_json(std::string_view text);

  /// Throws IllegalAction, and changes nothing, if the action is illegal or `seat` is not to act.
  void act(Action action, std::optional<int> seat = std::nullopt);

  /// What one seat, or with kNoSeat a spectator, may know.
  [[nodiscard]] View view(int seat = kNoSeat) const;
  [[nodiscard]] Snapshot snapshot(int seat) const;

  [[nodiscard]] bool is_over() const { return state_.phase() == detail::Phase::over; }
  /// Holds every card dealt, hidden ones too.
  [[nodiscard]] const std::vector<Event>& events() const { return events_; }

  // These are empty, or 0, until the hand is over.
  [[nodiscard]] const Pots& pots() const { return pots_; }
  [[nodiscard]] Chips rake() const;
  [[nodiscard]] detail::InlineVector<Chips, kMaxSeats> payoffs() const;
  [[nodiscard]] detail::InlineVector<int, kMaxSeats> showdown_order() const;

 private:
  friend class detail::Replay;
  friend struct detail::Backstage;

  /// Posts the antes and deals nothing.
  Hand(const Rules& rules, std::span<const Chips> stacks, const detail::Antes& antes,
       detail::Stream choices);

  void check_turn(std::optional<int> seat) const;
  void play_on();
  void pay(const Pots& pots);

  std::vector<Event> events_;  // before `state_`, which logs the antes as it is made
  detail::State state_;
  detail::Dice dice_;
  std::vector<Decision> decisions_;
  BySeat<Chips> starting_stacks_{};
  Cards deck_;  // all 52, unless a record or a search does the dealing
  std::size_t dealt_ = 0;
  Pots pots_;
  // A hand from a history begins with what that states, which accounts for the first events.
  std::shared_ptr<const detail::Record> record_;
  std::size_t recorded_events_ = 0;
};

/// A hand that agrees with the view, with every hidden card drawn again: for players that search.
Hand sample(const Snapshot& view, std::optional<std::uint64_t> seed = std::nullopt);

}  // namespace razz
