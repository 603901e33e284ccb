#include "equity/exact.hpp"

#include <algorithm>
#include <utility>

namespace razz::detail {

ExactPlan::ExactPlan(const Matchup& matchup) {
  if (!matchup.community_to_come) {
    add_sweeps(matchup, 1);
    return;
  }
  for (int rank = 0; rank < kRanks; ++rank) {
    Matchup dealt = matchup;
    if (dealt.give_community(rank))
      add_sweeps(dealt, 1.0 * matchup.left[rank] / total(matchup.left));
  }
}

void ExactPlan::add_sweeps(const Matchup& matchup, double chance) {
  // No rank matters above the best low that is already made.
  int last_rank = kRanks - 1;
  int most_ranks = 0;
  for (const MatchupPlayer& player : matchup.players) {
    int ranks = 0;
    for (int rank = 0; rank < kRanks; ++rank) {
      if (player.known[rank] > 0 && ++ranks == 5) last_rank = std::min(last_rank, rank);
    }
    most_ranks = std::max(most_ranks, ranks);
  }
  // Seven cards of four ranks play one pair, of three ranks two pair, and of two a full house,
  // whose trips are its lower rank.
  constexpr int kKing = kRanks - 1;
  for (const Goal goal :
       {Goal{5, 0, last_rank}, Goal{4, 1, kKing}, Goal{3, 2, kKing}, Goal{2, 1, kKing}}) {
    if (goal.ranks < std::min(most_ranks, 5)) break;
    if (Sweep sweep(matchup, goal); sweep.is_needed()) parts_.push_back({std::move(sweep), chance});
  }
}

double ExactPlan::estimated_work() const {
  double work = 0;
  for (const Part& part : parts_) work += part.sweep.estimated_work();
  return work;
}

Outcomes ExactPlan::solve(Budget& budget) const {
  Outcomes outcomes{};
  for (const Part& part : parts_) part.sweep.run(part.chance, outcomes, budget);
  return outcomes;
}

}  // namespace razz::detail
