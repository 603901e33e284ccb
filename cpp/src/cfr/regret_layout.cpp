#include "cfr/regret_layout.hpp"

#include <algorithm>

namespace razz::detail::cfr {
namespace {

// NOLINTBEGIN(misc-no-recursion): no deeper than the streets

void add_layouts(const Deal& deal, const RoundBatch& batch, Size& size) {
  for (const RoundBatch::Lane& lane : batch.lanes) size.decisions += lane.round->decisions;
  for (const int player : {0, 1}) {
    const std::size_t blocks = sixteens(deal.hands[player].size());
    size.weights += deal.hands[player].size() * batch.rows[player];
    size.numbers += blocks * kLanes * batch.rows[player];
    size.other_bytes += blocks * sizeof(Vector) * batch.lock_rows[player];
  }
  size.other_bytes += sizeof(RegretLayout);
  for (const Deal& next : deal.next) {
    for (const RoundBatch& later : batch.next[next.opener]) add_layouts(next, later, size);
  }
}

std::uint64_t bytes_for(const Deal& deal) {
  constexpr std::size_t kPerHand =
      sizeof(Hand) + sizeof(ShowdownPlan::Cards) + 2 * sizeof(ShowdownPlan::SameRanks);
  std::uint64_t bytes = 0;
  for (const int player : {0, 1}) {
    bytes += deal.hands[player].size() * kPerHand;
    bytes += deal.links[player].size() * (sizeof(Link) + 2 * sizeof(Transition));
  }
  for (const Deal& next : deal.next) bytes += bytes_for(next);
  return bytes;
}

// Each action makes a terminal or so in one program, and a part of a decision in both.
std::uint64_t bytes_for(const RoundBatch& batch) {
  std::uint64_t bytes = 2 * sizeof(Program::Terminal) * (batch.rows[0] + batch.rows[1]);
  for (const std::vector<RoundBatch>& batches : batch.next) {
    for (const RoundBatch& next : batches) bytes += bytes_for(next);
  }
  return bytes;
}

}  // namespace

ChanceNode::ChanceNode(const Deal& cards, const Both<std::vector<double>>& reach)
    : deal(&cards), removal(cards) {
  for (const int player : {0, 1}) {
    scales[player].resize(blocks(player));
    for (std::size_t hand = 0; hand < hands(player); ++hand) {
      const double chance = reach[player][hand];
      scales[player][hand / kLanes].lane[hand % kLanes] =
          chance > 1e-12 ? static_cast<float>(1 / chance) : 0;
    }
    down[player].reserve(cards.links[player].size());
    up[player].reserve(cards.links[player].size());
    for (const Link& link : cards.links[player]) {
      down[player].push_back({link.from, link.to, link.chance});
      up[player].push_back({link.to, link.from, link.value});
    }
  }
  next.reserve(cards.next.size());
  for (const Deal& later : cards.next) {
    Both<std::vector<double>> carried;
    for (const int player : {0, 1}) {
      carried[player].resize(later.hands[player].size());
      for (const Link& link : later.links[player]) {
        carried[player][link.to] += reach[player][link.from] * link.chance;
      }
    }
    next.emplace_back(later, carried);
  }
}

RegretLayout::RegretLayout(const ChanceNode& cards, const RoundBatch& betting, std::size_t& used)
    : chance_node(&cards), batch(&betting) {
  for (const int player : {0, 1}) {
    start[player] = used;
    used += cards.blocks(player) * kLanes * betting.rows[player];
    locks[player].resize(cards.blocks(player) * betting.lock_rows[player]);
  }
  for (const auto& [place, row] : betting.locks) {
    const TreeNode& node = betting.node(place);
    for (std::size_t hand = 0; hand < cards.hands(node.actor); ++hand) {
      locks[node.actor][lock_of(node.actor, hand, row + node.actions())].lane[hand % kLanes] = 1;
    }
  }
  for (const ChanceNode& later : cards.next) {
    for (const RoundBatch& following : betting.next[later.deal->opener]) {
      const RegretLayout& layout = next.emplace_back(later, following, used);
      scratch = std::max(scratch, 2 * later.stride() + layout.scratch);
    }
  }
  const Both<OwnedProgram>& programs = betting.programs;
  const std::size_t groups = std::max(programs[0].ties.size(), programs[1].ties.size());
  scratch += std::max(programs[0].slots, programs[1].slots) + (2 * groups + 1) * cards.stride();
}

// NOLINTEND(misc-no-recursion)

Size size_of(const Deal& deal, const RoundBatch& batch) {
  Size size{.other_bytes = bytes_for(deal) + bytes_for(batch)};
  add_layouts(deal, batch, size);
  return size;
}

}  // namespace razz::detail::cfr
