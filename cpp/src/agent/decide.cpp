#include "agent/decide.hpp"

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

}  // namespace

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
