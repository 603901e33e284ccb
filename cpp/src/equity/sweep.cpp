#include "equity/sweep.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "equity/heads_up_sweep.hpp"
#include "equity/rank_distribution.hpp"
#include "equity/state_table.hpp"

namespace razz::detail {
namespace {

constexpr std::int64_t kWorkBetweenWatches = 1 << 18;

}  // namespace

// The weights are probabilities, not counts, and that is what lets a player who is out be
// forgotten: whatever they hold, the others' hidden cards are spread evenly over the ranks to come.
class Sweep::Traversal {
 public:
  Traversal(const Sweep& sweep, Outcomes& outcomes, Budget& budget)
      : sweep_(&sweep), outcomes_(&outcomes), budget_(&budget) {}

  void run(double scale) {
    std::uint64_t start = 0;
    for (std::size_t i = 0; i < sweep_->automata_.size(); ++i) {
      start |= static_cast<std::uint64_t>(sweep_->automata_[i].start()) << sweep_->shifts_[i];
    }
    next_.add({start, {}}, scale);
    StateTable current;
    int cards = total(sweep_->left_);
    for (rank_ = 0; rank_ < kRanks && !next_.entries().empty(); cards -= sweep_->left_[rank_++]) {
      std::swap(current, next_);
      next_.clear();
      chances_.reset(sweep_->left_[rank_], cards);
      expand_all(current);
      spend();
    }
  }

 private:
  // Several players' steps taken together.
  struct Joint {
    double weight;
    std::uint64_t next;
    std::uint64_t next_if_decided;
    std::uint32_t flags;
    int cards;
  };

  // With the number of players known, these loops unroll.
  template <std::size_t Players = 2>
  void expand_all(const StateTable& states) {
    if constexpr (Players < kMaxSeats) {
      if (sweep_->automata_.size() > Players) return expand_all<Players + 1>(states);
    }
    for (const StateTable::Entry& entry : states.entries())
      expand<Players>(entry.state, entry.weight);
  }

  template <std::size_t Players>
  [[gnu::flatten]] void expand(const SweepState& state, double weight) {
    int hidden = 0;
    for (std::size_t i = 0; i < Players; ++i) {
      const std::span<const RankAutomaton::Node> layer = sweep_->automata_[i].layer(rank_);
      const int end = i + 1 < Players ? sweep_->shifts_[i + 1] : sweep_->key_bits_;
      nodes_[i] = &layer[(state.nodes & ((std::uint64_t{1} << end) - 1)) >> sweep_->shifts_[i]];
      hidden += nodes_[i]->draws + nodes_[i]->holes;
    }
    compare_all<Players>(state);
    extend<0, Players>(state, chances_.of(hidden), {weight, 0, 0, 0, 0});
    comparisons_ += Players * Players;
    if (work_ > kWorkBetweenWatches) spend();
  }

  template <std::size_t Players>
  void compare_all(const SweepState& state) {
    ahead_ = {};
    for (std::size_t i = 0; i < Players; ++i) {
      for (std::size_t j = 0; j < Players; ++j) {
        if (i != j) compare(*nodes_[i], *nodes_[j], i, j, state.standing, ahead_);
      }
    }
  }

  // Tries every step of this player, and of those after it.
  template <std::size_t Player, std::size_t Players>
  void extend(const SweepState& from, const RankDistribution::ByCount& chance, const Joint& joint) {
    const int shift = sweep_->shifts_[Player];
    const int most = sweep_->left_[rank_];
    for (const RankAutomaton::Step& step : sweep_->automata_[Player].steps(*nodes_[Player])) {
      if (joint.cards + step.cards > most) break;
      const Joint more{joint.weight * step.weight, joint.next | std::uint64_t{step.next} << shift,
                       joint.next_if_decided | std::uint64_t{step.next_if_decided} << shift,
                       joint.flags | step.flags << Player, joint.cards + step.cards};
      if constexpr (Player + 1 < Players) {
        extend<Player + 1, Players>(from, chance, more);
      } else {
        ++work_;
        if (chance[more.cards] > 0) land(from, more, more.weight * chance[more.cards]);
      }
    }
  }

