#pragma once

#include <cstdint>
#include <memory>

#include "policy/training_config.hpp"
#include "razz/detail/game/match.hpp"

namespace razz::detail {

/// The rules and stacks of each of a run's deals, at one size of table.
class Games {
 public:
  /// The config must outlive it.
  Games(const TrainingConfig& config, int players);

  [[nodiscard]] int players() const { return players_; }
  /// Their place in the config.
  [[nodiscard]] std::size_t rules_of(std::int64_t deal) const;
  /// A duplicate match that has this deal.
  [[nodiscard]] std::shared_ptr<const Match> match_of(std::int64_t deal) const;

 private:
  [[nodiscard]] Stream draws(std::int64_t deal) const;
  [[nodiscard]] std::shared_ptr<const Match> drawn(std::int64_t deal) const;

  const TrainingConfig* config_;
  int players_;
  std::uint64_t seed_;
  std::shared_ptr<const Match> only_;  // if there is nothing to draw
};

}  // namespace razz::detail
