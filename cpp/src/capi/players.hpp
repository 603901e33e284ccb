#pragma once

#include <vector>

#include "agent/agent.hpp"
#include "agent/c_player.hpp"
#include "capi/handles.hpp"
#include "system/text.hpp"

namespace razz::capi {

/// The players that an options struct gives.
template <class Entrant, class Options>
std::vector<Entrant> entrants_in(const Options& in, int fewest = 2) {
  detail::check_range("players", in.players, fewest, kMaxSeats);
  std::vector<Entrant> entrants;
  for (int k = 0; k < in.players; ++k) {
    entrants.emplace_back(detail::player_numbered(in.built_in[k]));
    if (in.decide[k] != nullptr) {
      entrants.back() = detail::AskNative(NativePlayer{in.decide[k], in.context[k]});
    }
    if (in.strategy[k] != nullptr) entrants.back() = in.strategy[k]->strategy;
  }
  return entrants;
}

}  // namespace razz::capi
