#pragma once

#include <vector>

#include "agent/c_player.hpp"
#include "capi/boundary.hpp"
#include "capi/handles.hpp"
#include "razz/advice.hpp"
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

inline AdviceOptions advice_options_from(const razz_advice_options& in) {
  detail::check_range("reserved", in.reserved, 0, 0);
  AdviceOptions own{.players = players_in(in, 1),
                    .samples = in.samples,
                    .seed = seed_if(in.seeded, in.seed),
                    .threads = in.threads,
                    .progress = progress_from(in.progress, in.progress_context),
                    .prizes = prizes_from(in.prizes)};
  for (int seat = 0; seat < kMaxSeats; ++seat) {
    if (in.ranges[seat] != nullptr) own.ranges[seat] = text_of(in.ranges[seat], "a range");
  }
  return own;
}

}  // namespace razz::capi
