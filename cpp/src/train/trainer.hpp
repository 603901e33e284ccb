#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "razz/train.hpp"
#include "system/pool.hpp"
#include "train/games.hpp"
#include "train/gradients.hpp"
#include "train/hyperparameters.hpp"

namespace razz::detail {

/// Checks the options, and draws a seed if they have none.
TrainingConfig config_for(const TrainOptions& options);

/// One training run: its minibatches, in order.
class Trainer {
 public:
  /// There is an opponent if the config `is_counter`.
  Trainer(const TrainingConfig& config, const std::optional<AnyPlayer>& opponent,
          const std::optional<Strategy>& start);

  [[nodiscard]] std::int64_t deals_done() const;
  [[nodiscard]] std::int64_t deals() const;
  [[nodiscard]] bool is_over() const { return steps_done_ == steps_; }

  /// Plays the next minibatch and steps the parameters, with `watch` as for `run_jobs`. If it
  /// throws, the trainer can still be saved as it was before, but cannot go on. An opponent that is
  /// not thread-safe is asked on this thread.
  void step(int threads, const std::function<void()>& watch);

  [[nodiscard]] Strategy strategy() const { return Strategy(parameters_.quantised()); }

  // For checkpoints.
  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  Parameters& parameters() { return parameters_; }
  [[nodiscard]] std::int64_t steps() const { return steps_; }
  [[nodiscard]] std::int64_t steps_done() const { return steps_done_; }
  void skip_to(std::int64_t steps_done) { steps_done_ = steps_done; }

 private:
  // The minibatches of one kind.
  struct TrainingPhase {
    std::vector<Games> tables;
    bool traverses_ranges;     // if not, it learns from playouts
    std::int64_t batch_deals;  // at each table
    std::int64_t steps;
    bool only_ring_charts;  // the heads-up ones have been learned already
    Hyperparameters hyperparameters{};
  };

  void add_phase(Seats tables, bool traverses_ranges, bool only_ring_charts);

  std::optional<AnyPlayer> opponent_;
  Parameters parameters_;
  std::vector<TrainingPhase> phases_;
  std::int64_t steps_ = 0;
  std::int64_t steps_done_ = 0;
  Pool<Gradients> gradients_;
};

}  // namespace razz::detail
