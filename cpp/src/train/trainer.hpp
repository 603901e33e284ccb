#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "agent/agent.hpp"
#include "formats/checksummed_file.hpp"
#include "razz/detail/game/match.hpp"
#include "razz/train.hpp"
#include "system/pool.hpp"
#include "train/parameters.hpp"

namespace razz::detail {

/// Checks the options, and draws a seed if they have none. It reads no `against`.
TrainingConfig config_for(const TrainOptions& options, bool is_counter);

/// One training run: its minibatches, in order.
class Trainer {
 public:
  /// There is an opponent if the schooling `is_counter`.
  Trainer(const TrainingConfig& config, std::optional<Entrant> opponent);

  [[nodiscard]] std::int64_t deals_done() const;
  [[nodiscard]] std::int64_t deals() const;
  [[nodiscard]] bool is_over() const { return minibatch_ == minibatches_; }

  /// Gives the next minibatch, with `watch` as for `run_jobs`. If it throws, the course can still
  /// be saved as it was before, but cannot go on. An opponent who is not native is asked on this
  /// thread.
  void step(int threads, const std::function<void()>& watch);

  [[nodiscard]] Strategy strategy() const;

  /// `label` is whatever tells one opponent from another.
  [[nodiscard]] std::string checkpoint(std::string_view label) const;

  struct Heading {
    TrainingConfig config;
    std::string label;
  };
  /// A checkpoint, checked to be whole. Its errors are clauses, as a ChecksummedReader's are.
  class Saved {
   public:
    explicit Saved(const ByteSource& source);
    [[nodiscard]] const Heading& heading() const { return heading_; }

   private:
    friend Trainer;
    ChecksummedReader file_;
    Heading heading_;
  };
  /// Before any minibatch: goes on from a checkpoint with the same schooling, which is used up.
  void resume(Saved& saved);

 private:
  // The minibatches of one kind.
  struct TrainingPhase {
    std::vector<Match> tables;
    bool is_duel;
    std::int64_t deals_a_lesson;  // at each table
    std::int64_t minibatches;
    std::size_t first_chart;
    std::size_t end_chart;
  };

  void add_phase(Seats tables, bool is_duel, std::size_t first_chart);

  std::optional<Entrant> opponent_;
  Parameters parameters_;
  std::vector<TrainingPhase> phases_;
  std::int64_t minibatches_ = 0;
  std::int64_t minibatch_ = 0;
  Pool<Gradients> gradients_;
};

}  // namespace razz::detail
