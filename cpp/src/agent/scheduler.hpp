#pragma once

#include <functional>
#include <span>
#include <vector>

#include "agent/lineup.hpp"

namespace razz::detail {

/// Plays many hands on State, and gathers each agent's decisions into batches.
class Scheduler {
 public:
  /// From a handler: throws a PlayerError for the episode's player to act.
  using ErrorHandler = std::function<void(const Episode&, const std::exception&)>;

  /// Is shown each action that `play` is about to take.
  using Observer = std::function<void(const Episode&, Action)>;

  /// The lineup must outlive it.
  Scheduler(const Lineup& lineup, ErrorHandler on_error)
      : lineup_(&lineup), on_error_(std::move(on_error)) {}

  /// Until each is over. Columns and observations need them to have the same rules and number of
  /// players.
  void play(std::span<Episode> episodes, const Observer& observe = {});
  /// One by itself, until it is over or a player with no agent is to act.
  void play_on(Episode& episode);
  /// The legal actions of one player, who is to act in them all on one street. None is taken.
  std::span<const Action> ask(std::span<Episode> episodes);

 private:
  using Queue = std::vector<Episode*>;

  class Batch final : public DecisionBatch {
   public:
    [[nodiscard]] std::size_t size() const override { return episodes.size(); }
    [[nodiscard]] int players() const override {
      return episodes.front()->state().betting().players();
    }
    InfoState info_state(std::size_t row) override { return episodes[row]->info_state(); }
    [[nodiscard]] std::uint32_t roll(std::size_t row) const override {
      return episodes[row]->roll();
    }
    View view(std::size_t row) override { return episodes[row]->view(); }
    Snapshot snapshot(std::size_t row) override {
      return take_snapshot(view(row), episodes[row]->events());
    }
    bool fill_rows(const ChartKernel& kernel, std::size_t first, DecisionRows& rows) override;

    Queue episodes;
  };

  Queue& take_next();
  void play_until_batched(Episode& episode, const Observer& observe);
  Action ask_alone(Episode& episode, const Agent& agent);
  void ask_batch();

  const Lineup* lineup_;
  ErrorHandler on_error_;
  std::vector<Queue> waiting_;   // by `queue_of` and street
  std::uint64_t not_empty_ = 0;  // a bit for each of those
  std::uint64_t of_policies_ = 0;
  Queue asked_;
  std::vector<Action> answers_;
  Batch batch_;
};

/// Puts in rows the decisions that the first of these episodes wait for. They keep their records.
void fill_rows(const ChartKernel& kernel, std::span<Episode* const> episodes, DecisionRows& rows);

/// The ErrorHandler for the hands of a match.
Scheduler::ErrorHandler error_handler_for(const Match& match);

}  // namespace razz::detail
