#include "agent/decision_batch.hpp"

#include <utility>

#include "agent/observation.hpp"

namespace razz::detail {

void DecisionBatch::observe(float* observations, bool* legal) {
  const std::size_t width = observation_size(players());
  for (std::size_t row = 0; row < size(); ++row) {
    const InfoState info = info_state(row);
    detail::observe(info, info.public_state->actor, roll(row), observations + row * width,
                    legal + row * 3);
  }
}

void DecisionBatch::with_columns(const std::function<void(std::shared_ptr<Columns>)>& use) {
  if (!spare_) spare_ = std::make_shared<Columns>();
  fill(*spare_);
  spare_->source = {std::make_shared<DecisionBatch*>(this)};
  // Columns that are kept must not refer to tables that play on.
  const auto let_go = [](std::shared_ptr<Columns>* columns) {
    *(*columns)->source.batch = nullptr;
    if (columns->use_count() > 1) std::exchange(*columns, nullptr)->detach();
  };
  const std::unique_ptr<std::shared_ptr<Columns>, decltype(let_go)> guard(&spare_, let_go);
  use(spare_);
}

void DecisionBatch::fill(Columns& columns) {
  const PublicState& first = *info_state(0).public_state;
  columns.reset(*first.rules, first.players, first.street, size(), nullptr);
  for (std::size_t row = 0; row < size(); ++row) columns.set(row, info_state(row), roll(row));
}

}  // namespace razz::detail
