#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "sim/pending_hand.hpp"

namespace razz::detail {

/// Plays some tables on State to the end of their betting, gathering the batch players' decisions.
class OnState {
 public:
  OnState(const Match& match, std::span<const Entrant> entrants)
      : match_(&match), entrants_(entrants) {}

  void play(std::span<PendingHand> tables);

 private:
  using Queue = std::vector<PendingHand*>;
  static constexpr std::size_t kStreets = 5;

  void play_on(PendingHand& table);
  void ask();

  const Match* match_;
  std::span<const Entrant> entrants_;
  std::array<Queue, kMaxSeats * kStreets> waiting_;  // by player and street
  std::size_t waiting_count_ = 0;
  Queue asked_;
  ViewBatch batch_;
};

}  // namespace razz::detail
