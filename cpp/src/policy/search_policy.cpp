#include "policy/search_policy.hpp"

#include <algorithm>
#include <utility>

#include "cfr/convergence.hpp"
#include "equity/holes.hpp"
#include "razz/error.hpp"
#include "subgame/spot_game.hpp"
#include "system/cpus.hpp"

namespace razz::detail {
namespace {

// So that no line is impossible.
constexpr double kLeastLikelihood = 0.002;
// A solution says little about a hand that it would hardly ever have played this way.
constexpr float kLeastReach = 1e-4F;

constexpr int kUsualCap = 4;
constexpr int kHighestExactCap = 5;
constexpr int kHighestAssumedCap = 8;

int wagers_on(const View& view, int street) {
  return static_cast<int>(std::ranges::count_if(view.decisions(), [street](Decision decision) {
    return decision.street == street && decision.action == Action::raise;
  }));
}

// A seventh-street hand is as likely to be here as the likeliest hole cards that make it.
std::vector<float> carried(std::span<const float> reaches, const cfr::Deal& seventh, int player) {
  std::vector<float> later(seventh.hands[player].size());
  for (const cfr::Link& link : seventh.links[player])
    later[link.to] = std::max(later[link.to], reaches[link.from]);
  return later;
}

bool are_all_legal(const TreeNode& node, const View& view) {
  return std::ranges::all_of(std::array{Action::fold, Action::raise}, [&](Action action) {
    return node.next[static_cast<int>(action)] == kNowhere || view.legal_actions().has(action);
  });
}

}  // namespace

// All that a solution depends on.
struct Question {
  Rules rules;
  int cap_assumed;
  int street;
  Chips pot;
  Both<Chips> stacks;
  std::vector<Decision> decisions;
  std::vector<Holding> boards;

  friend bool operator==(const Question&, const Question&) = default;
};

namespace {

Question question_of(const View& view, const Spot& spot) {
  Question question{view.rules(), spot.rules.max_bets, spot.street, spot.pot, spot.stacks, {}, {}};
  for (const Decision decision : view.decisions()) {
    if (decision.street < spot.street) question.decisions.push_back(decision);
  }
  for (int seat = 0; seat < view.players(); ++seat) {
    Holding& board = question.boards.emplace_back();
    for (const Card card : view.board(seat)) board.push_back(card);
  }
  return question;
}

// How likely a book is to bet as each of the two live seats did before `street`, by hole cards.
Both<HoleWeights> ranges_before(const ChartPolicy& book, const View& view, int street) {
  const Both<int> seats = pair_in(view.live());
  Both<HoleWeights> ranges{};
  for (HoleWeights& range : ranges) range.fill(1);
  int now = 0;
  bool is_uncapped = false;
  follow(view, [&](const PublicState& scene, Decision decision) {
    if (std::exchange(now, scene.street) != scene.street) {
      is_uncapped = view.rules().uncapped_heads_up && scene.live.size() == 2;
    }
    if (decision.street >= street || std::ranges::count(seats, decision.seat) == 0) return;
    const Page page(book, scene, decision.seat,
                    {true, is_uncapped || scene.wagers() < view.rules().max_bets});
    const Bucketer bucketer(scene, decision.seat, page.rival());
    HoleWeights& range = ranges[decision.seat == seats[0] ? 0 : 1];
    for (std::size_t hole = 0; hole < kHoles; ++hole) {
      const ActionProbs mix = page.mix(bucketer(ranks_in_row(hole, 6)));
      range[hole] *= std::max<double>(mix[static_cast<int>(decision.action)], kLeastLikelihood);
    }
    const double most = std::ranges::max(range);
    for (double& weight : range) weight /= most;
  });
  return ranges;
}

}  // namespace

std::optional<int> first_solved_street(const View& view) {
  if (view.street() < 6 || view.live().size() != 2) return std::nullopt;
  int street = 6;
  for (const Decision decision : view.decisions()) {
    if (decision.action == Action::fold) street = std::max(street, decision.street + 1);
  }
  return street <= view.street() ? std::optional(street) : std::nullopt;
}

// A tree grows with the square of the cap, and few hands need more than four bets.
int cap_assumed(const Rules& rules, int made) {
  if (!rules.uncapped_heads_up && rules.max_bets <= kHighestExactCap) return rules.max_bets;
  const int allowed = rules.uncapped_heads_up ? kHighestCap : rules.max_bets;
  return std::min(std::max(kUsualCap, made + 1), allowed);
}

Rules rules_assumed(const View& view, int street) {
  Rules rules = view.rules();
  const int made = std::max(wagers_on(view, street), wagers_on(view, 7));
  rules.max_bets = std::min(cap_assumed(rules, made), kHighestAssumedCap);
  rules.uncapped_heads_up = false;
  return rules;
}

Spot spot_at(const View& view, int street) {
  Spot spot{.street = street, .pot = view.pot(), .rules = view.rules()};
  spot.deck.fill(4);
  for (int seat = 0; seat < view.players(); ++seat) {
    for (const Card card : view.board(seat)) --spot.deck[low_rank(card)];
  }
  // Both have chips left, so every wager on an earlier street was a full one.
  const Chips earlier = street < view.street() ? wagers_on(view, street) * view.rules().big_bet : 0;
  for (int player = 0; const int seat : pair_in(view.live())) {
    for (const Card card : view.board(seat)) spot.players[player].board.push_back(card);
    spot.stacks[player++] = view.stack(seat) + view.bet(seat) + earlier;
    spot.pot -= view.bet(seat) + earlier;
  }
  return spot;
}

struct Search::Ending {
  Ending(Question asked, const Spot& spot, double accuracy)
      : question(std::move(asked)),
        spot_game(spot, [](auto) { return Apart(); }),
        solver(spot_game.game, {}, cfr::Precision::full, true) {
    cfr::converge(solver, accuracy * static_cast<double>(spot.pot), 1, {});
  }

