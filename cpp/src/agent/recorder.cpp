#include "agent/recorder.hpp"

#include <cstring>

namespace razz::detail {

Recorder::Recorder(const Betting& betting) : matched_(betting.rules().ante * betting.players()) {
  facts_.players = static_cast<std::uint8_t>(betting.players());
  facts_.stakes = StakesClass(betting.rules()).packed();
  std::memset(facts_.boards, kUnseen, sizeof facts_.boards);
}

Recorder::Recorder(const PublicState& state) : matched_(state.rules->ante * state.players) {
  const auto add_if = [](auto& bits, int place, bool whether) {
    bits |= static_cast<std::remove_reference_t<decltype(bits)>>(unsigned{whether} << place);
  };
  facts_.street = static_cast<std::uint8_t>(state.street);
  facts_.players = static_cast<std::uint8_t>(state.players);
  facts_.stakes = StakesClass(*state.rules).packed();
  std::memcpy(facts_.raises, state.raises_on.data(), sizeof facts_.raises);
  std::memset(facts_.boards, kUnseen, sizeof facts_.boards);
  for (int seat = 0; seat < state.players; ++seat) {
    for (int index = 0; const Card card : state.board(seat))
      facts_.boards[index++][seat] = static_cast<std::uint8_t>(low_order(card));
    for (int street = 3; street <= state.street; ++street) {
      const StreetActions& own = state.actions[street - 3][seat];
      matched_ += chips_at(own.level, street, *state.rules);
      if (street < state.street) add_if(past_leaders_, 8 * (street - 3) + seat, own.leads);
    }
    const StreetActions& now = state.actions_of(seat);
    levels_[seat] = now.level;
    turns_ |= std::uint64_t{now.turns} << 8 * seat;
    add_if(facts_.acted, seat, now.turns > 0);
    add_if(facts_.leaders, seat, now.leads);
    add_if(facts_.bring_in, seat, seat == state.bring_in);
  }
}

void Recorder::begin_street(const State& state, int street) {
  if (street > 3) past_leaders_ |= std::uint32_t{facts_.leaders} << 8 * (street - 4);
  facts_.street = static_cast<std::uint8_t>(street);
  facts_.acted = facts_.leaders = 0;
  levels_ = {};
  turns_ = 0;
  for (const int seat : street < 7 ? state.betting().live() : Seats()) {
    facts_.boards[street - 3][seat] =
        static_cast<std::uint8_t>(low_order(state.boards().cards(seat)[street - 1]));
  }
}

}  // namespace razz::detail
