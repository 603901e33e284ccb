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
  for (int i = 0, other = seat; i < state.players; ++i) {
    put(state.live.has(other));
    put(state.stacks[other]);
    for (const Card card : state.boards[other]) put(card);
    // With the order of play, these give back every action.
    std::fill_n(out, 15, 0.0F);
    for (int street = 0; street <= state.street - 3; ++street) {
      const StreetActions& actions = state.actions[street][other];
      out[street] = static_cast<float>(actions.chips);
      out[5 + street] = actions.turns;
      out[10 + street] = static_cast<float>(static_cast<std::int32_t>(actions.raised_at));
    }
    out += 15;
    if (++other == state.players) other = 0;
  }
  *out = static_cast<float>(roll) / (1 << DecisionRng::kBits);
}

}  // namespace razz::detail
