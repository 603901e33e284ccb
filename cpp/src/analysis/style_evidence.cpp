#include "analysis/style_evidence.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "equity/at_table.hpp"
#include "equity/holes.hpp"
#include "game/hand_access.hpp"
#include "game/pending_decision.hpp"
#include "replay/decisions.hpp"
#include "system/weights.hpp"

namespace razz::detail {
namespace {

// Anyone takes any action now and then, so that one wild hand cannot outweigh the rest.
constexpr double kTremble = 0.0003;

// An action's likelihood, and the gradient of its logarithm by a street's three settings.
struct Likelihood {
  double of_action = 1;
  std::array<double, 3> score{};
};

Likelihood likelihood_of(Action action, ChartSums sums, LegalActions choices, LegalActions legal,
                         LogitMap map, double scale_by_noise) {
  const auto [fold, raise] = logits_of(sums[0], sums[1], map, choices);
  const ActionProbs probs = softmax(fold, raise);
  const double taken = as_allowed(probs, legal)[static_cast<int>(action)];
  const bool counts_raises = action == (legal.has(Action::raise) ? Action::raise : Action::call);
  const double likelihood = taken + kTremble;
  const double by_fold = probs[0] * ((action == Action::fold ? 1 : 0) - taken) / likelihood;
  const double by_raise = probs[2] * ((counts_raises ? 1 : 0) - taken) / likelihood;
  return {likelihood,
          {by_fold * LogitMap::kFoldShift, by_raise * LogitMap::kRaiseShift,
           (by_fold * sums[0] + by_raise * sums[1]) * scale_by_noise}};
}

// By rank: the ways to have the card that is known, or any from the deck.
ByRank ways_to_have(Card card, const ByRank& deck) {
  if (card == kUnseen) return deck;
  ByRank ways{};
  ways[low_rank(card)] = 1;
  return ways;
}

// By row of seventh street's grid.
void add_deals(const DownCards& down, ByRank deck, std::vector<double>& weights) {
  const auto for_each_rank = [&deck](Card card, const auto& use) {
    const ByRank ways = ways_to_have(card, deck);
    for (int rank = 0; rank < kRanks; ++rank) {
      if (ways[rank] == 0) continue;
      deck[rank] = static_cast<std::uint8_t>(deck[rank] - (card == kUnseen ? 1 : 0));
      use(rank, ways[rank]);
      deck[rank] = static_cast<std::uint8_t>(deck[rank] + (card == kUnseen ? 1 : 0));
    }
  };
  for_each_rank(down[0], [&](int first, int first_ways) {
    for_each_rank(down[1], [&](int second, int second_ways) {
      for_each_rank(down[2], [&](int last, int last_ways) {
        weights[hole_of(first, second) * kRanks + last] += first_ways * second_ways * last_ways;
      });
    });
  });
}

// If the seat lost a showdown, the low that beat it. Without that, the hands that are seen
// would be mostly winners, and those that are not would pass for average ones.
std::optional<Low> low_that_beat(int seat, const Hand& hand) {
  const State& state = HandAccess::state(hand);
  if (!hand.is_over() || !state.at_showdown().has(seat)) return std::nullopt;
  const Seats winners = hand.pots()[0].winners;
  if (winners.has(seat) || state.boards().has_unseen(winners.front())) return std::nullopt;
  return state.boards().low(winners.front());
}

void keep_losers(Low winner, RankCounts board, std::vector<double>& weights) {
  std::vector<double> losers = weights;
  for (std::size_t row = 0; row < kLastRows; ++row) {
    if (weights[row] == 0) continue;
    RankCounts counts = board;
    for (const int rank : ranks_in_row(row, 7)) counts.add(card_of_rank(rank));
    if (low_of(counts) <= winner) losers[row] = 0;
  }
  if (std::ranges::max(losers) > 0) weights = std::move(losers);  // or else it mucked a winner
}

// Those whose down cards the history gives as they are dealt, though the viewer never saw them.
Seats hidden_from(int viewer, const Hand& hand) {
  Seats hidden;
  for (const Event& event : hand.events()) {
    if (viewer == kNoSeat || event.seat == viewer || event.cards.empty()) continue;
    if (event.kind == EventKind::deal && event.street == 3)
      hidden.add(event.seat, event.cards[0] != kUnseen);
    if (event.kind == EventKind::show) hidden.remove(event.seat);
  }
  return hidden;
}

// The ways for the seat to hold each row of seventh street's grid, by all that the hand shows.
std::vector<double> holdings_of(int seat, const Hand& hand, Seats hidden, bool is_unordered) {
  const Boards& boards = HandAccess::state(hand).boards();
  std::uint64_t seen = boards.exposed();
  for (const int other : Seats::first(hand.view().players()) - hidden) {
    for (const Card card : boards.cards(other)) seen |= card == kUnseen ? 0 : card_bit(card);
  }
  DownCards down = down_cards(hidden.has(seat) ? Holding() : hand.view(seat).hole());
  if (boards.community() != kUnseen) down[2] = boards.community();
  std::vector<double> weights(kLastRows);
  for (int order = 0; order < (is_unordered ? 3 : 1); ++order) {
    add_deals(down, ranks_left(seen), weights);
    down = {down[1], down[2], down[0]};
  }
  const std::span<const Card> board = hand.view().board(seat);
  const std::optional<Low> winner = low_that_beat(seat, hand);
  if (winner && std::ranges::count(board, kUnseen) == 0)
    keep_losers(*winner, RankCounts(board), weights);
  return weights;
}

}  // namespace

// Gathers one seat's.
class StyleEvidence::Reader {
 public:
  explicit Reader(const std::vector<double>& weights) {
    for (std::size_t row = 0; row < kLastRows; ++row) {
      if (weights[row] == 0) continue;
      const auto hole = static_cast<std::uint16_t>(row / kRanks);
      if (holes_.empty() || holes_.back() != hole) holes_.push_back(hole);
      rows_.push_back(static_cast<std::uint16_t>(row));
      found_.holdings_.push_back(
          {static_cast<std::uint8_t>(holes_.size() - 1), static_cast<float>(weights[row])});
    }
  }

