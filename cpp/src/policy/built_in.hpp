#pragma once

// The built-in players are written once, over a View or over an information state.
#include <optional>

#include "policy/policy.hpp"
#include "razz/players.hpp"

namespace razz::detail {

/// An information state and a roll, with as much of a View's interface as these players use.
class InfoView {
 public:
  InfoView(const InfoState& info, std::uint32_t roll)
      : state_(info.public_state), down_(info.down), roll_(roll) {}

  [[nodiscard]] int seat() const { return state_->actor; }
  [[nodiscard]] const Rules& rules() const { return *state_->rules; }
  [[nodiscard]] int players() const { return state_->players; }
  [[nodiscard]] int street() const { return state_->street; }
  [[nodiscard]] Seats live() const { return state_->live; }
  [[nodiscard]] Chips pot() const { return state_->pot; }
  [[nodiscard]] int wagers() const { return state_->wagers; }
  [[nodiscard]] Chips to_call() const { return state_->to_call; }
  [[nodiscard]] bool can_fold() const { return state_->legal.has(Action::fold); }
  [[nodiscard]] bool can_raise() const { return state_->legal.has(Action::raise); }
  [[nodiscard]] std::uint64_t exposed() const { return state_->exposed; }
  [[nodiscard]] std::span<const Card> board(int seat) const { return state_->board(seat); }
  [[nodiscard]] std::span<const Card> hole() const {
    return std::span(down_).first(down_[2] == kUnseen ? 2 : 3);
  }
  [[nodiscard]] std::optional<Card> community() const {
    return state_->has_community() ? std::optional(state_->community) : std::nullopt;
  }

  friend std::uint32_t roll_of(const InfoView& view) { return view.roll_; }
  friend RankMask board_ranks(const InfoView& view, int seat) {
    return view.state_->board_ranks[seat];
  }
  friend bool community_is_coming(const InfoView& view) {
    int cards = kDeckSize - view.rules().deck_reserve - std::popcount(view.exposed());
    cards -= view.state_->stray_cards;
    for (int seat = 0; seat < view.players(); ++seat) cards -= view.board(seat).empty() ? 0 : 2;
    return view.street() < 7 && Boards::runs_short(cards, view.street(), view.live());
  }

 private:
  const PublicState* state_;
  DownCards down_;
  std::uint32_t roll_;
};

Action play_tight(const InfoView& view);
Action play_loose(const InfoView& view);
Action play_equity(const InfoView& view);

/// Null for `equity`, which decides by sampling, so that its probabilities are not known.
const Policy* policy_of(Player player);

}  // namespace razz::detail
