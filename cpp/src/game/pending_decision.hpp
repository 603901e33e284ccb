#pragma once

// What any player needs of a view before it can decide.
#include <optional>
#include <vector>

#include "game/public_state.hpp"

namespace razz::detail {

void check_is_to_act(int seat, int actor);
[[noreturn]] void refuse_unseen();
/// Throws unless the view shows every up-card, and if `with_hole`, its own down cards too.
void check_seen(const View& view, bool with_hole);
/// Whether an up-card is unseen, or if `with_hole`, one of the view's own down cards.
bool lacks_a_card(const Snapshot& view, bool with_hole = true);
/// The same for the actor's view.
bool lacks_a_card(const State& state, bool with_hole);

/// Gives the view `random` if that is given, else keeps its own if it has one, else draws one.
void settle_random(Snapshot& view, std::optional<double> random);

/// The decision that a Snapshot waits for, in its hand's seats.
class PendingDecision {
 public:
  /// Throws unless someone is to act, the cards are seen, and the cards and the chips agree with
  /// the events. If `with_hole`, the view must be the actor's own.
  explicit PendingDecision(const Snapshot& view, bool with_hole = true);
  PendingDecision(const PendingDecision&) = delete;
  PendingDecision(PendingDecision&&) = delete;
  PendingDecision& operator=(const PendingDecision&) = delete;
  PendingDecision& operator=(PendingDecision&&) = delete;
  ~PendingDecision() = default;

  [[nodiscard]] const Snapshot& view() const { return view_; }
  [[nodiscard]] const PublicState& public_state() const { return state_; }
  [[nodiscard]] InfoState info_state() const { return {&state_, down_cards(view_.hole)}; }
  /// The view's random number, as a DecisionRng would give it.
  [[nodiscard]] std::uint32_t roll() const;

 private:
  void take_cards(bool with_hole);
  void take_betting();
  void check_prices() const;

  Snapshot view_;
  std::vector<Decision> decisions_;
  PublicState state_;
};

}  // namespace razz::detail
