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

const char* why_illegal(Action action, const TreeNode& node) {
  if (action == Action::raise)
    return " cannot raise, as the betting is capped or a stack has run out";
  return node.to_call > 0 ? " cannot fold instead of the bring-in"
                          : " cannot fold with nothing to call";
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
  if (next == kNowhere || step.node().is_leaf) return false;
  step.deal = &step.deal->next[next];
  step.labels = &step.labels->next[next];
  step.round = &tree.rounds[step.node().rounds[step.deal->opener]];
  step.path.deals.push_back(next);
  step.path.nodes.push_back(0);
  ++step.street;
  return true;
}

std::vector<UpCards> parse_up_cards(std::string_view text, int street) {
  const Cards cards = parse_cards(text, Suits::optional);
  if (cards.size() % 2 != 0 || std::ssize(cards) / 2 > std::max(6 - street, 1)) {
    throw Error((street < 5 ? "cards must be two for each street up to sixth, the first hand's "
                              "first, as in '4K' or '4K 27'; not "
                            : "cards must be the two sixth-street cards, the first hand's first, "
                              "as in '4K'; not ") +
                quote(text));
  }
  std::vector<UpCards> dealt;
  for (std::size_t i = 0; i < cards.size(); i += 2)
    dealt.push_back({low_rank(cards[i]), low_rank(cards[i + 1])});
  return dealt;
}

std::string name_of(UpCards cards) { return {kLowRankNames[cards[0]], kLowRankNames[cards[1]]}; }

int deal_for(const SpotGame& spot_game, UpCards cards) {
  if (spot_game.spot.street != 5) {
    throw Error(
        "cards are for a spot that begins on fifth street or before: here every up-card is known");
  }
  for (std::size_t deal = 0; deal < spot_game.labels.next.size(); ++deal) {
    if (spot_game.labels.next[deal].cards == cards) return static_cast<int>(deal);
  }
  refuse_up_cards(cards, 6);
}

void refuse_up_cards(UpCards cards, int street) {
  throw Error("the cards " + quote(name_of(cards)) + " cannot come on " + street_name(street) +
              ": the boards, the dead cards and the ranges leave too few");
}

void ask_for_up_cards(std::string_view line, int street) {
  const std::string next = street_name(street + 1);
  throw Error("the line " + quote(line) + " goes past " + street_name(street) +
              ", so it needs cards: the two " + next.substr(0, next.find(' ')) +
              "-street cards, the first hand's first, as in '4K'");
}

Walk walk(const SpotGame& spot_game, std::string_view line, int deal, std::size_t done) {
  const Line typed(line);
  const std::vector<Action>& actions = typed.actions();
  const auto refuse = [line](const std::string& why) {
    throw Error("in the line " + quote(line) + ", " + why);
  };
  const Tree& tree = spot_game.game.tree;
  std::vector<PathStep> steps;
  PathStep step = first_step(spot_game);
  for (bool is_new_street = done > 0;; ++done) {
    const TreeNode& node = step.node();
    if (node.kind != Kind::decision) refuse(why_over(node, done));
    typed.check_slash(done, is_new_street, step.street);
    steps.push_back(step);
    if (done == actions.size()) return {std::move(steps)};

    const Action action = steps.back().taken = actions[done];
    step.path.nodes.back() = node.next[static_cast<int>(action)];
    if (step.path.nodes.back() == kNowhere) {
      refuse("action " + std::to_string(done + 1) + " is illegal: hand " +
             std::to_string(node.actor + 1) + why_illegal(action, node));
    }
    if (!deal_on(tree, step, deal)) return {std::move(steps), false, &step.node()};
    is_new_street = steps.back().street < step.street;
  }
}

Walk walk_with(const SpotGame& spot_game, std::string_view line, std::string_view cards) {
  const std::vector<UpCards> dealt = parse_up_cards(cards, spot_game.spot.street);
  if (spot_game.depth == Depth::street) return walk(spot_game, line, kNowhere);
  Walk walked =
      walk(spot_game, line, dealt.empty() ? kNowhere : deal_for(spot_game, dealt.front()));
  if (!walked.is_whole) ask_for_up_cards(line, spot_game.spot.street);
  return walked;
}

}  // namespace razz::detail
