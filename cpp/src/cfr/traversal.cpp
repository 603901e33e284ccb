#include "cfr/traversal.hpp"

#include <algorithm>

#include "system/backend.hpp"
#include "system/threads.hpp"

namespace razz::detail {

RAZZ_COPIES_WITH_SCALAR(cfr::Kernel, kSolverKernel);

namespace cfr {
namespace {

const Kernel& current_kernel() { return *kSolverKernel.current(); }

std::vector<Vector> in_first_lane(std::span<const double> reach, std::size_t stride) {
  std::vector<Vector> lanes(stride);
  for (std::size_t hand = 0; hand < reach.size(); ++hand) {
    lanes[hand].lane[0] = static_cast<float>(reach[hand]);
  }
  return lanes;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the streets

// The traversal of one layout. Its constructor takes the opponent's reach down to the terminals.
class LayoutVisit {
 public:
  LayoutVisit(const Traversal& traversal, const RegretLayout& layout, const OwnedProgram& owned,
              const Vector* reach, Vector* scratch)
      : traversal_(&traversal),
        layout_(&layout),
        program_(owned.program()),
        stride_(layout.chance_node->stride()),
        slots_(scratch),
        // Each sixteen's values take the place of the payoff sums of the sixteen before.
        values_(slots_ + owned.slots),
        contingent_(values_ + (owned.ties.size() + 1) * stride_),
        rest_(contingent_ + owned.ties.size() * stride_) {
    const ChanceNode& chance_node = *layout.chance_node;
    const int player = traversal.player;
    Vector* payoff = values_ + stride_;
    kernel_->propagate_reach(program_, table(1 - player), traversal.pass, reach, slots_, payoff,
                             contingent_, stride_);
    const ShowdownPlan showdown_plan = chance_node.removal.showdown_plan(player);
    for (std::size_t group = 0; group < owned.ties.size(); ++group) {
      Vector* values = values_of(group);
      const bool is_showdown = chance_node.next.empty() && traversal.leaves == nullptr;
      const Vector* lost = is_showdown ? contingent_ + group * stride_ : nullptr;
      kernel_->value_terminals(showdown_plan, payoff + group * stride_, lost, &owned.ties[group],
                               values);
      std::fill(values + chance_node.hands(player), values + chance_node.blocks(player) * kLanes,
                Vector{});
    }
  }

  [[nodiscard]] Vector* values_of(std::size_t group) const { return values_ + group * stride_; }
  [[nodiscard]] std::size_t group_of(const RegretLayout& next) const {
    return next.batch - layout_->batch->next[next.chance_node->deal->opener].data();
  }

  /// Adds what one of the next layouts is worth to `values`.
  void descend(const RegretLayout& next, Vector* scratch, Vector* values) const {
    const ChanceNode& chance_node = *next.chance_node;
    const int player = traversal_->player;
    Vector* reach = scratch;
    Vector* results = reach + chance_node.stride();
    std::fill_n(reach, chance_node.stride(), Vector{});
    kernel_->transition(list_of(chance_node.down[1 - player]),
                        contingent_ + group_of(next) * stride_, reach);
    const LayoutVisit visit(*traversal_, next, next.batch->programs[player], reach,
                            results + chance_node.stride());
    for (const RegretLayout& later : next.next) visit.descend(later);
    visit.finish(results);
    kernel_->transition(list_of(chance_node.up[player]), results, values);
  }
  void descend(const RegretLayout& next) const { descend(next, rest_, values_of(group_of(next))); }

  /// Adds what the leaves are worth to their terminals' values.
  void value_leaves(Traversal::Exits exits) const {
    const int player = traversal_->player;
    const Pass& pass = traversal_->pass;
    const bool updates = pass.mode == Pass::Mode::update;
    const std::vector<Vector> own = updates ? own_reach_at_terminals() : std::vector<Vector>();
    Both<std::vector<float>> reach;
    for (std::size_t exit = exits.begin; exit < exits.end; ++exit) {
      const auto take = [&](int whose, const Vector* all) {
        reach[whose].resize(layout_->chance_node->hands(whose));
        const Vector* next = all + exit / kLanes * stride_;
        for (float& chance : reach[whose]) chance = (next++)->lane[exit % kLanes];
      };
      take(1 - player, contingent_);
      if (updates) take(player, own.data());
      LeafValues& leaves = *traversal_->leaves;
      const std::vector<float> chips =
          updates ? leaves.update(player, exit, reach, pass.average_discount)
                  : leaves.average(player, exit, reach[1 - player]);
      const auto per_chip = static_cast<float>(1 / traversal_->unit);
      for (std::size_t hand = 0; hand < chips.size(); ++hand)
        values_of(exit / kLanes)[hand].lane[exit % kLanes] += chips[hand] * per_chip;
    }
  }

  void finish(Vector* results) const {
    kernel_->back_up_values(program_, table(traversal_->player), traversal_->pass, values_, stride_,
                            slots_, results);
  }

 private:
  // It goes down as it does in the opponent's traversal, but adds nothing to the average strategy.
  [[nodiscard]] std::vector<Vector> own_reach_at_terminals() const {
    const int player = traversal_->player;
    const OwnedProgram& opponents = layout_->batch->programs[1 - player];
    Pass pass = traversal_->pass;
    pass.average_discount = 1;
    const std::size_t size = opponents.ties.size() * stride_;
    std::vector<Vector> reach(2 * size + opponents.slots);
    kernel_->propagate_reach(opponents.program(), table(player), pass,
                             in_first_lane((*traversal_->first_reach)[player], stride_).data(),
                             &reach[2 * size], &reach[size], reach.data(), stride_);
    return reach;
  }

  [[nodiscard]] Regrets table(int player) const {
    const std::size_t offset = layout_->start[player] * (traversal_->pass.is_half ? 2 : 4);
    return {traversal_->regrets + offset,         traversal_->averages + offset,
            layout_->locks[player].data(),        layout_->chance_node->scales[player].data(),
            layout_->chance_node->blocks(player), layout_->batch->rows[player],
            layout_->batch->lock_rows[player]};
  }

  const Kernel* kernel_ = &current_kernel();
  const Traversal* traversal_;
  const RegretLayout* layout_;
  Program program_;
  std::size_t stride_;
  Vector* slots_;
  Vector* values_;
  Vector* contingent_;
  Vector* rest_;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

std::vector<Vector> Traversal::from(const RegretLayout& layout, const OwnedProgram& owned,
                                    Exits exits, std::span<const double> reach,
                                    const Workers& workers) const {
  const std::size_t stride = layout.chance_node->stride();
  std::vector<Vector> lanes = in_first_lane(reach, stride);
  scratch->lend([&](Vector* own) {
    const LayoutVisit visit(*this, layout, owned, lanes.data(), own);
    if (leaves != nullptr) visit.value_leaves(exits);
    std::vector<const RegretLayout*> wanted;
    for (const RegretLayout& next : layout.next) {
      const std::size_t first = visit.group_of(next) * kLanes;
      if (first < exits.end && first + kLanes > exits.begin) wanted.push_back(&next);
    }
    if (wanted.size() == 1) visit.descend(*wanted.front());
    if (wanted.size() > 1) {
      std::vector<Vector> parts(wanted.size() * stride);
      const auto job = [&](std::uint64_t index) {
        scratch->lend(
            [&](Vector* room) { visit.descend(*wanted[index], room, &parts[index * stride]); });
      };
      run_jobs(wanted.size(), workers.threads, job, workers.watch);
      std::vector<Transition> whole(stride);
      for (std::uint16_t hand = 0; Transition& transition : whole) {
        transition = {hand, hand, 1};
        ++hand;
      }
      for (std::size_t index = 0; index < wanted.size(); ++index) {
        Vector* values = visit.values_of(visit.group_of(*wanted[index]));
        current_kernel().transition(list_of(whole), &parts[index * stride], values);
      }
    }
    visit.finish(lanes.data());
  });
  return lanes;
}

}  // namespace cfr
}  // namespace razz::detail
