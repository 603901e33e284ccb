#include "equity/duel.hpp"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "equity/chances.hpp"
#include "equity/order.hpp"

namespace razz::detail {
namespace {

// Of two players, neither, the first or the second is ahead. A Standing is two such orders.
constexpr std::array<Order, 3> kOrders{0, Order{1} << 1, Order{1} << 8};
constexpr unsigned kStandings = 9;

constexpr Standing standing_of(unsigned number) {
  return {kOrders[number % 3], kOrders[number / 3]};
}
constexpr unsigned number_of(const Standing& standing) {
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
      const Standing from = standing_of(row / kStandings);
      for (unsigned bits = 0; bits < 256; ++bits) {
        const std::uint32_t flags = (bits | bits << 6 | bits << 12 | bits << 18) & 0x0303'0303;
        unsigned to = unbeaten(players_with(flags, Track::kFifthRank), from.by_ranks);
        if (to == 0 && players_with(flags, Track::kStillIn) != 0) {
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
  void reset(const Track& track, int rank, unsigned player, std::uint32_t places_apart) {
    nodes_ = track.layer(rank);
    steps_.clear();
    for (const Track::Node& node : nodes_) {
      for (const Track::Step& step : track.steps(node)) {
        steps_.push_back({step.weight, step.next * (places_apart + (1U << (16 + 8 * player))),
                          static_cast<std::uint16_t>(squeezed(step.flags) << player),
                          static_cast<std::uint16_t>(step.cards)});
      }
    }
  }

  [[nodiscard]] const Track::Node& node(unsigned number) const { return nodes_[number]; }
  [[nodiscard]] std::span<const Step> steps(const Track::Node& node) const {
    return {steps_.data() + (node.first_step - nodes_[0].first_step), node.steps};
  }

 private:
  std::span<const Track::Node> nodes_;
  std::vector<Step> steps_;
};

struct State {
  double weight;
  std::uint8_t first;  // each player's node
  std::uint8_t second;
  std::uint8_t standing;
};

}  // namespace

void sweep_duel(const Track& first, const Track& second, const ByRank& left, double scale,
                Outcomes& outcomes) {
  const auto width = static_cast<std::uint32_t>(second.widest());
  const std::size_t places = kDecided + first.widest() * width * kStandings;
  assert(places <= 0x10000 && std::max(first.widest(), second.widest()) <= 0x100);
  // The outcomes have the first places.
  std::vector<double> weights(places);
  std::vector<std::uint8_t> reached(places);
  std::vector<std::uint32_t> arrivals(places + 1);
  std::copy_n(outcomes.begin(), kDecided, weights.begin());
  std::fill_n(reached.begin(), kDecided, std::uint8_t{1});

  std::vector<State> states{{scale, static_cast<std::uint8_t>(first.start()),
                             static_cast<std::uint8_t>(second.start()), 0}};
  Layer own;
  Layer other;
  Chances chances;
  for (int rank = 0, cards = total(left); rank < kRanks && !states.empty(); cards -= left[rank++]) {
    own.reset(first, rank, 0, width * kStandings);
    other.reset(second, rank, 1, kStandings);
    chances.reset(left[rank], cards);
    const int most = left[rank];
    double* const sums = weights.data();
    std::uint8_t* const seen = reached.data();
    std::uint32_t* arrived = arrivals.data();
    for (const State state : states) {
      const Track::Node& a = own.node(state.first);
      const Track::Node& b = other.node(state.second);
      Standing ahead{};
      compare(a, b, 0, 1, standing_of(state.standing), ahead);
      compare(b, a, 1, 0, standing_of(state.standing), ahead);
      const std::uint8_t* const to = landings(state.standing, number_of(ahead)).data();
      const Chances::ByCount& chance = chances.of(a.draws + b.draws);
      const std::span<const Step> answers = other.steps(b);
      for (const Step step : own.steps(a)) {
        const double so_far = state.weight * step.weight;
        for (const Step& answer : answers) {
          const int taken = step.cards + answer.cards;
          if (taken > most) break;
          const unsigned flags = step.flags | answer.flags;
          std::uint32_t key = to[flags];
          if (key == 0 || !(chance[taken] > 0)) continue;
          if (key >= kDecided && rank + 1 == kRanks) {
            const Standing last = standing_of(key - kDecided);
            key = unbeaten(flags >> 6, last.by_pairs | last.by_ranks);
          }
          key += key < kDecided ? 0 : step.place + answer.place;
          const std::uint16_t place = key & 0xFFFF;
          sums[place] += so_far * answer.weight * chance[taken];
          *arrived = key;
          arrived += 1 - seen[place];
          seen[place] = 1;
        }
      }
    }

    states.resize(arrived - arrivals.data());
    for (std::size_t i = 0; i < states.size(); ++i) {
      const std::uint32_t key = arrivals[i];
      const std::uint32_t place = key & 0xFFFF;
      states[i] = {std::exchange(sums[place], 0), static_cast<std::uint8_t>(key >> 16),
                   static_cast<std::uint8_t>(key >> 24),
                   static_cast<std::uint8_t>((place - kDecided) % kStandings)};
      seen[place] = 0;
    }
  }
  std::copy_n(weights.begin(), kDecided, outcomes.begin());
}

}  // namespace razz::detail
