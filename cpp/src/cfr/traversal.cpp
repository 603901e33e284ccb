#include "cfr/traversal.hpp"

#include <algorithm>

#include "system/backend.hpp"
#include "system/threads.hpp"

namespace razz::detail {

RAZZ_COPIES_WITH_SCALAR(cfr::Kernel, kSolverKernel);

namespace cfr {
namespace {

const Kernel& current_kernel() { return *kSolverKernel.current(); }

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
      const Vector* lost = chance_node.next.empty() ? contingent_ + group * stride_ : nullptr;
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

  void finish(Vector* results) const {
    kernel_->back_up_values(program_, table(traversal_->player), traversal_->pass, values_, stride_,
                            slots_, results);
  }

 private:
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
  std::vector<Vector> lanes(stride);
  for (std::size_t hand = 0; hand < reach.size(); ++hand) {
    lanes[hand].lane[0] = static_cast<float>(reach[hand]);
  }
  scratch->lend([&](Vector* own) {
    const LayoutVisit visit(*this, layout, owned, lanes.data(), own);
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
