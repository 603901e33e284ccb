#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "razz/detail/game/decision_rng.hpp"
#include "razz/detail/game/state.hpp"

namespace razz {

class View;

/// A legal action, as a button would put it.
struct Option {
  Action action = Action::call;
  /// The kind of event that it makes: fold, check, bring_in, call, bet, complete or raise.
  EventKind verb = EventKind::call;
  Chips cost = 0;  // the chips that it puts in
  bool all_in = false;

  friend bool operator==(const Option&, const Option&) = default;
};

/// In the order of the actions. It is empty when nobody is to act.
using Options = detail::InlineVector<Option, 3>;

namespace detail {
// For the built-in players. None of these tells anything that a seat may not know.
std::uint32_t roll_of(const View& view);
RankMask board_ranks(const View& view, int seat);
bool community_is_coming(const View& view);

/// Five streets of `most_turns_on_a_street` for every seat.
inline constexpr std::size_t kMostDecisions =
    std::size_t{5} * kMaxSeats * (kHighestCap + kMaxSeats);

/// Before the action is taken.
inline Decision decision_of(const Betting& betting, Action action) {
  return {static_cast<std::uint8_t>(betting.street()), static_cast<std::uint8_t>(betting.actor()),
          action};
}

[[noreturn]] void refuse_seat(int seat, int players);
}  // namespace detail

/// One seat's window on a hand in play: all that it may know, at no cost, and no way to a hidden
/// card. It must not outlive the hand. With kNoSeat it is a spectator's.
class View {
 public:
  /// Not for users, who get views from `Hand::view` and `simulate`.
  View(const detail::State& state, int seat, std::uint32_t roll,
       std::span<const Decision> decisions = {})
      : state_(&state), seat_(seat), roll_(roll), decisions_(decisions) {}

  [[nodiscard]] int seat() const { return seat_; }
  [[nodiscard]] const Rules& rules() const { return betting().rules(); }
  [[nodiscard]] int players() const { return betting().players(); }
  [[nodiscard]] int street() const { return betting().street(); }
  [[nodiscard]] Seats live() const { return betting().live(); }
  [[nodiscard]] Chips pot() const { return betting().pot(); }
  [[nodiscard]] Chips stack(int seat) const { return betting().stack(checked(seat)); }
  [[nodiscard]] Chips bet(int seat) const { return betting().bet(checked(seat)); }

  /// This seat's down cards.
  [[nodiscard]] Holding hole() const {
    Holding hole;
    if (seat_ == kNoSeat) return hole;
    const std::span<const Card> cards = state_->boards().cards(seat_);
    for (const std::size_t index : {0, 1, 6}) {
      if (index < cards.size()) hole.push_back(cards[index]);
    }
    return hole;
  }

  /// Any seat's up-cards, folded or not.
  [[nodiscard]] std::span<const Card> board(int seat) const {
    const std::span<const Card> cards = state_->boards().cards(checked(seat));
    const std::size_t down = std::min<std::size_t>(cards.size(), 2);
    return cards.subspan(down, std::min<std::size_t>(cards.size() - down, 4));
  }

  [[nodiscard]] std::optional<Card> community() const {
    if (state_->boards().community() == kUnseen) return std::nullopt;
    return state_->boards().community();
  }

  /// Every card dealt face up so far: bit n is the card with id n.
  [[nodiscard]] std::uint64_t exposed() const { return state_->boards().exposed(); }

  /// The full wagers made on this street. The bring-in is not one.
  [[nodiscard]] int wagers() const { return betting().wagers(); }

  /// The hand's betting so far, in order. It lasts until the next action.
  [[nodiscard]] std::span<const Decision> decisions() const { return decisions_; }

  /// For mixed strategies: uniform in [0, 1), and new for each of this seat's decisions.
  [[nodiscard]] double random() const { return roll_ / double{1 << detail::DecisionRng::kBits}; }

