#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "razz/any_player.hpp"
#include "razz/strategy.hpp"

namespace razz {

struct TrainOptions {
  std::vector<int> players = {2};  // the sizes of table to learn, from 2 to 8
  std::int64_t deals = 1'000'000;  // at each
  Rules rules = {};
  std::optional<AnyPlayer> against = std::nullopt;   // with none, it plays itself
  std::optional<std::uint64_t> seed = std::nullopt;  // with none, one below 2^53 is drawn
  int threads = 0;                                   // 0: every CPU that the process may use
  /// Called with (done, total) deals on the calling thread. It may throw to stop the work.
  std::function<void(std::int64_t, std::int64_t)> progress = {};
  /// If there are any, each deal draws its rules from these, and `rules` is not read.
  std::vector<Rules> spread = {};
  /// Each deal draws one of these: everyone's stack, or one for each player. With none they are
  /// deep.
  std::vector<std::vector<Chips>> stacks = {};
  /// It goes on from this strategy's charts and style, and not from nothing.
  std::optional<Strategy> start = std::nullopt;
};

/// Learns to play whole hands. A strategy that plays itself always learns heads-up first, unless
/// its start has, since most pots at any table end so.
Strategy train(const TrainOptions& options = {});

}  // namespace razz