  void land(const SweepState& from, const Joint& joint, double weight) {
    const unsigned finishers = players_with(joint.flags, RankAutomaton::kFifthRank);
    const auto winners =
        static_cast<unsigned>(finishers != 0 ? unbeaten(finishers, from.standing.by_ranks)
                                             : from.nodes >> SweepState::kWinnersShift);
    if (winners != 0) {
      // A decided deal goes on only to collect the weights of hole cards not yet placed.
      if (joint.next_if_decided == 0) {
        (*outcomes_)[winners] += weight;
      } else {
        next_.add({joint.next_if_decided | std::uint64_t{winners} << SweepState::kWinnersShift, {}},
                  weight);
      }
      return;
    }

    const unsigned in = players_with(joint.flags, RankAutomaton::kStillIn);
    if (in == 0) return;  // a lesser goal's sweep counts this deal
    const Ranking standing = after(from.standing, ahead_, joint.flags);
    if (rank_ + 1 == kRanks) {
      (*outcomes_)[unbeaten(in, standing.by_pairs | standing.by_ranks)] += weight;
    } else {
      next_.add({joint.next, standing}, weight);
    }
  }

  void spend() {
    // Fitted to random questions of 3 to 8 players. A step slows as its table outgrows each cache.
    const std::size_t states = next_.entries().size();
    const int per_step = 20 + (states > 1 << 16 ? 30 : 0) + (states > 1 << 18 ? 130 : 0);
    budget_->cost -= static_cast<double>(per_step * work_ + 5 * std::exchange(comparisons_, 0));
    budget_->work -= static_cast<double>(std::exchange(work_, 0));
    if (budget_->work < 0 || budget_->cost < 0 || states > budget_->states) throw OverBudget();
    if (*budget_->watch) (*budget_->watch)();
  }

  const Sweep* sweep_;
  Outcomes* outcomes_;
  Budget* budget_;
  std::int64_t work_ = 0;
  std::int64_t comparisons_ = 0;
  StateTable next_;

  int rank_ = 0;
  RankDistribution chances_;

  // Of the state being expanded.
  Ranking ahead_{};
  BySeat<const RankAutomaton::Node*> nodes_{};
};

Sweep::Sweep(const Matchup& matchup, Goal goal)
    : left_(matchup.left),
      is_heads_up_(matchup.players.size() == 2 && !matchup.players[0].range &&
                   !matchup.players[1].range) {
  bool anyone_in = false;
  automata_.reserve(matchup.players.size());
  for (const MatchupPlayer& player : matchup.players) {
    shifts_[automata_.size()] = key_bits_;
    const RankAutomaton& automaton = automata_.emplace_back(player, left_, goal);
    if (automaton.start() < 0) {
      anyone_in = false;
      break;
    }
    anyone_in = anyone_in || automaton.layer(0)[automaton.start()].in;
    key_bits_ += static_cast<int>(std::bit_width(automaton.widest() - 1));
  }
  if (!anyone_in) automata_.clear();
}

void Sweep::run(double scale, Outcomes& outcomes, Budget& budget) const {
  if (key_bits_ > SweepState::kWinnersShift) throw OverBudget();
  if (is_heads_up_) {
    sweep_heads_up(automata_[0], automata_[1], left_, scale, outcomes);
    if (*budget.watch) (*budget.watch)();
  } else {
    Traversal(*this, outcomes, budget).run(scale);
  }
}

double Sweep::estimated_work() const {
  double work = 0;
  for (int rank = 0; rank < kRanks; ++rank) {
    std::array<double, 5> joints{1};  // by cards taken
    for (const RankAutomaton& automaton : automata_) {
      std::array<double, 5> more{};
      for (const RankAutomaton::Node& node :
           automaton.layer(rank).subspan(rank == 0 && automaton.start() != 0 ? 1 : 0)) {
        for (const RankAutomaton::Step& step : automaton.steps(node)) {
          for (int cards = 0; cards + step.cards <= left_[rank]; ++cards)
            more[cards + step.cards] += joints[cards];
        }
      }
      joints = more;
    }
    for (const double count : joints) work += count;
  }
  return work;
}

}  // namespace razz::detail
