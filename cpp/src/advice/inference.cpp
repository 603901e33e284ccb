#include "advice/inference.hpp"

#include <algorithm>
#include <bit>

#include "advice/playout.hpp"
#include "equity/holes.hpp"
#include "game/backstage.hpp"
#include "sim/on_state.hpp"
#include "solve/endgame.hpp"
#include "system/weights.hpp"

namespace razz::detail {
namespace {

using DownCards = std::array<Card, 3>;

// How often a player whose chances are not known is asked about one hand.
constexpr std::size_t kRollsForHole = 32;
constexpr std::size_t kRollsWithLastCard = 4;
constexpr std::size_t kRollsForPolicy = 1000;

// The rolls are evenly spread, from a start that differs from hand to hand.
std::vector<Mix> counted_mixes(const Moment& moment, std::span<const DownCards> hands,
                               std::size_t rolls, const Company& company) {
  constexpr std::size_t kTurnsAtOnce = 256;
  const std::size_t turns = hands.size() * rolls;
  const Stream starts =
      Stream::of_run(company.seed).of_hand(moment.decisions.size(), Stream::Use::choices);
  std::vector<Playout> tables(std::min(turns, kTurnsAtOnce),
                              {moment, company.entrants, company.seed});
  OnState<Playout> on_state(company.entrants);
  std::vector<Mix> mixes(hands.size());
  for (std::size_t first = 0; first < turns; first += tables.size()) {
    company.watch();
    const std::span<Playout> some = std::span(tables).first(std::min(tables.size(), turns - first));
    for (std::size_t turn = first; Playout& table : some) {
      const std::size_t hand = turn / rolls;
      const std::uint64_t place =
          (turn++ % rolls << Dice::kBits) + starts.top_bits(hand, Dice::kBits);
      table.restart_for_one_turn(hands[hand], static_cast<std::uint32_t>(place / rolls));
    }
    on_state.play(some);
    for (std::size_t turn = first; const Playout& table : some) {
      ++mixes[turn++ / rolls][static_cast<int>(table.last_action())];
    }
  }
  for (Mix& mix : mixes) {
    for (float& count : mix) count /= static_cast<float>(rolls);
  }
  return mixes;
}

bool has_known_chances(const Entrant& entrant) {
  return seated_as(entrant).value_or(Player::equity) != Player::equity;
}

// How the actor would play some rows of a belief. None of their cards is among `exposed`.
std::vector<Mix> mixes_at(const Moment& moment, std::vector<std::uint16_t> rows, int street,
                          std::uint64_t exposed, const Company& company) {
  const Entrant& entrant = company.entrants[moment.state.betting().actor()];
  std::vector<Mix> mixes(rows.size());
  if (const auto* const strategy = std::get_if<Strategy>(&entrant)) {
    const View view = moment.view(kNoSeat);
    if (const std::optional<Card> shared = view.community()) {
      for (std::uint16_t& row : rows)
        row = static_cast<std::uint16_t>(row * kRanks + low_rank(*shared));
    }
    Reader{mind_of(*strategy)}(view, rows, mixes);
    return mixes;
  }
  std::vector<DownCards> hands;
  hands.reserve(rows.size());
  for (const std::uint16_t row : rows) hands.push_back(cards_in_row(row, street, exposed));
  if (!has_known_chances(entrant)) {
    return counted_mixes(moment, hands, street == 7 ? kRollsWithLastCard : kRollsForHole, company);
  }
  Playout table(moment, {}, 0);
  std::ranges::transform(hands, mixes.begin(), [&](const DownCards& hand) {
    table.restart_for_one_turn(hand, 0);
    return mix_of(std::get<Player>(entrant), table.state());
  });
  return mixes;
}

}  // namespace

void Belief::deal_last_card() {
  if (has_last_card()) return;
  std::vector<double> later(kLastRows);
  for (std::size_t row = 0; row < kLastRows; ++row) later[row] = weights[row / kRanks];
  weights = std::move(later);
}

HoleWeights Belief::chances(const ByRank& deck) const {
  HoleWeights sums{};
  for (std::size_t row = 0; row < weights.size(); ++row) {
    sums[row * kHoles / weights.size()] += weights[row] * ways_in_row(row, street(), deck);
  }
  normalise(sums);
  return sums;
}

void Belief::take_read(const HoleWeights& read, const ByRank& deck) {
  const HoleWeights before = chances(deck);
  for (std::size_t row = 0; row < weights.size(); ++row) {
    const std::size_t hole = row * kHoles / weights.size();
    const double wanted = read[hole] * kHoleRanks[hole].ways(deck);
    weights[row] = before[hole] > 0 ? weights[row] / before[hole] * wanted : 0;
  }
  rescale(weights);
}

BySeat<Belief> beliefs_before(int street, const Hand& hand, const Company& company) {
  // Over a long line, rounding must not take a weight to 0.
  constexpr double kLeastWeight = 1e-30;
  const std::uint64_t exposed = hand.view().exposed();
  const ByRank deck = ranks_left(exposed);
  BySeat<Belief> beliefs;
  for_each_turn(hand, [&](const Hand& so_far, const State& state, Action action) {
    if (state.betting().street() >= street) return;
    company.watch();
    Moment moment = moment_of(so_far);
    moment.state = state;
    Belief& belief = beliefs[state.betting().actor()];
    if (state.boards().cards(state.betting().actor()).size() == 7) belief.deal_last_card();

    std::vector<std::uint16_t> rows;
    for (std::size_t row = 0; row < belief.weights.size(); ++row) {
      if (ways_in_row(row, belief.street(), deck) > 0) {
        rows.push_back(static_cast<std::uint16_t>(row));
      } else {
        belief.weights[row] = 0;
      }
    }
    const std::vector<Mix> mixes = mixes_at(moment, rows, belief.street(), exposed, company);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      double& weight = belief.weights[rows[i]];
      weight = std::max(weight, kLeastWeight) *
               std::max<double>(mixes[i][static_cast<int>(action)], kLeastLikely);
    }
    rescale(belief.weights);
  });
  for (int seat = 0; seat < hand.view().players(); ++seat) {
    if (Backstage::state(hand).boards().cards(seat).size() == 7) beliefs[seat].deal_last_card();
  }
  return beliefs;
}

std::array<double, 3> policy_at(const Moment& moment, const Company& company) {
  const View view = moment.view(moment.state.betting().actor());
  const Entrant& entrant = company.entrants[view.seat()];
  Mix mix{};
  if (const auto* const strategy = std::get_if<Strategy>(&entrant)) {
    mix = strategy->policy(view);
  } else if (has_known_chances(entrant)) {
    mix = mix_of(std::get<Player>(entrant), moment.state);
  } else {
    DownCards down{};
    std::ranges::copy(view.hole(), down.begin());
    mix = counted_mixes(moment, {&down, 1}, kRollsForPolicy, company).front();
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
