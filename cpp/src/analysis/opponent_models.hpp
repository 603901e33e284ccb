#pragma once

// What each seat's betting says of its down cards.
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "agent/agent.hpp"
#include "replay/decisions.hpp"

namespace razz::detail {

/// No action counts as less likely than this, so that no line is impossible.
inline constexpr double kLeastLikely = 1e-4;

/// The weight of each deal of a seat's down cards, by row: two hole cards, and then the last card
/// if the seat has one of its own.
struct Range {
  std::vector<double> weights = std::vector<double>(kHoles, 1);

  [[nodiscard]] bool has_last_card() const { return weights.size() > kHoles; }
  /// The street whose grid has these rows.
  [[nodiscard]] int street() const { return has_last_card() ? 7 : 6; }
  void deal_last_card();

  /// Of each two hole cards, when they come from `deck`. All are 0 if none can.
  [[nodiscard]] HoleWeights chances(const ByRank& deck) const;
  /// Gives the hole cards these weights, and keeps what is believed of the last card beside each.
  void take_read(const HoleWeights& read, const ByRank& deck);
};

/// Whom advice takes to be in each seat.
struct OpponentModels {
  std::span<const Entrant> entrants;
  std::uint64_t seed;
  std::function<void()> watch;  // called now and then; it may throw to stop the work
};

/// By Bayes' rule, from the betting before `street`. It uses no down card.
BySeat<Range> beliefs_before(int street, const Hand& hand, const OpponentModels& models);

/// How the actor's player mixes with the down cards that it has.
std::array<double, 3> policy_at(const DecisionPoint& point, const OpponentModels& models);

/// The up-cards and the viewer's own, by `card_bit`.
std::uint64_t seen_in(const View& view);
/// The ranks of the cards that are not among those.
ByRank ranks_left(std::uint64_t seen);

}  // namespace razz::detail