  void add(const PublicState& state, Action action, const ChartPolicy& charts) {
    const std::vector<std::uint16_t>& rows = state.street == 7 ? rows_ : holes_;
    if (rows.empty()) return;
    Turn& turn = found_.turns_.emplace_back(
        Turn{state.street, charts.coverage().choices(state), state.legal, action, {}});
    turn.sums.resize(rows.size());
    charts.range_sums(state, rows, turn.sums);
  }

  void finish(std::vector<StyleEvidence>& all) {
    if (found_.turns_.empty()) return;
    if (found_.turns_.back().street < 7) {
      std::vector<Holding> by_hole(holes_.size());
      for (const auto [hole, weight] : found_.holdings_)
        by_hole[hole] = {hole, by_hole[hole].weight + weight};
      found_.holdings_ = std::move(by_hole);
    }
    all.push_back(std::move(found_));
  }

 private:
  StyleEvidence found_;
  std::vector<std::uint16_t> holes_;
  std::vector<std::uint16_t> rows_;  // by holding
};

std::vector<StyleEvidence> StyleEvidence::in(const ObservedHand& observed,
                                             const ChartPolicy& charts) {
  const Hand& hand = *observed.hand;
  const Seats hidden = hidden_from(observed.viewer, hand);
  const Seats unordered = observed.sorted ? unseen_until_seventh(hand) : Seats();
  BySeat<std::optional<Reader>> readers;
  for_each_decision(hand, [&](const Hand& so_far, const State& state, Action action) {
    const int seat = state.betting().actor();
    if (!observed.seats.has(seat) || lacks_a_card(state, false)) return;
    std::optional<Reader>& own = readers[seat];
    Reader& reader = own ? *own : own.emplace(holdings_of(seat, hand, hidden, unordered.has(seat)));
    reader.add(public_state_of(state, so_far.events(), {}), action, charts);
  });
  std::vector<StyleEvidence> all;
  for (std::optional<Reader>& reader : readers) {
    if (reader) reader->finish(all);
  }
  return all;
}

double StyleEvidence::log_likelihood(const StyleVector& style, StyleVector& score) const {
  // Each holding's chance and actions together, and the score of each turn with it.
  std::vector<double> joint(holdings_.size());
  std::ranges::transform(holdings_, joint.begin(), &Holding::weight);
  std::vector<std::vector<Likelihood>> by_turn;
  double log_scale = 0;
  for (const Turn& turn : turns_) {
    const auto own = std::span(style).subspan(std::size_t{3} * (turn.street - 3), 3);
    const LogitMap map = LogitMap::of(own[0], own[1], own[2]);
    std::vector<Likelihood>& found = by_turn.emplace_back();
    found.reserve(turn.sums.size());
    for (const ChartSums sums : turn.sums) {
      found.push_back(likelihood_of(turn.action, sums, turn.choices, turn.legal, map,
                                    LogitMap::scale_by_noise(own[2])));
    }
    for (std::size_t i = 0; i < joint.size(); ++i)
      joint[i] *= found[turn.street == 7 ? i : holdings_[i].hole].of_action;
    log_scale += std::log(normalise(joint));
  }
  score = {};
  for (std::size_t index = 0; const Turn& turn : turns_) {
    const std::vector<Likelihood>& found = by_turn[index++];
    for (std::size_t i = 0; i < joint.size(); ++i) {
      const Likelihood& own = found[turn.street == 7 ? i : holdings_[i].hole];
      for (std::size_t setting = 0; setting < 3; ++setting)
        score[std::size_t{3} * (turn.street - 3) + setting] += joint[i] * own.score[setting];
    }
  }
  return log_scale;
}

}  // namespace razz::detail
