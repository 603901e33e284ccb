#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "sim/pending_hand.hpp"

namespace razz::detail {

inline constexpr std::int64_t kMostOnState = 4096;

/// How many hands to have in play together. With no batch to fill, that is one.
std::int64_t hands_at_once(std::span<const Entrant> entrants);
PendingHand::Keeps keeps_for(std::span<const Entrant> entrants);

/// Plays some tables on State to the end of their betting, gathering the batch players' decisions.
/// They have the same rules and number of players.
class OnState {
 public:
  explicit OnState(std::span<const Entrant> entrants) : entrants_(entrants) {}

  void play(std::span<PendingHand> tables);

 private:
  using Queue = std::vector<PendingHand*>;
  static constexpr std::size_t kStreets = 5;

  void play_on(PendingHand& table);
  void ask();

  std::span<const Entrant> entrants_;
  std::array<Queue, kMaxSeats * kStreets> waiting_;  // by player and street
  std::size_t waiting_count_ = 0;
  Queue asked_;
  ViewBatch batch_;
};

}  // namespace razz::detail