  // These describe the player to act, whichever seat looks.
  [[nodiscard]] int actor() const { return betting().actor(); }
  [[nodiscard]] LegalActions legal_actions() const { return betting().legal_actions(); }
  [[nodiscard]] bool can_fold() const { return in_play() && betting().can_fold(); }
  [[nodiscard]] bool can_raise() const { return in_play() && betting().can_raise(); }
  [[nodiscard]] Chips to_call() const { return in_play() ? betting().to_call() : 0; }
  [[nodiscard]] std::optional<Chips> raise_to() const {
    if (!can_raise()) return std::nullopt;
    return betting().raise_to();
  }
  [[nodiscard]] Options options() const;

 private:
  friend std::uint32_t detail::roll_of(const View& view);
  friend detail::RankMask detail::board_ranks(const View& view, int seat);
  friend bool detail::community_is_coming(const View& view);

  [[nodiscard]] int checked(int seat) const {
    if (seat < 0 || seat >= players()) detail::refuse_seat(seat, players());
    return seat;
  }
  [[nodiscard]] bool in_play() const { return state_->phase() == detail::Phase::act; }

  [[nodiscard]] const detail::Betting& betting() const { return state_->betting(); }

  const detail::State* state_;
  int seat_;
  std::uint32_t roll_;
  std::span<const Decision> decisions_;
};

inline std::uint32_t detail::roll_of(const View& view) { return view.roll_; }

inline detail::RankMask detail::board_ranks(const View& view, int seat) {
  return view.state_->boards().board(seat).held();
}

inline bool detail::community_is_coming(const View& view) {
  return view.state_->community_is_coming();
}

/// A View at one moment, with the events that its seat saw. It refers to nothing else.
struct Snapshot {
  int seat = kNoSeat;
  Rules rules;
  int players = 0;
  Holding hole;
  BySeat<Holding> boards{};
  std::optional<Card> community;
  Seats live;
  BySeat<Chips> stacks{};
  BySeat<Chips> bets{};
  Chips pot = 0;
  int street = 3;
  int wagers = 0;
  int actor = kNoSeat;
  LegalActions legal_actions;
  Chips to_call = 0;
  std::optional<Chips> raise_to;
  std::vector<Event> events;
  double random = 0;
  bool has_random = true;  // not if it comes from JSON or a history
  std::int64_t turn = 0;   // that of its hand, or of its table
  // Only a table's view has these.
  Seats not_dealt_in = {};
  Seats empty_seats = {};

  /// The actor's, whichever seat looks.
  [[nodiscard]] Options options() const;

  /// Reads what `to_json` wrote. Throws an Error if it is damaged.
  static Snapshot from_json(std::string_view text);
};

/// Compares all but the random number, which is no part of the game.
bool operator==(const Snapshot& a, const Snapshot& b);

/// The fields by name, with null for an unseen card or for no seat.
std::string to_json(const Snapshot& snapshot);
/// A list of them, as in a view's JSON.
std::string to_json(std::span<const Event> events);

namespace detail {

/// Blanks the down cards of a deal to anyone but `viewer`.
void hide_down_cards(Event& event, int viewer);
/// A hand's events from number `since` on, as `viewer` saw them.
std::vector<Event> events_seen(std::span<const Event> log, int viewer, std::size_t since);

/// `events` is the hand's whole log: other seats' down cards are blanked here.
Snapshot take_snapshot(const View& view, std::vector<Event> events);

/// A Snapshot is open to any change. This throws unless each of its numbers is in range.
void check_ranges(const Snapshot& view);
/// By seat, before the antes. The view is in range.
std::vector<Chips> starting_stacks(const Snapshot& view);

inline Seats seats_dealt_in(const Snapshot& view) {
  return Seats::first(view.players) - view.not_dealt_in;
}

/// A hand's view as at a table of `seats`, whose seats `dealt_in` play it.
Snapshot in_table_seats(Snapshot view, Seats dealt_in, int seats);
/// The other way. A hand's own view stays as it is.
Snapshot in_hand_seats(Snapshot view);

}  // namespace detail
}  // namespace razz
