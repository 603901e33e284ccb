#include "equity/heads_up_sweep.hpp"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "equity/order.hpp"
#include "equity/rank_distribution.hpp"

namespace razz::detail {
namespace {

// Of two players, neither, the first or the second is ahead. A Ranking is two such orders.
constexpr std::array<Order, 3> kOrders{0, Order{1} << 1, Order{1} << 8};
constexpr unsigned kStandings = 9;

constexpr Ranking standing_of(unsigned number) {
  return {kOrders[number % 3], kOrders[number / 3]};
}
constexpr unsigned number_of(const Ranking& standing) {
  const auto of = [](Order order) {
    return static_cast<unsigned>((order >> 1 & 1) + (order >> 7 & 2));
  };
  return of(standing.by_ranks) + 3 * of(standing.by_pairs);
}

// A step's four flags, two bits apart.
constexpr unsigned squeezed(std::uint32_t flags) {
  return (flags | flags >> 6 | flags >> 12 | flags >> 18) & 0xFF;
}

// Where a step leads: to a set of winners, which is empty if a lesser goal's sweep counts the deal,
// or else to kDecided + the next standing.
constexpr unsigned kDecided = 4;
using Landings = std::array<std::uint8_t, 256>;  // by both players' squeezed flags

const Landings& landings(unsigned standing, unsigned ahead) {
  static const auto table = [] {
    std::vector<Landings> all(std::size_t{kStandings} * kStandings);
    for (unsigned row = 0; row < all.size(); ++row) {
      const Ranking from = standing_of(row / kStandings);
      for (unsigned bits = 0; bits < 256; ++bits) {
        const std::uint32_t flags = (bits | bits << 6 | bits << 12 | bits << 18) & 0x0303'0303;
        unsigned to = unbeaten(players_with(flags, RankAutomaton::kFifthRank), from.by_ranks);
        if (to == 0 && players_with(flags, RankAutomaton::kStillIn) != 0) {
          to = kDecided + number_of(after(from, standing_of(row % kStandings), flags));
        }
        all[row][bits] = static_cast<std::uint8_t>(to);
      }
    }
    return all;
  }();
  return table[standing * kStandings + ahead];
}

struct Step {
  double weight;
  std::uint32_t place;  // its part of the next state's place, with its node in a byte above
  std::uint16_t flags;
  std::uint16_t cards;
};

// One player's steps at one rank.
class Layer {
 public:
  void reset(const RankAutomaton& automaton, int rank, unsigned player,
             std::uint32_t places_apart) {
    nodes_ = automaton.layer(rank);
    steps_.clear();
    for (const RankAutomaton::Node& node : nodes_) {
      for (const RankAutomaton::Step& step : automaton.steps(node)) {
        steps_.push_back({step.weight, step.next * (places_apart + (1U << (16 + 8 * player))),
                          static_cast<std::uint16_t>(squeezed(step.flags) << player),
                          static_cast<std::uint16_t>(step.cards)});
      }
    }
  }

  [[nodiscard]] const RankAutomaton::Node& node(unsigned number) const { return nodes_[number]; }
  [[nodiscard]] std::span<const Step> steps(const RankAutomaton::Node& node) const {
    return {steps_.data() + (node.first_step - nodes_[0].first_step), node.steps};
  }

 private:
  std::span<const RankAutomaton::Node> nodes_;
  std::vector<Step> steps_;
};

struct PairState {
  double weight;
  std::uint8_t first;  // each player's node
  std::uint8_t second;
  std::uint8_t standing;
};

// The weight of each state at the next rank. The outcomes have the first places.
class Arrivals {
 public:
  Arrivals(std::size_t states, const Outcomes& outcomes)
      : weights_(kDecided + states), reached_(kDecided + states), keys_(states + 1) {
    assert(weights_.size() <= 0x10000);
    std::copy_n(outcomes.begin(), kDecided, weights_.begin());
    std::fill_n(reached_.begin(), kDecided, 1);
  }

