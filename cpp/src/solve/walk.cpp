#include "solve/walk.hpp"

#include <algorithm>

#include "system/backend.hpp"
#include "system/threads.hpp"

namespace razz::detail {

namespace scalar {
extern const cfr::Kernel kSolverKernel;
}
RAZZ_COPIES(cfr::Kernel, kSolverKernel);

namespace cfr {
namespace {

const Kernel& current_kernel() {
  const Kernel* vector = kSolverKernel.current();
  return vector != nullptr ? *vector : scalar::kSolverKernel;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the streets

// A walk's time at one sheet. Making it takes the opponent's chances to the endings.
class Visit {
 public:
  Visit(const Walk& walk, const Sheet& sheet, const Script& script, const Lanes* chances,
        Lanes* scratch)
      : walk_(&walk),
        sheet_(&sheet),
        program_(script.program()),
        stride_(sheet.stage->stride()),
        slots_(scratch),
        // Each sixteen's values take the place of the flat sums of the sixteen before.
        values_(slots_ + script.slots),
        onward_(values_ + (script.ties.size() + 1) * stride_),
        rest_(onward_ + script.ties.size() * stride_) {
    const Stage& stage = *sheet.stage;
    const int player = walk.player;
    Lanes* flat = values_ + stride_;
    kernel_->spread(program_, table(1 - player), walk.pass, chances, slots_, flat, onward_,
                    stride_);
    const Meeting meeting = stage.removal.meeting(player);
    for (std::size_t group = 0; group < script.ties.size(); ++group) {
      Lanes* values = values_of(group);
      const Lanes* lost = stage.next.empty() ? onward_ + group * stride_ : nullptr;
      kernel_->settle(meeting, flat + group * stride_, lost, &script.ties[group], values);
      std::fill(values + stage.hands(player), values + stage.blocks(player) * kLanes, Lanes{});
    }
  }

  [[nodiscard]] Lanes* values_of(std::size_t group) const { return values_ + group * stride_; }
  [[nodiscard]] std::size_t group_of(const Sheet& next) const {
    return next.batch - sheet_->batch->next[next.stage->deal->opener].data();
  }

  /// Adds what one of the next sheets is worth to `values`.
  void descend(const Sheet& next, Lanes* scratch, Lanes* values) const {
    const Stage& stage = *next.stage;
    const int player = walk_->player;
    Lanes* chances = scratch;
    Lanes* results = chances + stage.stride();
    std::fill_n(chances, stage.stride(), Lanes{});
    kernel_->carry(list_of(stage.down[1 - player]), onward_ + group_of(next) * stride_, chances);
    const Visit visit(*walk_, next, next.batch->scripts[player], chances, results + stage.stride());
    for (const Sheet& later : next.next) visit.descend(later);
    visit.finish(results);
    kernel_->carry(list_of(stage.up[player]), results, values);
  }
  void descend(const Sheet& next) const { descend(next, rest_, values_of(group_of(next))); }

  void finish(Lanes* results) const {
    kernel_->gather(program_, table(walk_->player), walk_->pass, values_, stride_, slots_, results);
  }

 private:
  [[nodiscard]] Regrets table(int player) const {
    const std::size_t offset = sheet_->start[player] * (walk_->pass.is_short ? 2 : 4);
    return {walk_->regrets + offset,         walk_->averages + offset,
            sheet_->locks[player].data(),    sheet_->stage->scales[player].data(),
            sheet_->stage->blocks(player),   sheet_->batch->rows[player],
            sheet_->batch->lock_rows[player]};
  }

  const Kernel* kernel_ = &current_kernel();
  const Walk* walk_;
  const Sheet* sheet_;
  Program program_;
  std::size_t stride_;
  Lanes* slots_;
  Lanes* values_;
  Lanes* onward_;
  Lanes* rest_;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

std::vector<Lanes> Walk::from(const Sheet& sheet, const Script& script, Exits exits,
                              std::span<const double> chances, const Workers& workers) const {
  const std::size_t stride = sheet.stage->stride();
  std::vector<Lanes> lanes(stride);
  for (std::size_t hand = 0; hand < chances.size(); ++hand) {
    lanes[hand].lane[0] = static_cast<float>(chances[hand]);
  }
  scratch->lend([&](Lanes* own) {
    const Visit visit(*this, sheet, script, lanes.data(), own);
    std::vector<const Sheet*> wanted;
    for (const Sheet& next : sheet.next) {
      const std::size_t first = visit.group_of(next) * kLanes;
      if (first < exits.end && first + kLanes > exits.begin) wanted.push_back(&next);
    }
    if (wanted.size() == 1) visit.descend(*wanted.front());
    if (wanted.size() > 1) {
      std::vector<Lanes> parts(wanted.size() * stride);
      const auto job = [&](std::uint64_t index) {
        scratch->lend(
            [&](Lanes* room) { visit.descend(*wanted[index], room, &parts[index * stride]); });
      };
      run_jobs(wanted.size(), workers.threads, job, workers.watch);
      std::vector<Carry> whole(stride);
      for (std::uint16_t hand = 0; Carry& carry : whole) {
        carry = {hand, hand, 1};
        ++hand;
      }
      for (std::size_t index = 0; index < wanted.size(); ++index) {
        Lanes* values = visit.values_of(visit.group_of(*wanted[index]));
        current_kernel().carry(list_of(whole), &parts[index * stride], values);
      }
    }
    visit.finish(lanes.data());
  });
  return lanes;
}

}  // namespace cfr
}  // namespace razz::detail
