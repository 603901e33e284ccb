#include "agent/recorder.hpp"

#include <cstring>

namespace razz::detail {
namespace {

std::uint64_t in_order_of_stack(int players, const BySeat<Chips>& stacks,
                                const BySeat<Chips>& bets) {
  BySeat<Chips> keys{};  // no two alike
  for (int seat = 0; seat < players; ++seat)
    keys[seat] = (stacks[seat] + bets[seat]) * kMaxSeats + seat;
  std::uint64_t order = 0;
  for (int seat = 0; seat < players; ++seat) {
    int shorter = 0;
    for (int other = 0; other < players; ++other) shorter += keys[other] < keys[seat] ? 1 : 0;
    order |= std::uint64_t{1} << (8 * shorter + seat);
  }
  return order;
}

}  // namespace

Recorder::Recorder(const Betting& betting)
    : by_stack_(in_order_of_stack(betting.players(), betting.stacks(), betting.bets())),
      matched_(betting.rules().ante * betting.players()) {
  facts_.players = static_cast<std::uint8_t>(betting.players());
  facts_.stakes = StakesClass(betting.rules()).packed();
  std::memset(facts_.boards, kUnseen, sizeof facts_.boards);
}

Recorder::Recorder(const PublicState& state)
    : by_stack_(in_order_of_stack(state.players, state.stacks, state.bets)),
      matched_(state.rules->ante * state.players) {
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
  if (street >= 7) return;  // no card is turned up
  for (const int seat : state.betting().live()) {
    facts_.boards[street - 3][seat] =
        static_cast<std::uint8_t>(low_order(state.boards().cards(seat)[street - 1]));
  }
}

}  // namespace razz::detail
