#include "agent/observation.hpp"

#include <optional>

#include "game/log.hpp"

namespace razz::detail {
namespace {

float* put_cards(std::span<const Card> cards, std::size_t places, float* out) {
  for (std::size_t i = 0; i < places; ++i) out[i] = i < cards.size() ? cards[i] : kUnseen;
  return out + places;
}

}  // namespace

BettingSoFar::BettingSoFar(std::span<const Event> events) : BettingSoFar(kMaxSeats) {
  for (const Event& event : events) {
    if (const std::optional<Action> action = action_of(event.kind)) {
      add(event.street, event.seat, *action, event.amount);
    }
  }
}

void observe(const View& view, const BettingSoFar& betting, float* observation, bool* legal) {
  const bool acts = view.seat() == view.actor();
  legal[0] = acts && view.can_fold();
  legal[1] = acts;
  legal[2] = acts && view.can_raise();

  float* out = observation;
  const auto put = [&out](auto number) { *out++ = static_cast<float>(number); };
  put(view.street());
  put(view.seat());
  put(view.pot());
  put(acts ? view.to_call() : 0);
  put(acts ? view.raise_to().value_or(0) : 0);
  out = put_cards(view.hole(), 3, out);
  put(view.community().value_or(kUnseen));
  for (int i = 0, seat = view.seat(); i < view.players(); ++i) {
    put(view.live().has(seat));
    put(view.stack(seat));
    out = put_cards(view.board(seat), 4, out);
    out = std::ranges::copy(betting.numbers(seat), out).out;
    if (++seat == view.players()) seat = 0;
  }
  put(view.random());
}

}  // namespace razz::detail
