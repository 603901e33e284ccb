#include "agent/observation.hpp"

namespace razz::detail {

void observe(const InfoState& info, int seat, std::uint32_t roll, float* observation, bool* legal) {
  const PublicState& state = *info.public_state;
  const bool acts = seat == state.actor;
  legal[0] = acts && state.legal.has(Action::fold);
  legal[1] = acts;
  legal[2] = acts && state.legal.has(Action::raise);

  float* out = observation;
  const auto put = [&out](auto number) { *out++ = static_cast<float>(number); };
  put(state.street);
  put(seat);
  put(state.pot);
  put(acts ? state.to_call : 0);
  put(acts ? state.raise_to : 0);
  for (const Card card : info.down) put(card);
  put(state.community);
  // Most of a seat's numbers are for the cards and streets to come.
  static constexpr std::array<float, 21> kBlankSeat{0, 0, kUnseen, kUnseen, kUnseen, kUnseen};
  static constexpr std::array<float, 2> kFlags{0, 1};  // looked up, so that it takes no branch
  for (int i = 0, other = seat; i < state.players; ++i, out += kBlankSeat.size()) {
    std::ranges::copy(kBlankSeat, out);
    out[0] = kFlags[static_cast<std::size_t>(state.live.has(other))];
    out[1] = static_cast<float>(state.stacks[other]);
    for (int street = 0; street <= state.street - 3; ++street) {
      if (street < 4) out[2 + street] = state.boards[other][street];
      // With the order of play, these give back every action.
      const StreetActions& actions = state.actions[street][other];
      out[6 + street] = static_cast<float>(actions.chips);
      out[11 + street] = actions.turns;
      out[16 + street] = static_cast<float>(static_cast<std::int32_t>(actions.raised_at));
    }
    if (++other == state.players) other = 0;
  }
  *out = static_cast<float>(roll) / (1 << DecisionRng::kBits);
}

}  // namespace razz::detail
