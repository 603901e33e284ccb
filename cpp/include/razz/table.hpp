#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "razz/hand.hpp"

namespace razz {

namespace detail {
class TableReader;
}

struct TableOptions {
  Rules rules = {};
  int seats = kMaxSeats;
  /// With none, each hand's cards come from the system's secure generator, as play for money needs.
  std::optional<std::uint64_t> seed = std::nullopt;
  Dealing dealer = Dealing::automatic;
  Showdown showdown = Showdown::ask;
};

/// Seats and their chips, from hand to hand. It speaks in its own seat numbers, gaps and all, and
/// holds no names, clock or socket. A call that it refuses throws an Error and changes nothing.
class Table {
 public:
  explicit Table(const TableOptions& options = {});

  /// The saved form. It holds every hidden card, and any seed: never send it to a player.
  [[nodiscard]] std::string to_json() const;
  static Table from_json(std::string_view text);

  void sit(int seat, Chips chips);
  /// In mid-hand, they count from the hand's end.
  void add_chips(int seat, Chips chips);
  /// These two count from the next hand.
  void sit_out(int seat);
  void sit_in(int seat);
  /// Returns the player's chips. A seat that was dealt in cannot leave until the hand is over.
  Chips leave(int seat);

  /// Deals in those who have chips and are not sitting out. New rules stay in force. `antes` are
  /// for this hand alone: one for each of the table's seats, as dead money in the main pot.
  void start_hand(const std::optional<Rules>& rules = std::nullopt,
                  const std::vector<Chips>& antes = {});

  // As on a Hand.
  void act(Action action, int seat, std::optional<Turn> turn = std::nullopt);
  void deal(Card card, std::optional<Turn> turn = std::nullopt);
  void show(int seat, std::span<const Card> cards = {}, std::optional<Turn> turn = std::nullopt);
  void muck(int seat, std::optional<Turn> turn = std::nullopt);
  void forfeit(int seat);
  /// Checks or posts a bring-in that is owed, else folds. At a showdown it shows, or mucks unseen
  /// cards.
  void time_out(std::optional<Turn> turn = std::nullopt);

  /// Nothing between hands.
  [[nodiscard]] std::optional<Wait> waiting_for() const;
  /// It rises for the table's whole life.
  [[nodiscard]] Turn turn() const { return first_turn_ + (hand_ ? hand_->turn() : 0); }

  [[nodiscard]] const Rules& rules() const { return options_.rules; }
  [[nodiscard]] int seats() const { return options_.seats; }
  [[nodiscard]] Dealing dealer() const { return options_.dealer; }
  /// The chips behind, or nothing for an empty seat.
  [[nodiscard]] std::optional<Chips> stack(int seat) const;
  [[nodiscard]] Seats sitting_out() const { return sitting_out_; }
  /// Who went broke, in order. Those in one entry went out together. It keeps the latest 1,000.
  [[nodiscard]] const std::vector<Seats>& busted() const { return busted_; }

  // These are of the current hand, or the last.
  /// Null before the first. It holds every card, and numbers the seats of `dealt_in` afresh.
  [[nodiscard]] const Hand* hand() const { return hand_ ? &*hand_ : nullptr; }
  /// The first is 1.
  [[nodiscard]] std::int64_t hand_number() const { return hand_number_; }
  [[nodiscard]] Seats dealt_in() const { return dealt_in_; }
  /// These three are empty until it is over. A seat that was not dealt in has a payoff of 0.
  [[nodiscard]] detail::InlineVector<Chips, kMaxSeats> payoffs() const;
  [[nodiscard]] Pots pots() const;
  [[nodiscard]] detail::InlineVector<int, kMaxSeats> showdown_order() const;
  /// kNoSeat is a spectator. So is an empty seat, or one that was taken after the hand began.
  [[nodiscard]] Snapshot view(int seat = kNoSeat) const;
  /// The view's events, from number `since` on.
  [[nodiscard]] std::vector<Event> events(int seat, std::size_t since = 0) const;

 private:
  friend class detail::TableReader;

  static constexpr std::size_t kMostBusts = 1000;

  [[nodiscard]] bool in_play() const { return hand_ && !hand_->is_over(); }
  void check_seat(int seat) const;
  void check_taken(int seat) const;
  /// The hand's number for a seat that was dealt in.
  [[nodiscard]] int place_of(int seat) const { return detail::place_among(dealt_in_, seat); }
  /// The other way. kNoSeat stays as it is.
  [[nodiscard]] int seat_at(int place) const;
  /// The hand's number for whoever looks from a seat, or kNoSeat for a spectator.
  [[nodiscard]] int viewer_at(int seat) const;
  void check_in_play(std::optional<Turn> turn) const;
  /// The move has the table's number for its seat.
  void play(detail::Move move, std::optional<Turn> turn);
  void settle();

  TableOptions options_;
  Seats taken_;
  Seats sitting_out_;
  BySeat<Chips> stacks_{};  // in mid-hand, as that began
  BySeat<Chips> added_{};   // since then
  std::vector<Seats> busted_;
  std::optional<Hand> hand_;
  std::int64_t hand_number_ = 0;
  Seats dealt_in_;
  Seats newcomers_;  // sat down after the hand began
  Turn first_turn_ = 0;
};

}  // namespace razz
