#pragma once

// The kinds of player that a run can seat. Those who decide outside the core are guests.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "agent/columns.hpp"
#include "policy/policy.hpp"
#include "razz/players.hpp"
#include "razz/strategy.hpp"

namespace razz::detail {

/// One player's decisions at many tables.
class Batch {
 public:
  Batch() = default;
  Batch(const Batch&) = delete;
  Batch(Batch&&) = delete;
  Batch& operator=(const Batch&) = delete;
  Batch& operator=(Batch&&) = delete;
  virtual ~Batch() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] virtual int players() const = 0;
  /// Fills a row of each for every decision.
  virtual void observe(float* observations, bool* legal) = 0;
  /// Gives `use` the decisions, which are all on one street. It may keep them.
  void with_columns(const std::function<void(std::shared_ptr<Columns>)>& use);

  std::vector<Action> actions;  // to be filled, one for each decision
  std::size_t at_fault = 0;     // the decision to name if the player throws

 private:
  virtual void fill(Columns& columns) = 0;

  std::shared_ptr<Columns> spare_;
};

/// A batch of views, which must outlive it.
class ViewBatch : public Batch {
 public:
  void clear() { decisions_.clear(); }
  void add(const View& view, const BettingSoFar& betting) {
    decisions_.push_back({view, &betting});
  }

  [[nodiscard]] std::size_t size() const override { return decisions_.size(); }
  [[nodiscard]] int players() const override { return decisions_.front().view.players(); }
  void observe(float* observations, bool* legal) override;

 private:
  struct One {
    View view;
    const BettingSoFar* betting;
  };

  void fill(Columns& columns) override;

  std::vector<One> decisions_;
};

/// A compiled player, which any thread may call.
using AskNative = std::function<Action(const View&)>;
using AskOne = std::function<Action(Snapshot)>;
struct AskBatch {
  std::function<void(Batch&)> ask;
  bool reads_columns;  // if not, observations
};
using Entrant = std::variant<Player, Strategy, AskNative, AskOne, AskBatch>;

/// Checks the built-in players among those that C++ and C can seat.
std::vector<Entrant> entrants_of(
    std::span<const std::variant<Player, Strategy, AskNative>> players);

template <class Kind>
bool any_is(std::span<const Entrant> entrants) {
  return std::ranges::any_of(entrants, [](auto& one) { return std::holds_alternative<Kind>(one); });
}

/// Whether the entrant is built in, a strategy or compiled.
inline bool is_native(const Entrant& entrant) {
  return !std::holds_alternative<AskOne>(entrant) && !std::holds_alternative<AskBatch>(entrant);
}

/// Whether it looks at a view's decisions.
inline bool reads_decisions(const Entrant& entrant) {
  return is_native(entrant) && !std::holds_alternative<Player>(entrant);
}

/// Null unless it is a strategy that never searches, and so can play in lanes.
inline const ChartPolicy* book_of(const Entrant& entrant) {
  const auto* const strategy = std::get_if<Strategy>(&entrant);
  if (strategy == nullptr || mind_of(*strategy).search() != nullptr) return nullptr;
  return mind_of(*strategy).book().get();
}

/// Whether it needs a State to look at, and so keeps a run out of lanes.
inline bool needs_state(const Entrant& entrant) {
  return reads_decisions(entrant) && book_of(entrant) == nullptr;
}

inline bool is_searcher(const Entrant& entrant) {
  return std::holds_alternative<Strategy>(entrant) && needs_state(entrant);
}

/// A built-in player, or none for whomever the lanes must wait for.
inline std::optional<Player> seated_as(const Entrant& entrant) {
  const auto* const built_in = std::get_if<Player>(&entrant);
  return built_in != nullptr ? std::optional(*built_in) : std::nullopt;
}

/// Whether it takes a millisecond or so over a hand.
inline bool is_slow(const Entrant& entrant) {
  return is_searcher(entrant) || seated_as(entrant) == Player::equity;
}

/// Has a batch player fill in a batch's actions.
void ask_batch(const Entrant& entrant, Batch& batch);

/// The legal action of an entrant that `is_native`.
Action ask_native(const Entrant& entrant, const View& view, const State& state);

/// The same for any that decides one at a time. `events` are needed only if it is not native.
inline Action ask_one(const Entrant& entrant, const View& view, const State& state,
                      const Log& events) {
  if (is_native(entrant)) return ask_native(entrant, view, state);
  const Action action = std::get<AskOne>(entrant)(take_snapshot(view, events));
  state.betting().check_legal(action);
  return action;
}

/// The exact chances of a built-in player other than `equity`, as the actor.
ActionProbs mix_of(Player player, const State& state);

/// Any entrant's legal action, from the view of the seat to act. It mixes by `random` if that is
/// given, else by the view's own if it has one, else by a new number.
Action decide(const Entrant& entrant, Snapshot view, std::optional<double> random);

}  // namespace razz::detail
