#pragma once

#include <vector>

#include "agent/c_player.hpp"
#include "capi/handles.hpp"
#include "razz/any_player.hpp"
#include "system/text.hpp"

namespace razz::capi {

/// A strategy if there is one, or else a function, or else a built-in player.
inline AnyPlayer player_from(const razz_strategy* strategy, razz_decide_fn decide, void* context,
                             std::int32_t built_in) {
  if (strategy != nullptr) return strategy->strategy;
  if (decide != nullptr) return detail::CPlayer{decide, context};
  return detail::player_numbered(built_in);
}

/// The players that an options struct gives.
template <class Options>
std::vector<AnyPlayer> players_in(const Options& in, int fewest = 2) {
  detail::check_range("players", in.players, fewest, kMaxSeats);
  std::vector<AnyPlayer> players;
  players.reserve(in.players);
  for (int k = 0; k < in.players; ++k) {
    players.push_back(player_from(in.strategy[k], in.decide[k], in.context[k], in.built_in[k]));
  }
  return players;
}

}  // namespace razz::capi
