#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>

#include "cards/by_rank.hpp"
#include "equity/query.hpp"

namespace razz::detail {

/// One player, with all that cannot matter left out. An unseen card and one still to come are
/// alike: both are draws. Known cards, draws, a range's two and any community card make seven.
struct MatchupPlayer {
  ByRank known{};
  int draws = 0;
  std::shared_ptr<const HoleMatrix> range;  // its largest weight is 1
};

/// An equity question as the solvers take it.
struct Matchup {
  InlineVector<MatchupPlayer, kMaxSeats> players;
  ByRank left{};  // the cards that nobody is known to hold
  bool community_to_come = false;

  /// Turns one of a player's draws, or the community card to come, into a card of this rank.
  /// Returns false if none is left.
  bool give(int seat, int rank);
  bool give_community(int rank);
};

/// Throws unless the hand in that seat has as many cards as the first.
void check_same_street(std::span<const HandSpec> hands, std::size_t seat);

/// Leaves out the hole cards that are gone, and scales the rest. Throws, by `name`, if none is
/// left.
HoleMatrix dealable(HoleMatrix range, const ByRank& left, const std::string& name);

/// Throws unless one deck can deal it.
Matchup matchup_of(const EquityQuery& query);

/// Puts the players in an order that depends only on their cards. Returns where each went.
BySeat<int> sort_players(Matchup& matchup);

/// The weight of the deals that each set of players wins, by a bit for each player.
using Outcomes = std::array<double, 1U << kMaxSeats>;

}  // namespace razz::detail
