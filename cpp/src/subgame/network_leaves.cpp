#include "subgame/network_leaves.hpp"

#include <algorithm>
#include <numeric>

#include "value/built_in.hpp"

namespace razz::detail {
namespace {

using value::Row;

// With less of the opponent's reach than this, a leaf keeps the gains that it last had.
constexpr float kLeastReachToEvaluate = 1e-4F;
// So much of the first range joins each leaf's, since what hardly gets there is mere noise.
constexpr double kPriorWeight = 3e-3;
// The network is asked about a moving average of the reach, of which each iteration is this part.
// Its values answer any change of range at once, so the iterations' own ranges would only cycle.
constexpr float kNewestWeight = 0.5F;
// A chance below this counts as none, which keeps clear of the slow numbers next to zero.
constexpr float kNegligible = 0x1p-50F;

float sum_of(const Row& row) { return std::accumulate(row.at, row.at + kHoles, 0.0F); }

}  // namespace

value::EquityTables equity_tables_of(const Spot& spot) {
  Both<RankCounts> boards;
  for (const int player : {0, 1}) {
    for (const Card card : spot.players[player].board) boards[player].add(card % kNoSuit);
  }
  return {spot.street, boards, spot.deck};
}

double chance_to_open_next(const Spot& spot) {
  int opens = 0;
  for (int both = 0; both < kRanks * kRanks; ++both) {
    const auto [first, second] = UpCards{both / kRanks, both % kRanks};
    const std::optional<Spot> later = spot.dealt({first, second});
    if (later && later->opener() == 0)
      opens += spot.deck[first] * (spot.deck[second] - (first == second ? 1 : 0));
  }
  const int cards = total(spot.deck);
  return opens / static_cast<double>(cards * (cards - 1));
}

std::string gap_in_coverage(const Spot& spot, const Tree& tree) {
  const int dead = kDeckSize - total(spot.deck) - 2 * (spot.street - 2);
  for (const TreeNode& node : tree.rounds.back().nodes) {
    if (!node.is_cut_short()) continue;
    std::string gap = value::gap_in_coverage(spot.rules, spot.street, node.pot, dead);
    if (!gap.empty()) return gap;
  }
  return {};
}

NetworkLeaves::NetworkLeaves(const SpotGame& game, const value::ValueNetwork* network)
    : game_(&game), network_(network), tables_(equity_tables_of(game.spot)) {
  const double opens = chance_to_open_next(game.spot);
  for (const TreeNode& node : game.game.tree.rounds.back().nodes) {
    if (!node.is_leaf) continue;
    const auto chips = [&](double chance) {
      return value::ChipInputs(game.spot.rules, node.pot, std::ranges::min(node.stacks), chance);
    };
    leaves_.push_back({&node, {chips(opens), chips(1 - opens)}});
  }
  gains.resize(leaves_.size());
}

std::uint64_t NetworkLeaves::memory_for(const SpotGame& game) {
  const std::uint64_t each = sizeof(Leaf) + sizeof(Both<value::RangeInputs>);
  return value::EquityTables::memory_for(game.spot.street) +
         each * game.game.tree.rounds.back().exits;
}

Row NetworkLeaves::by_holding(int player, std::span<const float> by_hand) const {
  Row row{};
  for (std::size_t hand = 0; const std::size_t hole : game_->labels.rows[player]) {
    const float reach = by_hand[hand++];
    row.at[hole] = reach > kNegligible * kNegligible ? reach : 0;
  }
  return row;
}

Row NetworkLeaves::range_of(int player, const Row& reach) const {
  Row range = reach;
  for (std::size_t hand = 0; const std::size_t hole : game_->labels.rows[player])
    range.at[hole] += static_cast<float>(kPriorWeight * game_->game.reach[player][hand++]);
  const float each = 1 / sum_of(range);
  for (float& chance : range.at) chance = chance * each > 1e-12F ? chance * each : 0;
  return range;
}

std::vector<float> NetworkLeaves::cfvalues(int player, const Leaf& leaf,
                                           const value::Showdown& showdown, const Row& gain) const {
  const auto prize = static_cast<float>(leaf.node->prize);
  std::vector<float> values;
  values.reserve(kHoles);
  for (const std::size_t hole : game_->labels.rows[player])
    values.push_back(prize * showdown.wins.at[hole] + gain.at[hole] * showdown.fit.at[hole]);
  return values;
}

std::vector<float> NetworkLeaves::update(int player, std::size_t leaf,
                                         const Both<std::vector<float>>& reach, float discount) {
  Leaf& own = leaves_[leaf];
  const Both<Row> both{by_holding(0, reach[0]), by_holding(1, reach[1])};
  Row& latest = own.latest[player];
  if (discount == 0) {
    latest = {};
    own.reach = both;
  }
  // Only the opponent's strategy has changed since the last update.
  for (std::size_t hole = 0; hole < kHoles; ++hole) {
    float& mean = own.reach[1 - player].at[hole];
    mean += (both[1 - player].at[hole] - mean) * kNewestWeight;
    mean = mean > kNegligible ? mean : 0;
  }
  if (own.node->is_cut_short() && sum_of(both[1 - player]) >= kLeastReachToEvaluate) {
    if (network_ == nullptr) network_ = &value::built_in_network(game_->spot.street);
    inputs_.resize(leaves_.size());
    const Both<Row> ranges{range_of(0, own.reach[0]), range_of(1, own.reach[1])};
    for (const int each : {0, 1})
      inputs_[leaf][each].set(tables_, each, ranges[each], ranges[1 - each]);
    latest = network_->evaluate(player, inputs_[leaf], own.chips, scratch_);
    for (float& gain : latest.at) gain *= static_cast<float>(own.chips[player].unit);
  }

  // The mean is weighted as the opponent's average strategy is, so that it is that one's value.
  const value::Showdown showdown(tables_, player, both[1 - player]);
  for (std::size_t hole = 0; hole < kHoles; ++hole) {
    const float added = std::max(showdown.fit.at[hole] * (1 - discount), kNegligible);
    float& weight = own.weights[player].at[hole];
    weight = weight * discount + added;
    float& mean = gains[leaf][player].at[hole];
    mean = discount == 0 ? latest.at[hole] : mean + (latest.at[hole] - mean) * (added / weight);
  }
  return cfvalues(player, own, showdown, latest);
}

void NetworkLeaves::end_updates() {
  inputs_ = decltype(inputs_)();
  scratch_ = decltype(scratch_)();
  for (const int player : {0, 1}) {
    for (auto* table : {&tables_.equity, &tables_.next_wins, &tables_.next_wins_by_opponent})
      (*table)[player] = std::vector<Row>();
  }
}

std::vector<float> NetworkLeaves::average(int player, std::size_t leaf,
                                          std::span<const float> reach) const {
  return cfvalues(player, leaves_[leaf], {tables_, player, by_holding(1 - player, reach)},
                  gains[leaf][player]);
}

}  // namespace razz::detail
