#include "agent/decide.hpp"

#include <algorithm>

#include "game/hand_access.hpp"
#include "razz/error.hpp"
#include "replay/determinize.hpp"

namespace razz::detail {
namespace {

// A batch of one. It makes only what the agent asks for.
class SnapshotBatch final : public DecisionBatch {
 public:
  explicit SnapshotBatch(const Snapshot& view) : view_(&view) {}

  [[nodiscard]] std::size_t size() const override { return 1; }
  [[nodiscard]] int players() const override { return decision().public_state().players; }
  InfoState info_state(std::size_t /*row*/) override { return decision().info_state(); }
  [[nodiscard]] std::uint32_t roll(std::size_t /*row*/) const override { return decision().roll(); }
  Snapshot snapshot(std::size_t /*row*/) override { return *view_; }

  // A compiled player's View is a window on a State, so there must be one.
  View view(std::size_t row) override {
    const Hand& hand = hand_.emplace(determinize(decision()));
    return {HandAccess::state(hand), decision().view().seat, roll(row), hand.view().decisions()};
  }

 private:
  [[nodiscard]] const PendingDecision& decision() const {
    return decision_ ? *decision_ : decision_.emplace(*view_);
  }

  const Snapshot* view_;
  mutable std::optional<PendingDecision> decision_;
  std::optional<Hand> hand_;
};

// Some rows of another batch, whose own actions it leaves alone.
class PartOfBatch final : public DecisionBatch {
 public:
  PartOfBatch(DecisionBatch& whole, std::size_t first, std::size_t size)
      : whole_(&whole), first_(first), size_(size) {}

  [[nodiscard]] std::size_t size() const override { return size_; }
  [[nodiscard]] int players() const override { return whole_->players(); }
  InfoState info_state(std::size_t row) override { return whole_->info_state(first_ + row); }
  InfoState with_decisions(std::size_t row) override {
    return whole_->with_decisions(first_ + row);
  }
  [[nodiscard]] std::uint32_t roll(std::size_t row) const override {
    return whole_->roll(first_ + row);
  }
  View view(std::size_t row) override { return whole_->view(first_ + row); }
  Snapshot snapshot(std::size_t row) override { return whole_->snapshot(first_ + row); }
  bool fill_rows(const ChartKernel& kernel, std::size_t first, DecisionRows& rows) override {
    return size_ == whole_->size() && whole_->fill_rows(kernel, first, rows);
  }

 private:
  DecisionBatch* whole_;
  std::size_t first_;
  std::size_t size_;
};

}  // namespace

void decide(const Agent& agent, const Columns& columns, Action* actions,
            const std::function<void()>& watch) {
  if (agent.traits().policy == nullptr) {
    throw Error("decide takes a strategy, or a built-in player other than equity");
  }
  const std::size_t at_once = agent.traits().cost == Cost::microseconds ? columns.size() : 1;
  for (std::size_t done = 0; done < columns.size(); done += at_once) {
    if (done > 0) watch();
    const auto& [batch, first] = columns.source;
    if (!batch || *batch == nullptr) {
      throw Error(
          "nobody is to act at these tables: call decide inside a column policy, on the columns "
          "that it was just given");
    }
    PartOfBatch part(**batch, first + done, at_once);
    agent.act(part);
    std::ranges::copy(part.actions, actions + done);
  }
}

Action decide(const Agent& agent, Snapshot view, std::optional<double> random) {
  check_is_to_act(view.seat, view.actor);
  settle_random(view, random);
  SnapshotBatch batch(view);
  agent.act(batch);
  const Action action = batch.actions.front();
  if (view.legal_actions.has(action)) return action;
  // Only the rules can say why not.
  HandAccess::state(sample(view, 0)).betting().check_legal(action);
  throw Error("this view is damaged: its legal actions are not those of its events");
}

}  // namespace razz::detail
