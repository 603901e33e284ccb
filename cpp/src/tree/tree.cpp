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
  SidePots::split(pot, rules.chip, {0, 1, 2, 3, 4, 5, 6, 7});
  const auto [first, second] = pair_in(pot.seats);
  return {static_cast<double>(pot.share_of(first)), static_cast<double>(pot.share_of(second))};
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the streets' actions
class Builder {
 public:
  Builder(Seats live, Depth depth) : seats_(pair_in(live)), depth_(depth) {}

  Tree tree;

  int add_round(const Betting& opened, int street, int opener) {
    Round round;
    add(round, opened, street, opener);
    round.index();
    tree.rounds.push_back(std::move(round));
    return tree.first();
  }

 private:
  [[nodiscard]] Both<Chips> stacks_in(const Betting& betting) const {
    return {betting.stack(seats_[0]), betting.stack(seats_[1])};
  }

  int round_for(Betting betting, int opener) {
    const int street = betting.street();
    const std::tuple key{street, opener, stacks_in(betting)};
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    betting.open([&] { return seats_[opener]; });
    const int round = add_round(betting, street, opener);
    return known_[key] = round;
  }

  int add(Round& round, const Betting& betting, int street, int opener) {
    const auto place = static_cast<int>(round.nodes.size());
    round.nodes.emplace_back();
    TreeNode node{.pot = betting.pot(), .stacks = stacks_in(betting)};
    if (betting.phase() == Phase::act) {
      node.actor = betting.actor() == seats_[0] ? 0 : 1;
      node.to_call = betting.to_call();
      for (const Action action : {Action::fold, Action::call, Action::raise}) {
        if (!betting.legal_actions().has(action)) continue;
        Betting after = betting;
        NoLog no_log;
        after.act(action, no_log);
        node.next[static_cast<int>(action)] = add(round, after, street, opener);
      }
    } else if (betting.phase() != Phase::deal) {
      pay(node, betting);
    } else if (depth_ == Depth::street) {
      node.is_leaf = true;
      pay(node, checked_down(betting));
    } else {
      node.kind = TreeNode::Kind::exit;
      for (const int next : {0, 1}) {
        if (street < 6 || next == opener) node.rounds[next] = round_for(betting, next);
      }
    }
    round.nodes[place] = node;
    return place;
  }

  [[nodiscard]] Betting checked_down(Betting betting) const {
    NoLog no_log;
    while (betting.phase() != Phase::pay) {
      if (betting.phase() == Phase::deal) betting.open([this] { return seats_[0]; });
      if (betting.phase() == Phase::act) betting.act(Action::call, no_log);
    }
    return betting;
  }

  // Two players contest one pot at most. Chips of a third, who folded, can make a side pot.
  void pay(TreeNode& node, const Betting& betting) const {
    node.kind = betting.live().several() ? TreeNode::Kind::exit : TreeNode::Kind::fold;
    SidePots().slice(betting, [&](const Pot& pot) {
      if (pot.seats.several()) {
        node.prize = pot.amount - pot.rake;
        node.split = split_of(pot, betting.rules());
      } else {
        const int winner = pot.seats.front();
        node.stacks[winner == seats_[0] ? 0 : 1] += pot.share_of(winner);
      }
    });
  }

  Both<int> seats_;
  Depth depth_;
  std::map<std::tuple<int, int, Both<Chips>>, int> known_;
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
  return node.is_cut_short() || (next != kNowhere && rounds[next].decisions > 0);
}

bool Tree::is_raked() const {
  const Chips all = root().pot + root().stacks[0] + root().stacks[1];
  return std::ranges::any_of(rounds, [all](const Round& round) {
    return std::ranges::any_of(round.nodes, [all](const TreeNode& node) {
      const bool is_paid = node.kind == TreeNode::Kind::fold || node.is_showdown() || node.is_leaf;
      return is_paid && node.stacks[0] + node.stacks[1] + node.prize != all;
    });
  });
}

Tree betting_tree(const Betting& betting, int street, int opener, Depth depth) {
  Builder builder(betting.live(), depth);
  builder.add_round(betting, street, opener);
  return std::move(builder.tree);
}

}  // namespace razz::detail