  Question question;
  SpotGame spot_game;
  cfr::Solver solver;
};

std::shared_ptr<const Search::Ending> Search::ending_of(const ChartPolicy& book, const View& view,
                                                        int street) const {
  Spot spot = spot_at(view, street);
  spot.rules = rules_assumed(view, street);
  Question question = question_of(view, spot);
  {
    const std::scoped_lock lock(mutex_);
    const auto found =
        std::ranges::find_if(recent_, [&](const auto& one) { return one->question == question; });
    if (found != recent_.end()) return *found;
  }
  const Both<HoleWeights> ranges = ranges_before(book, view, street);
  for (const int player : {0, 1}) {
    std::ranges::transform(ranges[player], spot.players[player].weights.begin(),
                           [](double weight) { return std::max(weight, kLeastSolvedWeight); });
  }
  widen_until_they_fit(spot);
  auto ending = std::make_shared<const Ending>(std::move(question), spot, accuracy_);
  const std::scoped_lock lock(mutex_);
  recent_.push_front(ending);
  if (std::ssize(recent_) > kHandsAtOnce + 2 * allowed_cpus()) recent_.pop_back();
  return ending;
}

void Search::improve(const ChartPolicy& book, const View& view, std::span<const std::uint16_t> rows,
                     std::span<ActionProbs> probs) const {
  const std::optional<int> first = first_solved_street(view);
  if (!first) return;
  const std::shared_ptr<const Ending> ending = ending_of(book, view, *first);
  const Tree& tree = ending->spot_game.game.tree;
  const int player = view.actor() == view.live().front() ? 0 : 1;

  const Labels* labels = &ending->spot_game.labels;
  const Round* round = &tree.rounds.back();
  cfr::NodePath path{{}, {0}};
  std::vector<float> reaches(labels->rows[player].size(), 1);  // by hand
  for (const Decision decision : view.decisions()) {
    if (decision.street < *first) continue;
    const auto action = static_cast<int>(decision.action);
    const TreeNode& node = round->nodes[path.nodes.back()];
    if (node.next[action] == kNowhere) return;
    if (node.actor == player) {
      const std::vector<ActionProbs> taken = ending->solver.strategy_at(path);
      for (std::size_t hand = 0; hand < taken.size(); ++hand) reaches[hand] *= taken[hand][action];
    }
    path.nodes.back() = node.next[action];
    const int next_round = std::ranges::max(round->nodes[path.nodes.back()].rounds);
    if (next_round == kNowhere) continue;
    round = &tree.rounds[next_round];
    labels = &labels->next.front();
    reaches = carried(reaches, ending->spot_game.game.deal.next.front(), player);
    path.deals.push_back(0);
    path.nodes.push_back(0);
  }

  // A record may have bet in a way that these rules do not.
  const TreeNode& node = round->nodes[path.nodes.back()];
  if (node.kind != TreeNode::Kind::decision || node.actor != player || !are_all_legal(node, view) ||
      labels->hands[player].size() != rows_on(view.street())) {
    return;
  }
  const std::vector<ActionProbs> solved = ending->solver.strategy_at(path);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int hand = labels->hands[player][rows[i]];
    if (hand != kNowhere && reaches[hand] >= kLeastReach) probs[i] = solved[hand];
  }
}

}  // namespace razz::detail
