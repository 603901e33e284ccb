#include "tree/tree.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "razz/detail/game/pots.hpp"

namespace razz::detail {
namespace {

// An odd chip that would go by suit is as likely to go to either player.
Both<double> split_of(Pot pot, const Rules& rules) {
  if (rules.odd_chip != OddChip::seat) {
    const double half = static_cast<double>(pot.amount - pot.rake) / 2;
    return {half, half};
  }
  pot.winners = pot.seats;
  SidePots::split(pot, rules.chip, {0, 1});
  return {static_cast<double>(pot.share_of(0)), static_cast<double>(pot.share_of(1))};
}

// NOLINTBEGIN(misc-no-recursion): no deeper than three streets' actions
class Builder {
 public:
  Tree tree;

  int round_for(Betting betting, int opener) {
    const int street = betting.street();
    const std::tuple key{street, opener, betting.stack(0), betting.stack(1)};
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    Round round;
    betting.open([opener] { return opener; });
    add(round, betting, street, opener);
    round.index();
    tree.rounds.push_back(std::move(round));
    return known_[key] = tree.first();
  }

 private:
  int add(Round& round, const Betting& betting, int street, int opener) {
    const auto place = static_cast<int>(round.nodes.size());
    round.nodes.emplace_back();
    TreeNode node{.pot = betting.pot(), .stacks = {betting.stack(0), betting.stack(1)}};
    if (betting.phase() == Phase::act) {
      node.actor = betting.actor();
      node.to_call = betting.to_call();
      for (const Action action : {Action::fold, Action::call, Action::raise}) {
        if (!betting.legal_actions().has(action)) continue;
        Betting after = betting;
        NoLog no_log;
        after.act(action, no_log);
        node.next[static_cast<int>(action)] = add(round, after, street, opener);
      }
    } else if (betting.phase() == Phase::deal) {
      node.kind = TreeNode::Kind::exit;
      for (const int next : {0, 1}) {
        if (street < 6 || next == opener) node.rounds[next] = round_for(betting, next);
      }
    } else {
      pay(node, betting);
    }
    round.nodes[place] = node;
    return place;
  }

  // With what nobody matched given back, two players leave one pot.
  static void pay(TreeNode& node, const Betting& betting) {
    SidePots().slice(betting, [&](const Pot& pot) {
      if (pot.seats.several()) {
        node.kind = TreeNode::Kind::exit;
        node.prize = pot.amount - pot.rake;
        node.split = split_of(pot, betting.rules());
      } else {
        node.kind = TreeNode::Kind::fold;
        node.stacks[pot.seats.front()] += pot.share_of(pot.seats.front());
      }
    });
  }

  std::map<std::tuple<int, int, Chips, Chips>, int> known_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

int TreeNode::actions() const { return 3 - static_cast<int>(std::ranges::count(next, kNowhere)); }

void Round::index() {
  for (TreeNode& node : nodes) {
    node.exits = exits;
    exits += node.kind == TreeNode::Kind::exit ? 1 : 0;
    if (node.kind != TreeNode::Kind::decision) continue;
    ++decisions;
    node.row = rows[node.actor];
    rows[node.actor] += node.actions();
  }
}

bool Tree::has_betting_after(const TreeNode& node) const {
  const int next = std::ranges::max(node.rounds);
  return next != kNowhere && rounds[next].decisions > 0;
}

bool Tree::is_raked() const {
  const Chips all = root().pot + root().stacks[0] + root().stacks[1];
  return std::ranges::any_of(rounds, [all](const Round& round) {
    return std::ranges::any_of(round.nodes, [all](const TreeNode& node) {
      const bool is_paid = node.kind == TreeNode::Kind::fold || node.is_showdown();
      return is_paid && node.stacks[0] + node.stacks[1] + node.prize != all;
    });
  });
}

Tree betting_tree(const Rules& rules, int street, Chips pot, const Both<Chips>& stacks,
                  int opener) {
  Builder builder;
  builder.round_for(Betting(rules, street, pot, stacks), opener);
  return std::move(builder.tree);
}

}  // namespace razz::detail
