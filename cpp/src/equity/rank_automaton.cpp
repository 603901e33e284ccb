#include "equity/rank_automaton.hpp"

#include <algorithm>
#include <utility>

#include "eval/shapes.hpp"

namespace razz::detail {

namespace {

// The ways to choose up to four of a player's draws.
constexpr auto kChoose = [] {
  std::array<std::array<double, 5>, 8> table{};
  for (int draws = 0; draws < 8; ++draws) {
    for (int cards = 0; cards <= std::min(draws, 4); ++cards)
      table[draws][cards] = choose(draws, cards);
  }
  return table;
}();

}  // namespace

class RankAutomaton::Builder {
 public:
  Builder(RankAutomaton& automaton, const MatchupPlayer& player, const ByRank& left, Goal goal)
      : automaton_(&automaton), player_(&player), left_(left), goal_(goal) {}

  void build() {
    automaton_->nodes_.reserve(128);
    automaton_->steps_.reserve(256);
    open_layer(0);
    automaton_->start_ = place({.draws = static_cast<std::uint8_t>(player_->draws),
                                .holes = static_cast<std::uint8_t>(player_->range ? 2 : 0),
                                .in = true});
    for (int rank = 0; rank < kRanks; ++rank) {
      const std::vector<Weights> partners = std::exchange(partners_, {});
      open_layer(rank + 1);
      for (std::size_t at = automaton_->layers_[rank]; at < automaton_->layers_[rank + 1]; ++at) {
        const auto first = static_cast<std::uint32_t>(automaton_->steps_.size());
        add_steps(Node(automaton_->nodes_[at]), rank, partners);
        automaton_->nodes_[at].first_step = first;
        automaton_->nodes_[at].steps =
            static_cast<std::uint32_t>(automaton_->steps_.size()) - first;
      }
    }
    automaton_->layers_.back() = automaton_->nodes_.size();
  }

 private:
  using Weights = std::array<double, kRanks>;

  void open_layer(int rank) {
    layer_ = rank;
    automaton_->layers_[rank] = automaton_->nodes_.size();
    automaton_->nodes_.emplace_back();
    keys_.assign(1, 0);
    known_above_ = open_above_ = spare_above_ = 0;
    for (int above = rank; above <= goal_.last_rank; ++above) {
      if (player_->known[above] > 0) {
        ++known_above_;
        spare_above_ += left_[above];
      } else if (left_[above] > 0) {
        ++open_above_;
      }
    }
  }

  // Finds or adds the node in the open layer. Returns -1 if it must do better than the goal.
  int place(Node node) {
    const int hidden = node.draws + node.holes;
    const int sure = node.ranks + known_above_;
    if (node.in && goal_.ranks < 5 && sure + (hidden > spare_above_ ? 1 : 0) > goal_.ranks)
      return -1;
    if (!node.in || sure + std::min(hidden, open_above_) < goal_.ranks) {
      node = {.holes = node.holes, .partner = node.partner};
    }
    const int key = node.draws | node.holes << 3 | node.ranks << 5 | node.pairs << 8 |
                    int{node.in} << 10 | node.partner << 11;
    const auto index = std::ranges::find(keys_, key) - keys_.begin();
    if (std::cmp_equal(index, keys_.size())) {
      keys_.push_back(key);
      automaton_->nodes_.push_back(node);
    }
    return static_cast<int>(index);
  }

  // Keeps the weights of the ranks still to come for a second hole card. They are scaled to a
  // largest of 1, so that rows of a range that differ only in scale share a node. Returns the
  // scale.
  double await_partner(Node& node, Weights weights) {
    for (int rank = 0; rank < kRanks; ++rank) {
      if (rank < layer_ || left_[rank] == 0) weights[rank] = 0;
    }
    const double scale = std::ranges::max(weights);
    if (scale == 0) return 0;
    for (double& weight : weights) weight /= scale;
    const auto index = std::ranges::find(partners_, weights) - partners_.begin();
    if (std::cmp_equal(index, partners_.size())) partners_.push_back(weights);
    node.partner = static_cast<std::uint8_t>(index);
    return scale;
  }

  [[nodiscard]] bool has_holes_from(int rank) const {
    return std::any_of(player_->range->begin() + rank, player_->range->end(),
                       [rank](const auto& row) {
                         return std::any_of(row.begin() + rank, row.end(),
                                            [](double weight) { return weight > 0; });
                       });
  }

  // Places `count` of the node's hole cards at this rank. Returns the weight, 0 if it cannot be.
  double place_holes(Node& node, int count, int rank, const std::vector<Weights>& partners) {
    const int before = std::exchange(node.holes, static_cast<std::uint8_t>(node.holes - count));
    const std::uint8_t partner = std::exchange(node.partner, 0);
    if (before == 0) return 1;
    if (before == 1)
      return count == 1 ? partners[partner][rank] : await_partner(node, partners[partner]);
    if (count == 0) return has_holes_from(rank + 1) ? 1 : 0;
    const Weights& row = (*player_->range)[rank];
    return count == 2 ? row[rank] : 2 * await_partner(node, row);
  }

  void add_steps(const Node& from, int rank, const std::vector<Weights>& partners) {
    for (int cards = 0; cards <= std::min<int>(left_[rank], from.draws + from.holes); ++cards) {
      for (int holes = std::max(0, cards - from.draws); holes <= std::min<int>(cards, from.holes);
           ++holes) {
        Node node = from;
        const double weight =
            place_holes(node, holes, rank, partners) * kChoose[from.draws][cards - holes];
        node.draws = static_cast<std::uint8_t>(from.draws - (cards - holes));
        if (weight > 0) add_step(node, weight, cards, cards + player_->known[rank]);
      }
    }
  }

  void add_step(Node node, double weight, int cards, int copies) {
    std::uint32_t flags = 0;
    if (node.in && copies > 0) {
      flags |= kNewRank;
      if (++node.ranks == 5) flags |= kFifthRank;
      if (copies > 1 && node.pairs < goal_.pairs) {
        ++node.pairs;
        flags |= kNewPair;
      }
    }
    node.in = node.in && node.ranks < 5;
    const int next = place(node);
    if (next < 0) return;
    if (automaton_->nodes_[automaton_->layers_[layer_] + next].in) flags |= kStillIn;
    node.in = false;
    const int decided = goal_.ranks == 5 && node.holes > 0 ? place(node) : 0;
    automaton_->steps_.push_back({weight, flags, static_cast<std::uint16_t>(next),
                                  static_cast<std::uint16_t>(decided), cards});
  }

  RankAutomaton* automaton_;
  const MatchupPlayer* player_;
  ByRank left_;
  Goal goal_;

  // Of the open layer.
  int layer_ = 0;
  std::vector<int> keys_;
  std::vector<Weights> partners_;
  int known_above_ = 0;  // ranks still to come that the player is known to hold
  int open_above_ = 0;   // other such ranks that it could draw
  int spare_above_ = 0;  // cards to come that would only pair what it holds
};

std::size_t RankAutomaton::widest() const {
  std::size_t most = 0;
  for (int rank = 0; rank <= kRanks; ++rank) most = std::max(most, layer(rank).size());
  return most;
}

RankAutomaton::RankAutomaton(const MatchupPlayer& player, const ByRank& left, Goal goal) {
  Builder(*this, player, left, goal).build();
}

}  // namespace razz::detail
