#include "subgame/path.hpp"

#include "razz/error.hpp"
#include "system/text.hpp"
#include "tree/line.hpp"

namespace razz::detail {
namespace {

using Kind = TreeNode::Kind;

std::string why_over(const TreeNode& node, std::size_t actions) {
  if (actions == 0) return "a player is all-in from the start, so there is no decision";
  const std::string after = " after action " + std::to_string(actions);
  if (node.kind == Kind::fold) return "the hand is over" + after + ", which is a fold";
  return (node.is_showdown() ? "the hand goes to a showdown" : "a player is all-in") + after +
         ", so no decision is left";
}

}  // namespace

PathStep first_step(const SpotGame& spot_game) {
  return {{{}, {0}},
          spot_game.spot.street,
          &spot_game.game.tree.rounds.back(),
          &spot_game.game.deal,
          &spot_game.labels};
}

bool deal_on(const Tree& tree, PathStep& step, int deal) {
  if (!tree.has_betting_after(step.node())) return true;
  const int next = step.street == 5 ? deal : 0;
  if (next == kNowhere) return false;
  step.deal = &step.deal->next[next];
  step.labels = &step.labels->next[next];
  step.round = &tree.rounds[step.node().rounds[step.deal->opener]];
  step.path.deals.push_back(next);
  step.path.nodes.push_back(0);
  ++step.street;
  return true;
}

std::optional<SixthCards> parse_sixth_cards(std::string_view text) {
  const Cards cards = parse_cards(text, Suits::optional);
  if (cards.empty()) return std::nullopt;
  if (cards.size() != 2) {
    throw Error(
        "cards must be the two sixth-street cards, the first hand's first, as in '4K'; not " +
        quote(text));
  }
  return SixthCards{low_rank(cards[0]), low_rank(cards[1])};
}

std::string name_of(SixthCards cards) { return {kLowRankNames[cards[0]], kLowRankNames[cards[1]]}; }

int deal_for(const SpotGame& spot_game, SixthCards cards) {
  if (spot_game.spot.street != 5) {
    throw Error("cards are for a spot that begins on fifth street: here every up-card is known");
  }
  for (std::size_t deal = 0; deal < spot_game.labels.next.size(); ++deal) {
    if (spot_game.labels.next[deal].cards == cards) return static_cast<int>(deal);
  }
  throw Error(
      "the cards " + quote(name_of(cards)) +
      " cannot come on sixth street: the boards, the dead cards and the ranges leave too few");
}

std::vector<PathStep> steps_along(const SpotGame& spot_game, std::string_view line, int deal) {
  const Line typed(line);
  const std::vector<Action>& actions = typed.actions();
  const auto refuse = [line](const std::string& why) {
    throw Error("in the line " + quote(line) + ", " + why);
  };
  const Tree& tree = spot_game.game.tree;
  std::vector<PathStep> steps;
  PathStep step = first_step(spot_game);
  for (;;) {
    const TreeNode& node = step.node();
    if (node.kind != Kind::decision) refuse(why_over(node, steps.size()));
    typed.check_slash(steps.size(), !steps.empty() && steps.back().street < step.street,
                      step.street);
    steps.push_back(step);
    if (steps.size() > actions.size()) return steps;

    const Action action = steps.back().taken = actions[steps.size() - 1];
    step.path.nodes.back() = node.next[static_cast<int>(action)];
    if (step.path.nodes.back() == kNowhere) {
      refuse("action " + std::to_string(steps.size()) + " is illegal: hand " +
             std::to_string(node.actor + 1) +
             (action == Action::fold
                  ? " cannot fold with nothing to call"
                  : " cannot raise, as the betting is capped or a stack has run out"));
    }
    if (!deal_on(tree, step, deal)) return {};
  }
}

std::vector<PathStep> steps_for(const SpotGame& spot_game, std::string_view line,
                                std::string_view cards) {
  const std::optional<SixthCards> sixth = parse_sixth_cards(cards);
  std::vector<PathStep> steps =
      steps_along(spot_game, line, sixth ? deal_for(spot_game, *sixth) : kNowhere);
  if (steps.empty()) {
    throw Error("the line " + quote(line) + " goes past fifth street, so it needs cards: the two " +
                "sixth-street cards, the first hand's first, as in '4K'");
  }
  return steps;
}

}  // namespace razz::detail
