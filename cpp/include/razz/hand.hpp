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

#include "razz/detail/game/move.hpp"
#include "razz/detail/game/state.hpp"
#include "razz/view.hpp"

namespace razz {

namespace detail {
class Replay;
struct HandAccess;
struct Record;
}  // namespace detail

/// Whether a hand deals from its own deck, or waits to be told each card.
enum class Dealing : std::uint8_t { automatic, manual };

/// With `all`, every live hand is shown. With the others each player shows or mucks, but `ask`
/// turns all the hands up once a player is all-in and no more betting is possible. With `cash`,
/// those who play for a side pot are asked before one who is all-in for less.
enum class Showdown : std::uint8_t { all, ask, cash };

/// The step that a hand waits for.
struct Wait {
  enum class Kind : std::uint8_t { card, action, show };

  Kind kind;
  int seat;  // kNoSeat for the community card, or if an unseen up-card leaves the opener in doubt

  friend bool operator==(const Wait&, const Wait&) = default;
};

/// Names the step waited for, so that a late or repeated call cannot take the next one.
using Turn = std::int64_t;

struct HandOptions {
  Rules rules = {};
  std::vector<Chips> stacks = {};
  std::optional<std::uint64_t> seed = std::nullopt;
  Cards deck = {};
  Dealing dealer = Dealing::automatic;
  Showdown showdown = Showdown::all;
  /// By seat, as dead money in the main pot; if empty, the rules' ante for all.
  std::vector<Chips> antes = {};
};

/// One hand, with its deck and its log. It goes on by itself up to each step that it waits for.
class Hand {
 public:
  /// `deck` gives the first cards in dealing order. The rest follow from `seed` or, with none, from
  /// the system's secure generator. Real-money play must not be seeded.
  Hand(const Rules& rules, std::span<const Chips> stacks,
       std::optional<std::uint64_t> seed = std::nullopt, std::span<const Card> deck = {});

  Hand(const Rules& rules, std::initializer_list<Chips> stacks,
       std::optional<std::uint64_t> seed = std::nullopt, std::span<const Card> deck = {})
      : Hand(rules, std::span(stacks.begin(), stacks.size()), seed, deck) {}

  /// For a manual dealer, an asked showdown or antes by seat.
  static Hand from_options(const HandOptions& options);

  /// The saved form. It holds every hidden card, and those to come: never send it to a player.
  [[nodiscard]] std::string to_json() const;
  /// Plays a saved hand again, checking each step. Throws an Error if it is damaged.
  static Hand from_json(std::string_view text);

  /// Nothing once the hand is over, or where a hand from a history stops.
  [[nodiscard]] std::optional<Wait> waiting_for() const;
  [[nodiscard]] Turn turn() const;

  // Each of these throws IllegalAction, and changes nothing, if the hand does not allow it now, or
  // if `turn` is given and is not the current one.
  void act(Action action, std::optional<int> seat = std::nullopt) { act_at(action, seat, {}); }
  void act_at(Action action, std::optional<int> seat, std::optional<Turn> turn);
  /// The card may be kUnseen.
  void deal(Card card, std::optional<Turn> turn = std::nullopt);
  /// `cards` must name any that were dealt unseen, and may have the seat's others too.
  void show(int seat, std::span<const Card> cards = {}, std::optional<Turn> turn = std::nullopt);
  void muck(int seat, std::optional<Turn> turn = std::nullopt);
  /// Gives up the hand, in or out of turn.
  void forfeit(int seat);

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
  friend struct detail::HandAccess;

  /// Posts the antes and deals nothing.
  Hand(const Rules& rules, std::span<const Chips> stacks, const detail::Antes& antes,
       detail::Stream choices);
  /// As for hand `number` of a run with this seed.
  void shuffle(std::optional<std::uint64_t> seed, std::int64_t number, std::span<const Card> first);

  /// Checks a move, makes it, and goes on to the next step that waits.
  void play(const detail::Move& move, const detail::SeatNumbers& numbers);
  void make(const detail::Move& move);
  void play_on();
  void turn_up_all_ins();
  void show_down();
  void find_opener();
  void settle_bring_in(int forfeiter);

  // The steps themselves, which trust their caller. A record is replayed by the same ones.
  void give(Card card);
  void take(Action action);
  /// Logs the seat's up-cards, and of the others those in `named`, or all if there is none.
  void turn_over(int seat, std::optional<std::span<const Card>> named = std::nullopt);
  void give_up(int seat);
  [[nodiscard]] Pots pots_due(Seats closers = {}) const;
  void pay(const Pots& pots);

  std::vector<Event> events_;  // before `state_`, which logs the antes as it is made
  detail::State state_;
  detail::DecisionRng rng_;
  std::vector<Decision> decisions_;
  std::vector<detail::Move> moves_;  // since any record
  BySeat<Chips> starting_stacks_{};
  detail::Antes antes_;
  Dealing dealer_ = Dealing::automatic;
  Showdown showdown_ = Showdown::all;
  bool side_pots_first_ = false;  // at the showdown
  Cards deck_;                    // all 52, unless a record or an outside dealer gives the cards
  std::size_t dealt_ = 0;
  Seats openers_;  // while it is in doubt who opens
  Seats shown_;    // whose cards are all on view
  int asked_ = kNoSeat;
  detail::InlineVector<int, kMaxSeats> showdown_order_;
  Turn uncounted_turns_ = 0;  // the steps that were neither a card nor an action
  Pots pots_;
  // A hand from a history begins with what that states, which accounts for the first events.
  std::shared_ptr<const detail::Record> record_;
  std::size_t recorded_events_ = 0;
};

/// A hand that agrees with the view, with every hidden card drawn again: for players that search.
/// From a table's view, it has the seats that were dealt in, numbered afresh.
Hand sample(const Snapshot& view, std::optional<std::uint64_t> seed = std::nullopt);

}  // namespace razz
