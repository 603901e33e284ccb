#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "agent/columns.hpp"
#include "game/public_state.hpp"
#include "policy/chart_kernel.hpp"

namespace razz::detail {

/// One agent's decisions at many tables, in each form that an agent may ask for.
class DecisionBatch {
 public:
  /// So many rows' information states last together, if the rows are consecutive.
  static constexpr std::size_t kInfoStatesAtOnce = 8;

  DecisionBatch() = default;
  DecisionBatch(const DecisionBatch&) = delete;
  DecisionBatch(DecisionBatch&&) = delete;
  DecisionBatch& operator=(const DecisionBatch&) = delete;
  DecisionBatch& operator=(DecisionBatch&&) = delete;
  virtual ~DecisionBatch() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] virtual int players() const = 0;

  // One row at a time.
  virtual InfoState info_state(std::size_t row) = 0;
  /// The same, for a policy that reads the hand's decisions.
  virtual InfoState with_decisions(std::size_t row) { return info_state(row); }
  [[nodiscard]] virtual std::uint32_t roll(std::size_t row) const = 0;
  virtual View view(std::size_t row) = 0;
  virtual Snapshot snapshot(std::size_t row) = 0;

  /// Puts some decisions in rows, from `first` on. Returns false if it has no rows.
  virtual bool fill_rows(const ChartKernel& /*kernel*/, std::size_t /*first*/,
                         DecisionRows& /*rows*/) {
    return false;
  }
  /// Fills a row of each for every decision.
  virtual void observe(float* observations, bool* legal);
  /// Gives `use` the decisions, which are all on one street. It may keep them.
  void with_columns(const std::function<void(std::shared_ptr<Columns>)>& use);

  std::vector<Action> actions;  // to be filled, one for each decision
  std::size_t at_fault = 0;     // the decision to name if the agent throws

 private:
  virtual void fill(Columns& columns);

  std::shared_ptr<Columns> spare_;
};

}  // namespace razz::detail