  /// `key` is a place, with the players' nodes in the two bytes above.
  void add(std::uint32_t key, double weight) {
    const std::uint32_t place = key & 0xFFFF;
    weights_[place] += weight;
    keys_[count_] = key;
    count_ += 1 - std::exchange(reached_[place], 1);
  }

  /// Moves the states out, in their order of arrival.
  void take(std::vector<PairState>& states) {
    states.resize(std::exchange(count_, 0));
    for (std::size_t i = 0; i < states.size(); ++i) {
      const std::uint32_t place = keys_[i] & 0xFFFF;
      states[i] = {std::exchange(weights_[place], 0), static_cast<std::uint8_t>(keys_[i] >> 16),
                   static_cast<std::uint8_t>(keys_[i] >> 24),
                   static_cast<std::uint8_t>((place - kDecided) % kStandings)};
      reached_[place] = 0;
    }
  }

  void finish(Outcomes& outcomes) const {
    std::copy_n(weights_.begin(), kDecided, outcomes.begin());
  }

 private:
  std::vector<double> weights_;
  std::vector<std::uint16_t> reached_;  // not bytes, whose stores might change anything
  std::vector<std::uint32_t> keys_;
  std::size_t count_ = 0;
};

// `most` cards are of this rank.
template <bool kIsKing>
void expand(const PairState& state, const Layer& own, const Layer& other, int most,
            RankDistribution& chances, Arrivals& arrivals) {
  const RankAutomaton::Node& a = own.node(state.first);
  const RankAutomaton::Node& b = other.node(state.second);
  Ranking ahead{};
  compare(a, b, 0, 1, standing_of(state.standing), ahead);
  compare(b, a, 1, 0, standing_of(state.standing), ahead);
  const Landings& to = landings(state.standing, number_of(ahead));
  const RankDistribution::ByCount& chance = chances.of(a.draws + b.draws);
  const std::span<const Step> answers = other.steps(b);
  for (const Step step : own.steps(a)) {
    const double so_far = state.weight * step.weight;
    for (const Step& answer : answers) {
      const int taken = step.cards + answer.cards;
      if (taken > most) break;
      const unsigned flags = step.flags | answer.flags;
      std::uint32_t key = to[flags];
      if (key == 0 || chance[taken] <= 0) continue;
      if (kIsKing && key >= kDecided) {
        const Ranking last = standing_of(key - kDecided);
        key = unbeaten(flags >> 6, last.by_pairs | last.by_ranks);
      }
      key += key < kDecided ? 0 : step.place + answer.place;
      arrivals.add(key, so_far * answer.weight * chance[taken]);
    }
  }
}

}  // namespace

void sweep_heads_up(const RankAutomaton& first, const RankAutomaton& second, const ByRank& left,
                    double scale, Outcomes& outcomes) {
  assert(std::max(first.widest(), second.widest()) <= 0x100);
  const auto width = static_cast<std::uint32_t>(second.widest());
  Arrivals arrivals(first.widest() * width * kStandings, outcomes);
  std::vector<PairState> states{{scale, static_cast<std::uint8_t>(first.start()),
                                 static_cast<std::uint8_t>(second.start()), 0}};
  Layer own;
  Layer other;
  RankDistribution chances;
  for (int rank = 0, cards = total(left); rank < kRanks && !states.empty(); cards -= left[rank++]) {
    own.reset(first, rank, 0, width * kStandings);
    other.reset(second, rank, 1, kStandings);
    chances.reset(left[rank], cards);
    for (const PairState& state : states) {
      rank + 1 < kRanks ? expand<false>(state, own, other, left[rank], chances, arrivals)
                        : expand<true>(state, own, other, left[rank], chances, arrivals);
    }
    arrivals.take(states);
  }
  arrivals.finish(outcomes);
}

}  // namespace razz::detail
