#pragma once

#include <type_traits>
#include <vector>

#include "razz/event.hpp"

namespace razz::detail {

// The two sinks for events. With NoLog no event is even built.
using Log = std::vector<Event>;
struct NoLog {};

template <class Sink>
inline constexpr bool kLogs = !std::is_same_v<Sink, NoLog>;

template <class Sink>
void log_event(Sink& sink, EventKind kind, int street, int seat, Chips amount = 0) {
  if constexpr (kLogs<Sink>) sink.push_back({kind, street, seat, amount});
}

}  // namespace razz::detail
