#include "agent/c_player.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace razz::detail {

static_assert(sizeof(razz_decision) == sizeof(Decision) &&
              offsetof(razz_decision, seat) == offsetof(Decision, seat) &&
              offsetof(razz_decision, action) == offsetof(Decision, action));

razz_view c_view_of(const View& view) {
  razz_view out{.size = sizeof(razz_view),
                .pot = view.pot(),
                .to_call = view.to_call(),
                .raise_to = view.raise_to().value_or(0),
                .legal_actions = view.legal_actions().bits(),
                .actor = view.actor(),
                .seat = view.seat(),
                .players = view.players(),
                .street = view.street(),
                .wagers = view.wagers(),
                .random = view.random(),
                .hole = {kUnseen, kUnseen, kUnseen},
                .community = view.community().value_or(kUnseen),
                .decisions = reinterpret_cast<const razz_decision*>(view.decisions().data()),
                .decision_count = view.decisions().size()};
  std::ranges::copy(view.hole(), out.hole);
  std::memset(out.boards, kUnseen, sizeof out.boards);
  for (int seat = 0; seat < view.players(); ++seat) {
    out.stacks[seat] = view.stack(seat);
    out.bets[seat] = view.bet(seat);
    out.live[seat] = view.live().has(seat) ? 1 : 0;
    std::ranges::copy(view.board(seat), out.boards[seat]);
  }
  return out;
}

std::int32_t CPlayer::answer(const View& view) const {
  const razz_view seen = c_view_of(view);
  return decide(&seen, context);
}

}  // namespace razz::detail
