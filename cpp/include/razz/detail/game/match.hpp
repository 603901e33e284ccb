#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "razz/detail/game/decision_rng.hpp"
#include "razz/detail/game/fixed_cards.hpp"
#include "razz/detail/game/state.hpp"

namespace razz::detail {

/// Hand numbers lie below this, so that every hand has streams of its own.
inline constexpr std::int64_t kMaxHands = 1'000'000'000'000'000'000;

/// One chip more than a hand can cost, so that nobody is ever all-in.
std::vector<Chips> default_stacks(const Rules& rules, std::int64_t players);

/// What a run counts of one hand's betting.
struct ActionCounts {
  int actions = 0;
  Seats volunteers;  // who chose to put chips in on third street

  /// Before the action is taken.
  void count(const Betting& betting, Action action) {
    ++actions;
    if (betting.street() != 3) return;
    const Action forced = betting.bring_in_is_due() ? Action::call : Action::fold;
    volunteers.add(betting.actor(), action > forced);
  }
};

/// All that the hands of a run depend on, but for their numbers and the players.
class Match {
 public:
  /// Checks it all. `stacks` is by player.
  Match(std::int64_t players, const Rules& rules, std::vector<Chips> stacks, std::uint64_t seed,
        bool duplicate);

  /// It is not duplicate.
  void fix(std::shared_ptr<const FixedCards> cards) { fixed_ = std::move(cards); }

  /// Throws unless a run may be just these hands.
  void check_hands(std::int64_t first, std::int64_t hands) const;

  [[nodiscard]] int players() const { return players_; }
  [[nodiscard]] const Rules& rules() const { return anted_.front().betting().rules(); }
  [[nodiscard]] std::span<const Chips> stacks() const { return stacks_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] bool duplicate() const { return duplicate_; }
  [[nodiscard]] int hands_per_deal() const { return duplicate_ ? players_ : 1; }

  /// How many seats on the players have moved in this hand.
  [[nodiscard]] int shift(std::int64_t number) const {
    return duplicate_ ? static_cast<int>(number % players_) : 0;
  }
  [[nodiscard]] int player_in(int seat, int shift) const {
    return shift == 0 ? seat : seat - shift + (seat < shift ? players_ : 0);
  }
  [[nodiscard]] InlineVector<Chips, kMaxSeats> stacks_by_seat(int shift) const;
  /// The table with the antes in.
  [[nodiscard]] const State& anted(int shift) const { return anted_[shift]; }

  [[nodiscard]] Stream cards(std::int64_t number) const {
    return run_.of_hand(deal(number), Stream::Use::cards);
  }
  /// Null if there are none.
  [[nodiscard]] const FixedCards* fixed_cards() const { return fixed_.get(); }
  void draw_fixed_cards(std::int64_t first, std::size_t count, Card* out,
                        std::size_t stride) const {
    fixed_->draw(run_, first, count, out, stride);
  }
  [[nodiscard]] Stream choices(std::int64_t number) const {
    return run_.of_hand(deal(number), Stream::Use::choices);
  }
  [[nodiscard]] DecisionRng rng(std::int64_t number) const { return {choices(number), players_}; }

 private:
  [[nodiscard]] std::int64_t deal(std::int64_t number) const {
    return duplicate_ ? number / players_ : number;
  }

  int players_;
  std::vector<Chips> stacks_;
  std::uint64_t seed_;
  Stream run_;
  bool duplicate_;
  std::vector<State> anted_;
  std::shared_ptr<const FixedCards> fixed_;
};

/// From a handler: throws a PlayerError, with the exception being handled nested in it.
[[noreturn]] void blame(const Match& match, int player, std::int64_t number,
                        const std::exception& cause);

}  // namespace razz::detail
