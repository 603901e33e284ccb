#include "cfr/solver.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <new>
#include <string>

#include "razz/error.hpp"

namespace razz::detail::cfr {
namespace {

using Mode = Pass::Mode;

double largest_pot(const Tree& tree) {
  Chips largest = 1;
  for (const Round& round : tree.rounds) {
    for (const TreeNode& node : round.nodes) largest = std::max(largest, node.pot);
  }
  return static_cast<double>(largest);
}

// Follows a path through the batches. `step(deal, batch)` is called at each street's end.
template <class AnyBatch, class Step>
std::pair<AnyBatch*, Place> follow_path(AnyBatch* batch, const Deal* deal, const NodePath& path,
                                        Step step) {
  Place place{0, path.nodes.front()};
  for (std::size_t street = 0; street < path.deals.size(); ++street) {
    const std::uint32_t exit = batch->exit(place);
    deal = &deal->next[path.deals[street]];
    batch = &batch->next[deal->opener][exit / kLanes];
    place = {static_cast<int>(exit % kLanes), path.nodes[street + 1]};
    step(deal, batch);
  }
  return {batch, place};
}

std::pair<RegretLayout*, Place> locate(RegretLayout* layout, const NodePath& path) {
  const auto step = [&layout](const Deal* deal, const RoundBatch* batch) {
    layout = &*std::ranges::find_if(layout->next, [&](const RegretLayout& next) {
      return next.batch == batch && next.chance_node->deal == deal;
    });
  };
  const Place place = follow_path(layout->batch, layout->chance_node->deal, path, step).second;
  return {layout, place};
}

RoundBatch batch_for(const Game& game, std::span<const Lock> locks) {
  RoundBatch first = RoundBatch::first_of(game);
  for (const Lock& lock : locks) {
    const auto [batch, place] = follow_path(&first, &game.deal, lock.path, [](auto, auto) {});
    batch->make_lockable(place);
  }
  return first;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the streets
void write_programs(RoundBatch& batch, double unit) {
  for (const int player : {0, 1}) batch.programs[player] = batch.program_for(player, unit);
  for (std::vector<RoundBatch>& batches : batch.next) {
    for (RoundBatch& next : batches) write_programs(next, unit);
  }
}

[[noreturn]] void refuse_size(const Size& size, std::uint64_t bytes, const std::string& limit) {
  throw Error("this spot has " + std::to_string(size.decisions) + " decisions and needs " +
                  bytes_in_words(bytes) + " of memory, but " + limit +
                  ": lower the cap on bets, narrow the ranges, or solve a later street",
              ErrorCode::out_of_memory);
}

}  // namespace

Size size_of(const Game& game, std::span<const Lock> locks) {
  return size_of(game.deal, batch_for(game, locks));
}

std::uint64_t memory_for(const Size& size, Precision precision) {
  return 2 * size.numbers * width_of(precision) + size.other_bytes;
}

Solver::Solver(const Game& game, std::span<const Lock> locks, Precision precision, bool learns,
               LeafValues* leaves)
    : game_(&game),
      leaves_(leaves),
      precision_(precision),
      unit_(largest_pot(game.tree)),
      batch_(batch_for(game, locks)) {
  const Size size = size_of(game.deal, batch_);
  const std::uint64_t table = size.numbers * width_of(precision);
  const std::uint64_t bytes = memory_for(size, precision) - (learns ? 0 : table);
  // Asking the system takes as long as a small spot does.
  if (constexpr std::uint64_t kSmall = 16 << 20; bytes > kSmall) {
    const std::uint64_t all = usable_memory();
    if (bytes > all / 4 * 3) {
      refuse_size(size, bytes,
                  "may take only three quarters of the " + bytes_in_words(all) + " here");
    }
  }
  try {
    averages_ = AlignedBuffer(table);
    if (learns) regrets_ = AlignedBuffer(table);
    write_programs(batch_, unit_);
    std::size_t used = 0;
    chance_node_ = std::make_unique<ChanceNode>(game.deal, game.reach);
    layout_ = std::make_unique<RegretLayout>(*chance_node_, batch_, used);
  } catch (const std::bad_alloc&) {
    refuse_size(size, bytes, "the system would not give that much");
  }
  scratch_ = std::make_unique<Scratch>(layout_->scratch);
  for (const Lock& each : locks) lock(each);
  fits_ = chance_node_->removal.fit(game.reach);
}

void Solver::lock(const Lock& lock) {
  const auto [layout, place] = locate(layout_.get(), lock.path);
  const TreeNode& node = layout->batch->node(place);
  for (std::size_t hand = 0; hand < layout->chance_node->hands(node.actor); ++hand) {
    const ActionProbs probs = lock.probs_of(hand);
    Vector* row =
        &layout
             ->locks[node.actor][layout->lock_of(node.actor, hand, layout->batch->locks.at(place))];
    for (int action = 0; action < 3; ++action) {
      if (node.next[action] != kNowhere) (row++)->lane[hand % kLanes] = probs[action];
    }
    row->lane[hand % kLanes] = probs == ActionProbs{} ? 1 : 0;
  }
}

Traversal Solver::traversal(int player, Pass pass) const {
  pass.is_half = precision_ == Precision::half;
  // Only learning touches the regrets, which may be gone.
  const AlignedBuffer& regrets = pass.mode == Mode::update ? regrets_ : averages_;
  return {player,         pass,    regrets.data(), averages_.data(),
          scratch_.get(), leaves_, unit_,          &game_->reach};
}

std::vector<Vector> Solver::traverse(int player, Pass pass, const Workers& workers) const {
  return traversal(player, pass)
      .from(*layout_, batch_.programs[player], {0, batch_.exits}, game_->reach[1 - player],
            workers);
}

double Solver::mean_value(int player, Pass pass, const Workers& workers) const {
  const std::vector<Vector> results = traverse(player, pass, workers);
  double sum = 0;
  for (std::size_t hand = 0; hand < chance_node_->hands(player); ++hand) {
    sum += game_->reach[player][hand] * results[hand].lane[0];
  }
  return sum * unit_ / fits_;
}

// Only operations that every CPU rounds alike: `pow` is not one.
void Solver::iterate(std::int64_t step, const Workers& workers) {
  const auto before = static_cast<double>(step - 1);
  const double grown = before * std::sqrt(before);
  const double ratio = before / (before + 1);
  const double cube = ratio * ratio * ratio;
  const Pass pass{.mode = Mode::update,
                  .regret_discount = static_cast<float>(grown / (grown + 1.5)),
                  .average_discount = static_cast<float>(cube * cube)};
  for (const int player : {0, 1}) (void)traverse(player, pass, workers);
}

void Solver::set_strategy(const NodePath& path, std::span<const ActionProbs> probs) {
  const auto [layout, place] = locate(layout_.get(), path);
  const TreeNode& node = layout->batch->node(place);
  for (std::uint32_t action = 0, row = layout->batch->row(place); action < 3; ++action) {
    if (node.next[action] == kNowhere) continue;
    for (std::size_t hand = 0; hand < probs.size(); ++hand) {
      const std::size_t at = layout->place_of(node.actor, hand, row);
      const float chance = std::max(probs[hand][action], kLeast);
      if (precision_ == Precision::full) {
        reinterpret_cast<float*>(averages())[at] = chance;
        continue;
      }
      const std::uint32_t rounded = std::bit_cast<std::uint32_t>(chance) + (1U << kHalfShift >> 1);
      reinterpret_cast<std::uint16_t*>(averages())[at] =
          static_cast<std::uint16_t>((rounded - kHalfBase) >> kHalfShift);
    }
    ++row;
  }
}

double Solver::value(int player, const Workers& workers) const {
  return mean_value(player, {Mode::evaluate}, workers);
}

std::vector<double> Solver::cfvalues(int player, const Workers& workers) const {
  const std::vector<Vector> results = traverse(player, {Mode::evaluate}, workers);
  std::vector<double> values(chance_node_->hands(player));
  for (std::size_t hand = 0; hand < values.size(); ++hand)
    values[hand] = results[hand].lane[0] * unit_;
  return values;
}

double Solver::best_response_value(int player, const Workers& workers) const {
  return mean_value(player, {Mode::best_response}, workers);
}

std::vector<ActionProbs> Solver::strategy_at(const NodePath& path) const {
  const auto [layout, place] = locate(layout_.get(), path);
  const TreeNode& node = layout->batch->node(place);
  const auto lock = layout->batch->locks.find(place);
  const auto number = [this](std::size_t at) {
    if (precision_ == Precision::full) {
      return std::max(reinterpret_cast<const float*>(averages())[at], kLeast);
    }
    const std::uint32_t code = reinterpret_cast<const std::uint16_t*>(averages())[at];
    return std::bit_cast<float>((code << kHalfShift) + kHalfBase);
  };

  std::vector<ActionProbs> probs(layout->chance_node->hands(node.actor));
  for (std::size_t hand = 0; hand < probs.size(); ++hand) {
    const Vector* locked = nullptr;
    if (lock != layout->batch->locks.end()) {
      locked = &layout->locks[node.actor][layout->lock_of(node.actor, hand, lock->second)];
      if (locked[node.actions()].lane[hand % kLanes] != 0) locked = nullptr;
    }
    ActionProbs& own = probs[hand];
    for (int action = 0, row = 0; action < 3; ++action) {
      if (node.next[action] == kNowhere) continue;
      own[action] =
          locked != nullptr
              ? locked[row].lane[hand % kLanes]
              : number(layout->place_of(node.actor, hand, layout->batch->row(place) + row));
      ++row;
    }
    const float total = locked != nullptr ? 1 : own[0] + own[1] + own[2];
    for (float& chance : own) chance /= total;
  }
  return probs;
}

std::vector<std::array<double, 3>> Solver::cfvalues_at(const NodePath& path,
                                                       std::span<const double> reach,
                                                       const Workers& workers) const {
  const auto [layout, place] = locate(layout_.get(), path);
  const RoundBatch& batch = *layout->batch;
  const int actor = batch.node(place).actor;
  // The last node below a decision is an exit, reached by raising and then calling.
  Place last = place;
  while (batch.node(last).kind == TreeNode::Kind::decision) {
    last.node = std::ranges::max(batch.node(last).next);
  }

  const std::vector<Vector> results =
      traversal(actor, {Mode::evaluate})
          .from(*layout, batch.program_for(actor, unit_, place),
                {batch.exit(place), batch.exit(last) + 1}, reach, workers);
  std::vector<std::array<double, 3>> values(layout->chance_node->hands(actor));
  for (std::size_t hand = 0; hand < values.size(); ++hand) {
    for (int action = 0; action < 3; ++action) {
      values[hand][action] = results[hand].lane[action] * unit_;
    }
  }
  return values;
}

const CardRemoval& Solver::removal_at(const NodePath& path) const {
  return locate(layout_.get(), path).first->chance_node->removal;
}

}  // namespace razz::detail::cfr
