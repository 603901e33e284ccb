#include "sim/on_state.hpp"

#include <algorithm>

namespace razz::detail {
namespace {

template <class Kind>
bool any(std::span<const Entrant> entrants) {
  return std::ranges::any_of(entrants, [](auto& one) { return std::holds_alternative<Kind>(one); });
}

}  // namespace

std::int64_t hands_at_once(std::span<const Entrant> entrants) {
  if (!any<AskBatch>(entrants)) return 1;
  return std::ranges::any_of(entrants, is_searcher) ? Search::kHandsAtOnce : kMostOnState;
}

PendingHand::Keeps keeps_for(std::span<const Entrant> entrants) {
  return {std::ranges::any_of(entrants, reads_decisions), any<AskOne>(entrants)};
}

void OnState::play(std::span<PendingHand> tables) {
  for (PendingHand& table : tables) play_on(table);
  while (waiting_count_ > 0) {
    asked_.clear();
    std::swap(asked_, *std::ranges::max_element(waiting_, {}, &Queue::size));
    waiting_count_ -= asked_.size();
    ask();
    for (std::size_t i = 0; i < asked_.size(); ++i) {
      asked_[i]->act(batch_.actions[i]);
      play_on(*asked_[i]);
    }
  }
}

void OnState::play_on(PendingHand& table) {
  while (!table.betting_is_over()) {
    const int player = table.player();
    if (const auto* guest = std::get_if<AskBatch>(&entrants_[player])) {
      const int street = guest->reads_columns ? table.state().betting().street() - 3 : 0;
      waiting_[player * kStreets + street].push_back(&table);
      ++waiting_count_;
      return;
    }
    table.act(table.ask(entrants_[player]));
  }
}

void OnState::ask() {
  const int player = asked_.front()->player();
  batch_.clear();
  for (const PendingHand* table : asked_) batch_.add(table->view(), table->betting());
  try {
    ask_batch(entrants_[player], batch_);
    for (std::size_t& i = batch_.at_fault = 0; i < asked_.size(); ++i) {
      asked_[i]->state().betting().check_legal(batch_.actions[i]);
    }
  } catch (const std::exception& cause) {
    const PendingHand& table = *asked_.at(batch_.at_fault);
    blame(table.match(), player, table.number(), cause);
  }
}

}  // namespace razz::detail
