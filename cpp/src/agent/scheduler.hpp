#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "agent/agent.hpp"

namespace razz::detail {

inline constexpr std::int64_t kMostOnState = 4096;

/// How many hands to have in play together. With no batch to fill, that is one.
inline std::int64_t hands_at_once(std::span<const Entrant> entrants) {
  if (!any_is<AskBatch>(entrants)) return 1;
  return std::ranges::any_of(entrants, is_searcher) ? Search::kHandsAtOnce : kMostOnState;
}

/// Plays some tables on State to the end of their betting, gathering the batch players' decisions.
/// They have the same rules and number of players. A `Table` is a Episode, or acts as one does.
template <class Table>
class Scheduler {
 public:
  explicit Scheduler(std::span<const Entrant> entrants) : entrants_(entrants) {}

  void play(std::span<Table> tables) {
    for (Table& table : tables) play_on(table);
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

 private:
  using Queue = std::vector<Table*>;
  static constexpr std::size_t kStreets = 5;

  void play_on(Table& table) {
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

  void ask() {
    batch_.clear();
    for (const Table* table : asked_) batch_.add(table->view(), table->betting());
    try {
      ask_batch(entrants_[asked_.front()->player()], batch_);
      for (std::size_t& i = batch_.at_fault = 0; i < asked_.size(); ++i) {
        asked_[i]->state().betting().check_legal(batch_.actions[i]);
      }
    } catch (const std::exception& cause) {
      asked_.at(batch_.at_fault)->blame(cause);
    }
  }

  std::span<const Entrant> entrants_;
  std::array<Queue, kMaxSeats * kStreets> waiting_;  // by player and street
  std::size_t waiting_count_ = 0;
  Queue asked_;
  ViewBatch batch_;
};

}  // namespace razz::detail
