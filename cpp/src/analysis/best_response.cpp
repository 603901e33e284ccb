#include "analysis/best_response.hpp"

#include "cfr/solver.hpp"
#include "equity/holes.hpp"
#include "policy/search_policy.hpp"
#include "subgame/spot_game.hpp"

namespace razz::detail {
namespace {

// Plays out every line beside the solver's tree, and tells the solver how the player bets there.
class PolicyWriter {
 public:
  PolicyWriter(const ReadPlayer& read, Railed hand, cfr::Solver& solver)
      : read_(&read), hand_(std::move(hand)), solver_(&solver) {}

  // NOLINTBEGIN(misc-no-recursion): no deeper than three streets' actions
  void tell(const Round& round, const cfr::Deal& deal, const Labels& labels) {
    const int place = path_.nodes.back();
    const TreeNode& node = round.nodes[place];
    const State before = hand_.state;
    if (node.kind == TreeNode::Kind::exit) {
      for (std::size_t next = 0; next < deal.next.size(); ++next) {
        hand_.state = before;
        deal_next(labels.next[next], deal.next[next].opener);
        path_.deals.push_back(static_cast<int>(next));
        path_.nodes.push_back(0);
        const Round& later = solver_->game().tree.rounds[node.rounds[deal.next[next].opener]];
        tell(later, deal.next[next], labels.next[next]);
        path_.deals.pop_back();
        path_.nodes.pop_back();
      }
    }
    if (node.kind != TreeNode::Kind::decision) return;

    probs_.resize(labels.rows[node.actor].size());
    (*read_)(hand_, labels.rows[node.actor], probs_);
    solver_->set_strategy(path_, probs_);
    for (const Action action : {Action::call, Action::raise}) {
      path_.nodes.back() = node.next[static_cast<int>(action)];
      if (path_.nodes.back() == kNowhere) continue;
      NoLog no_log;
      hand_.state = before;
      hand_.decisions.push_back(decision_of(before.betting(), action));
      hand_.state.act(action, no_log);
      tell(round, deal, labels);
      hand_.decisions.pop_back();
    }
    path_.nodes.back() = place;
  }
  // NOLINTEND(misc-no-recursion)

 private:
  void deal_next(const Labels& labels, int opener) {
    std::uint64_t gone = hand_.state.boards().exposed();
    const auto draw = [&](int seat, int /*index*/) {
      return labels.cards && seat != kNoSeat ? take_of_rank((*labels.cards)[seat], gone) : kUnseen;
    };
    NoLog no_log;
    hand_.state.deal_street(draw, no_log);
    // The solver knows no suits to break a tie with.
    const Betting& betting = hand_.state.betting();
    hand_.state.open_instead(
        opener, hand_.state.boards().openers_in_any_room(betting.street(), betting.live()));
  }

  const ReadPlayer* read_;
  Railed hand_;
  cfr::Solver* solver_;
  cfr::NodePath path_{{}, {0}};
  std::vector<ActionProbs> probs_;
};

}  // namespace

double responses_to(const ReadPlayer& read, Railed hand, const Both<HoleWeights>& ranges) {
  const View view(hand.state, kNoSeat, 0, hand.decisions);
  Spot spot = spot_at(view, view.street());
  for (const int seat : {0, 1}) spot.players[seat].weights = ranges[seat];
  widen_until_they_fit(spot);
  const SpotGame spot_game(spot, [](auto) { return Apart(); });
  cfr::Solver solver(spot_game.game, {},
                     spot.street == 5 ? cfr::Precision::half : cfr::Precision::full, false);
  PolicyWriter(read, std::move(hand), solver)
      .tell(spot_game.game.tree.rounds.back(), spot_game.game.deal, spot_game.labels);
  return solver.best_response_value(0, {.threads = 1}) +
         solver.best_response_value(1, {.threads = 1});
}

}  // namespace razz::detail
