#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "razz/view.hpp"

namespace razz {

/// The built-in players.
enum class Player : std::uint8_t { caller, random, tight, loose, equity };

namespace detail {

inline constexpr std::array<std::string_view, 5> kPlayerNames{"caller", "random", "tight", "loose",
                                                              "equity"};

/// Throws unless the number is a built-in player's.
Player player_numbered(int number);

/// What these players would like to do, legal or not.
Action play_tight(const View& view);
Action play_loose(const View& view);
Action play_equity(const View& view);

/// Whether the view's random number is below percent / 100.
template <class AnyView>
bool chance(const AnyView& view, std::uint32_t percent) {
  return roll_of(view) * 100 < percent << DecisionRng::kBits;
}

template <class AnyView>
Action play_random(const AnyView& view) {
  if (chance(view, 20)) return Action::fold;
  return chance(view, 75) ? Action::call : Action::raise;
}

/// The view is the actor's. An illegal action becomes a call.
template <class AnyView>
inline Action decide_unchecked(Player player, const AnyView& view) {
  Action intent = Action::call;
  switch (player) {
    case Player::caller: return Action::call;
    case Player::random: intent = play_random(view); break;
    case Player::tight: intent = play_tight(view); break;
    case Player::loose: intent = play_loose(view); break;
    case Player::equity: intent = play_equity(view); break;
  }
  if (intent == Action::fold && view.can_fold()) return Action::fold;
  if (intent == Action::raise && view.can_raise()) return Action::raise;
  return Action::call;
}

}  // namespace detail

/// The legal action that a built-in player takes. Throws unless the view's seat is to act, and has
/// no unseen card.
Action decide(Player player, const View& view);

/// The same, from a snapshot. The player mixes by `random` if that is given, else by the snapshot's
/// own number if it has one, else by a new one.
Action decide(Player player, const Snapshot& view, std::optional<double> random = std::nullopt);

}  // namespace razz
