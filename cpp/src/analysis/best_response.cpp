#include "analysis/best_response.hpp"

#include <vector>

#include "equity/holes.hpp"
#include "policy/range_tracker.hpp"
#include "subgame/subgame.hpp"

namespace razz::detail {
namespace {

// Plays out every line beside the solver's tree, and tells the solver how the policy bets there.
class PolicyWriter {
 public:
  PolicyWriter(const Policy& policy, const PublicState& root, const std::function<void()>& watch,
               cfr::Solver& solver)
      : policy_(&policy),
        watch_(&watch),
        solver_(&solver),
        decisions_(root.decisions.begin(), root.decisions.end()) {}

  // NOLINTBEGIN(misc-no-recursion): no deeper than three streets' actions
  void write(const Betting& betting, PublicState& state, const Round& round, const cfr::Deal& deal,
             const Labels& labels) {
    const int place = path_.nodes.back();
    const TreeNode& node = round.nodes[place];
    if (node.kind == TreeNode::Kind::exit) write_next_street(betting, state, node, deal, labels);
    if (node.kind != TreeNode::Kind::decision) return;

    (*watch_)();
    state.update(betting);
    state.decisions = decisions_;
    probs_.resize(labels.rows[node.actor].size());
    policy_->range_probs(state, labels.rows[node.actor], probs_);
    solver_->set_strategy(path_, probs_);
    for (const Action action : {Action::call, Action::raise}) {
      path_.nodes.back() = node.next[static_cast<int>(action)];
      if (path_.nodes.back() == kNowhere) continue;
      PublicState after = state;
      after.record(betting, action);
      decisions_.push_back(decision_of(betting, action));
      Betting later = betting;
      NoLog no_log;
      later.act(action, no_log);
      write(later, after, round, deal, labels);
      decisions_.pop_back();
    }
    path_.nodes.back() = place;
  }

 private:
  void write_next_street(const Betting& betting, const PublicState& state, const TreeNode& exit,
                         const cfr::Deal& deal, const Labels& labels) {
    for (std::size_t next = 0; next < deal.next.size(); ++next) {
      PublicState dealt = state;
      if (const std::optional<UpCards>& ranks = labels.next[next].cards) {
        std::uint64_t gone = state.exposed;
        for (const int seat : {0, 1}) dealt.turn_up(seat, 3, take_of_rank((*ranks)[seat], gone));
      }
      const int opener = deal.next[next].opener;
      Betting opened = betting;
      opened.open([opener] { return opener; });
      path_.deals.push_back(static_cast<int>(next));
      path_.nodes.push_back(0);
      write(opened, dealt, solver_->game().tree.rounds[exit.rounds[opener]], deal.next[next],
            labels.next[next]);
      path_.deals.pop_back();
      path_.nodes.pop_back();
    }
  }
  // NOLINTEND(misc-no-recursion)

  const Policy* policy_;
  const std::function<void()>* watch_;
  cfr::Solver* solver_;
  std::vector<Decision> decisions_;
  cfr::NodePath path_{{}, {0}};
  std::vector<ActionProbs> probs_;
};

}  // namespace

double best_response_values(const Policy& policy, Episode& hand,
                            const std::function<void()>& watch) {
  PublicState root = *hand.info_state().public_state;
  RangeTracker tracker(root.exposed, RangeTracker::Likelihoods::exact);
  tracker.follow(root, root.decisions.size(), policy);
  Spot spot = spot_at(root, root.street).value();  // NOLINT(bugprone-unchecked-optional-access)
  for (const int seat : {0, 1})
    std::ranges::copy(tracker.ranges()[seat].weights, spot.players[seat].weights.begin());

  Subgame subgame(spot, Depth::hand);
  subgame.set_strategies([&](cfr::Solver& solver) {
    const SpotGame& game = subgame.spot_game();
    PolicyWriter(policy, root, watch, solver)
        .write(hand.state().betting(), root, game.game.tree.rounds.back(), game.game.deal,
               game.labels);
  });
  return subgame.solver().best_response_value(0, {.threads = 1}) +
         subgame.solver().best_response_value(1, {.threads = 1});
}

}  // namespace razz::detail
