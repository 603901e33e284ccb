#include "sim/built_in_run.hpp"

namespace razz::detail {

// Flattened, so that the whole of a hand compiles into one loop.
[[gnu::flatten]] void play_built_ins(const Match& match, const Run& run, std::int64_t number,
                                     std::span<const Player> players, Tally& tally) {
  const auto decide = [players](int player, const View& view, const State& /*state*/) {
    return decide_unchecked(players[player], view);
  };
  play<NoLog>(match, run, number, decide, tally);
}

}  // namespace razz::detail
