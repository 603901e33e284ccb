#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>

#include "razz/detail/game/betting.hpp"
#include "razz/eval.hpp"
#include "razz/pot.hpp"

namespace razz::detail {

/// The main pot and the side pots that the betting leaves: their sizes, their rake and who has a
/// claim to each. It has no cards, and is told how the hands compare.
class SidePots {
 public:
  /// The seat is no longer live, but keeps any pot that all its other players give up first.
  void give_up(int seat);
  /// Leaves only `seats`, and those whose `wagers` nobody covered who stayed in longer, to close a
  /// pot after giving up. The others' chips fall into the pots as a folded player's do.
  void keep_claims_of(Seats seats, Seats live, const BySeat<Chips>& wagers);

  /// Calls `use(pot)` on each, the main pot first. A pot has its winners if it is uncontested.
  template <class Use>
  void slice(const Betting& betting, const Use& use) const;
  /// Of the seats that play for a pot. `lows` is needed for the live ones, if there are several.
  [[nodiscard]] Seats winners_among(Seats seats, const BySeat<Low>& lows) const;
  /// Shares out what does not split evenly among a pot's winners. The lowest `priority` is first.
  static void split(Pot& pot, Chips chip, const BySeat<int>& priority);
  /// The rake on a pot of `amount` that brings the pots to `total`, after `taken` from the others,
  /// in a hand that ended on `street`.
  static Chips rake_on(const Rules& rules, int street, Chips amount, Chips total, Chips taken);

 private:
  [[nodiscard]] int last_to_give_up(Seats seats) const;

  BySeat<std::uint8_t> turns_{};  // 1 for the first to give up, and so on
  Seats given_up_;
};

inline Chips SidePots::rake_on(const Rules& rules, int street, Chips amount, Chips total,
                               Chips taken) {
  if (rules.rake_bps == 0 || street == 3) return 0;
  const Chips share = total * rules.rake_bps / 10'000;
  const Chips due = std::min(share, rules.rake_cap.value_or(share)) - taken;
  if (rules.chip == 1) return due;
  // Rounding can leave more due than a tiny side pot holds. The next pot, if any, pays that.
  return std::min(due, amount) / rules.chip * rules.chip;
}

template <class Use>
void SidePots::slice(const Betting& betting, const Use& use) const {
  assert(betting.phase() == Phase::pay);
  Seats seats = betting.live() | given_up_;
  if (!seats.several()) {
    const Chips pot = betting.pot();
    use(Pot{pot, rake_on(betting.rules(), betting.street(), pot, pot, 0), seats, seats, {}});
    return;
  }
  for (Chips closed = 0, raked = 0; !seats.empty();) {
    Chips least = kMaxStack;
    for (const int seat : seats) least = std::min(least, betting.paid(seat));
    Seats deeper;
    for (const int seat : seats) deeper.add(seat, betting.paid(seat) > least);

    const Chips total = deeper.empty() ? betting.pot() : betting.pot_up_to(least);
    const Chips rake = rake_on(betting.rules(), betting.street(), total - closed, total, raked);
    use(Pot{total - closed, rake, seats, seats.several() ? Seats() : seats, {}});
    closed = total;
    raked += rake;
    seats = deeper;
  }
}

inline Seats SidePots::winners_among(Seats seats, const BySeat<Low>& lows) const {
  const Seats live = seats - given_up_;
  if (live.empty()) [[unlikely]] {
    return Seats::of(last_to_give_up(seats));
  }
  Low best = kWorstLow;
  for (const int seat : live) best = std::min(best, lows[seat]);
  Seats winners;
  for (const int seat : live) winners.add(seat, lows[seat] == best);
  return winners;
}

}  // namespace razz::detail
