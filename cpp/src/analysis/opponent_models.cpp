#include "analysis/opponent_models.hpp"

#include <algorithm>
#include <bit>

#include "agent/scheduler.hpp"
#include "analysis/playout.hpp"
#include "equity/holes.hpp"
#include "game/hand_access.hpp"
#include "subgame/spot_game.hpp"
#include "system/weights.hpp"

namespace razz::detail {
namespace {

using DownCards = std::array<Card, 3>;

// How often a player whose chances are not known is asked about one hand.
constexpr std::size_t kRollsForHole = 32;
constexpr std::size_t kRollsWithLastCard = 4;
constexpr std::size_t kRollsForPolicy = 1000;

// The rolls are evenly spread, from a start that differs from hand to hand.
std::vector<ActionProbs> counted_mixes(const DecisionPoint& point, std::span<const DownCards> hands,
                                       std::size_t rolls, const OpponentModels& models) {
  constexpr std::size_t kTurnsAtOnce = 256;
  const std::size_t turns = hands.size() * rolls;
  const Stream starts =
      Stream::of_run(models.seed).of_hand(point.decisions.size(), Stream::Use::choices);
  std::vector<Playout> tables(std::min(turns, kTurnsAtOnce), {point, models.entrants, models.seed});
  Scheduler<Playout> on_state(models.entrants);
  std::vector<ActionProbs> probs(hands.size());
  for (std::size_t first = 0; first < turns; first += tables.size()) {
    models.watch();
    const std::span<Playout> some = std::span(tables).first(std::min(tables.size(), turns - first));
    for (std::size_t turn = first; Playout& table : some) {
      const std::size_t hand = turn / rolls;
      const std::uint64_t place =
          (turn++ % rolls << DecisionRng::kBits) + starts.top_bits(hand, DecisionRng::kBits);
      table.restart_for_one_turn(hands[hand], static_cast<std::uint32_t>(place / rolls));
    }
    on_state.play(some);
    for (std::size_t turn = first; const Playout& table : some) {
      ++probs[turn++ / rolls][static_cast<int>(table.last_action())];
    }
  }
  for (ActionProbs& mix : probs) {
    for (float& count : mix) count /= static_cast<float>(rolls);
  }
  return probs;
}

bool has_known_chances(const Entrant& entrant) {
  return seated_as(entrant).value_or(Player::equity) != Player::equity;
}

// How the actor would play some rows of a range. None of their cards is among `exposed`.
std::vector<ActionProbs> mixes_at(const DecisionPoint& point, std::vector<std::uint16_t> rows,
                                  int street, std::uint64_t exposed, const OpponentModels& models) {
  const Entrant& entrant = models.entrants[point.state.betting().actor()];
  std::vector<ActionProbs> probs(rows.size());
  if (const auto* const strategy = std::get_if<Strategy>(&entrant)) {
    const View view = point.view(kNoSeat);
    if (const std::optional<Card> shared = view.community()) {
      for (std::uint16_t& row : rows)
        row = static_cast<std::uint16_t>(row * kRanks + low_rank(*shared));
    }
    Reader{mind_of(*strategy)}(view, rows, probs);
    return probs;
  }
  std::vector<DownCards> hands;
  hands.reserve(rows.size());
  for (const std::uint16_t row : rows) hands.push_back(cards_in_row(row, street, exposed));
  if (!has_known_chances(entrant)) {
    return counted_mixes(point, hands, street == 7 ? kRollsWithLastCard : kRollsForHole, models);
  }
  Playout table(point, {}, 0);
  std::ranges::transform(hands, probs.begin(), [&](const DownCards& hand) {
    table.restart_for_one_turn(hand, 0);
    return mix_of(std::get<Player>(entrant), table.state());
  });
  return probs;
}

}  // namespace

void Range::deal_last_card() {
  if (has_last_card()) return;
  std::vector<double> later(kLastRows);
  for (std::size_t row = 0; row < kLastRows; ++row) later[row] = weights[row / kRanks];
  weights = std::move(later);
}

HoleWeights Range::chances(const ByRank& deck) const {
  HoleWeights sums{};
  for (std::size_t row = 0; row < weights.size(); ++row) {
    sums[row * kHoles / weights.size()] += weights[row] * ways_in_row(row, street(), deck);
  }
  normalise(sums);
  return sums;
}

void Range::take_read(const HoleWeights& read, const ByRank& deck) {
  const HoleWeights before = chances(deck);
  for (std::size_t row = 0; row < weights.size(); ++row) {
    const std::size_t hole = row * kHoles / weights.size();
    const double wanted = read[hole] * kHoleRanks[hole].ways(deck);
    weights[row] = before[hole] > 0 ? weights[row] / before[hole] * wanted : 0;
  }
  rescale(weights);
}

BySeat<Range> beliefs_before(int street, const Hand& hand, const OpponentModels& models) {
  // Over a long line, rounding must not take a weight to 0.
  constexpr double kLeastWeight = 1e-30;
  const std::uint64_t exposed = hand.view().exposed();
  const ByRank deck = ranks_left(exposed);
  BySeat<Range> ranges;
  for_each_decision(hand, [&](const Hand& so_far, const State& state, Action action) {
    if (state.betting().street() >= street) return;
    models.watch();
    DecisionPoint point = decision_point_of(so_far);
    point.state = state;
    Range& range = ranges[state.betting().actor()];
    if (state.boards().cards(state.betting().actor()).size() == 7) range.deal_last_card();

    std::vector<std::uint16_t> rows;
    for (std::size_t row = 0; row < range.weights.size(); ++row) {
      if (ways_in_row(row, range.street(), deck) > 0) {
        rows.push_back(static_cast<std::uint16_t>(row));
      } else {
        range.weights[row] = 0;
      }
    }
    const std::vector<ActionProbs> probs = mixes_at(point, rows, range.street(), exposed, models);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      double& weight = range.weights[rows[i]];
      weight = std::max(weight, kLeastWeight) *
               std::max<double>(probs[i][static_cast<int>(action)], kLeastLikely);
    }
    rescale(range.weights);
  });
  for (int seat = 0; seat < hand.view().players(); ++seat) {
    if (HandAccess::state(hand).boards().cards(seat).size() == 7) ranges[seat].deal_last_card();
  }
  return ranges;
}

std::array<double, 3> policy_at(const DecisionPoint& point, const OpponentModels& models) {
  const View view = point.view(point.state.betting().actor());
  const Entrant& entrant = models.entrants[view.seat()];
  ActionProbs mix{};
  if (const auto* const strategy = std::get_if<Strategy>(&entrant)) {
    mix = strategy->policy(view);
  } else if (has_known_chances(entrant)) {
    mix = mix_of(std::get<Player>(entrant), point.state);
  } else {
    DownCards down{};
    std::ranges::copy(view.hole(), down.begin());
    mix = counted_mixes(point, {&down, 1}, kRollsForPolicy, models).front();
  }
  return {mix[0], mix[1], mix[2]};
}

std::uint64_t seen_in(const View& view) {
  std::uint64_t seen = view.exposed();
  for (const Card card : view.hole()) seen |= card_bit(card);
  return seen;
}

ByRank ranks_left(std::uint64_t seen) {
  ByRank left{};
  for (int rank = 0; rank < kRanks; ++rank) {
    left[rank] = static_cast<std::uint8_t>(4 - std::popcount(seen >> card_of_rank(rank) & 15));
  }
  return left;
}

}  // namespace razz::detail
