#include "razz/view.hpp"

#include <array>
#include <string>

#include "areas.hpp"
#include "from_python.hpp"
#include "game/log.hpp"
#include "razz/error.hpp"
#include "razz/hand.hpp"
#include "replay/record.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

// The first has no turn, and nothing of a table's.
constexpr int kPickleVersion = 2;

struct Field {
  const char* name;
  py::object (*get)(const Snapshot&);
};

template <class T>
std::span<const T> seated(const Snapshot& view, const BySeat<T>& values) {
  return std::span(values).first(view.players);
}

using ViewIn = const Snapshot&;
using Out = py::object;

// Each is built only when asked for.
constexpr std::array<Field, 17> kFields{{
    {"seat", [](ViewIn v) { return seat_or_none(v.seat); }},
    {"rules", [](ViewIn v) { return py::cast(Rules(v.rules)); }},
    {"hole", [](ViewIn v) -> Out { return card_tuple(v.hole); }},
    {"boards", [](ViewIn v) -> Out { return tuple_of(seated(v, v.boards), card_tuple); }},
    {"community", [](ViewIn v) { return int_or_none(v.community); }},
    {"live",
     [](ViewIn v) -> Out {
       return tuple_of(Seats::first(v.players), [&](int s) { return py::bool_(v.live.has(s)); });
     }},
    {"stacks",
     [](ViewIn v) -> Out {
       return tuple_of(Seats::first(v.players), [&](int s) {
         return v.empty_seats.has(s) ? Out(py::none()) : py::int_(v.stacks[s]);
       });
     }},
    {"bets", [](ViewIn v) -> Out { return int_tuple(seated(v, v.bets)); }},
    {"pot", [](ViewIn v) -> Out { return py::int_(v.pot); }},
    {"street", [](ViewIn v) -> Out { return py::int_(v.street); }},
    {"wagers", [](ViewIn v) -> Out { return py::int_(v.wagers); }},
    {"actor", [](ViewIn v) { return seat_or_none(v.actor); }},
    {"legal_actions", [](ViewIn v) { return action_tuple(v.legal_actions); }},
    {"to_call", [](ViewIn v) -> Out { return py::int_(v.to_call); }},
    {"raise_to", [](ViewIn v) { return int_or_none(v.raise_to); }},
    {"events", [](ViewIn v) -> Out { return event_tuple(v.events); }},
    {"random", [](ViewIn v) -> Out { return py::float_(v.random); }},
}};

std::string view_repr(const Snapshot& view) {
  std::string boards;
  for (const Holding& board : seated(view, view.boards)) {
    boards += (boards.empty() ? "[" : " [") + format_cards(board) + ']';
  }
  return "<View of " +
         (view.seat == kNoSeat ? "a spectator" : "seat " + std::to_string(view.seat)) +
         ": street " + std::to_string(view.street) + ", hole [" + format_cards(view.hole) +
         "], boards " + boards + ", pot " + std::to_string(view.pot) + '>';
}

py::dict state_of(const Snapshot& view) {
  const bool is_plain = detail::is_plain(view);
  py::dict state(py::arg("version") = is_plain ? 1 : kPickleVersion);
  for (const Field& field : kFields) state[field.name] = field.get(view);
  if (!view.has_random) state["has_random"] = false;
  if (!is_plain) {
    state["turn"] = view.turn;
    state["not_dealt_in"] = int_tuple(view.not_dealt_in);
  }
  return state;
}

int seat_from(py::handle value) {
  return value.is_none() ? kNoSeat : as_int(value, "a seat", 0, kMaxSeats - 1);
}

Event event_from(py::handle event) {
  return {static_cast<EventKind>(as_choice(event.attr("kind"), "kind", detail::kEventNames)),
          as_int(event.attr("street"), "street"), seat_from(event.attr("seat")),
          as_int64(event.attr("amount"), "amount"), as_holding(event.attr("cards"))};
}

Snapshot view_from(const py::dict& state) {
  check_pickle_version(state, 1, kPickleVersion);
  Snapshot view{.seat = seat_from(state["seat"]),
                .rules = as_rules(state["rules"]),
                .hole = as_holding(state["hole"]),
                .pot = as_int64(state["pot"], "pot"),
                .street = as_int(state["street"], "street"),
                .wagers = as_int(state["wagers"], "wagers"),
                .actor = seat_from(state["actor"]),
                .to_call = as_int64(state["to_call"], "to_call"),
                .random = py::float_(state["random"]),
                .has_random = !state.contains("has_random")};
  const auto by_seat = [&](const char* name) { return as_items(state[name], name, kMaxSeats); };
  view.players = static_cast<int>(by_seat("stacks").size());
  for (int seat = 0; seat < view.players; ++seat) {
    view.boards[seat] = as_holding(by_seat("boards")[seat]);
    view.live.add(seat, as_bool(by_seat("live")[seat], "live"));
    view.empty_seats.add(seat, by_seat("stacks")[seat].is_none());
    if (!view.empty_seats.has(seat))
      view.stacks[seat] = as_int64(by_seat("stacks")[seat], "stacks");
    view.bets[seat] = as_int64(by_seat("bets")[seat], "bets");
  }
  if (!state["community"].is_none()) {
    view.community = static_cast<Card>(as_int(state["community"], "community", 0, kDeckSize - 1));
  }
  if (!state["raise_to"].is_none()) view.raise_to = as_int64(state["raise_to"], "raise_to");
  if (const py::tuple legal = as_items(state["legal_actions"], "actions", 3); !legal.empty()) {
    view.legal_actions = {legal.contains(static_cast<int>(Action::fold)),
                          legal.contains(static_cast<int>(Action::raise))};
  }
  for (const py::handle event : as_items(state["events"], "events", detail::kMostEvents)) {
    view.events.push_back(event_from(event));
  }
  view.turn = detail::turns_in(view.events);
  if (py::int_(kPickleVersion).equal(state["version"])) {
    if (!state.contains("turn")) check_pickle_version(state, 1, 1);
    view.turn = as_int64(state["turn"], "turn");
    for (const py::handle seat : by_seat("not_dealt_in")) {
      view.not_dealt_in.add(as_int(seat, "a seat", 0, kMaxSeats - 1));
    }
  }
  return view;
}

}  // namespace

void bind_view(py::module_& module) {
  auto type = public_class<Snapshot>(
      module, "View", "All that one seat may know at one moment. A Hand or a Table makes it.");
  for (const Field& field : kFields) type.def_property_readonly(field.name, field.get);
  type.def_readonly("turn", &Snapshot::turn)
      .def(
          "to_json", [](const Snapshot& view) { return to_json(view); },
          "The fields by name, as JSON that is safe to send to this seat.")
      .def_static(
          "from_json",
          [](py::handle text) { return Snapshot::from_json(as_json(text, "a view's JSON")); },
          py::arg("text"), "The view that to_json wrote, with 0 for random.")
      .def(
          "sample",
          [](const Snapshot& view, py::handle seed) { return sample(view, as_seed_or_none(seed)); },
          py::arg("seed") = py::none(),
          "A Hand that agrees with this view, with every hidden card drawn again.")
      .def("__repr__", view_repr)
      .def(
          "__eq__", [](const Snapshot& a, const Snapshot& b) { return a == b; }, py::is_operator())
      .def("__hash__", [](const Snapshot& view) { return py::hash(py::str(to_json(view))); })
      .def(py::pickle(&state_of, &view_from));
}

}  // namespace razz::bindings
