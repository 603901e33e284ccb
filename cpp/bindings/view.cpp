#include "razz/view.hpp"

#include <array>
#include <string>

#include "areas.hpp"
#include "from_python.hpp"
#include "razz/error.hpp"
#include "razz/hand.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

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
constexpr std::array<Field, 18> kFields{{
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
    {"options", [](ViewIn v) -> Out { return option_tuple(v.options()); }},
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

// Its JSON, and any random number, which that leaves out.
py::tuple pickled(const Snapshot& view) {
  return py::make_tuple(to_json(view), view.has_random ? Out(py::float_(view.random)) : py::none());
}

Snapshot unpickled_view(const py::object& given) {
  const py::tuple state = migrated("view_pickle", given);
  Snapshot view = Snapshot::from_json(as_json(state[0], "a view's JSON"));
  view.has_random = !state[1].is_none();
  if (view.has_random) view.random = as_double(state[1], "random");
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
      .def(py::pickle([](const Snapshot& view) -> py::object { return pickled(view); },
                      &unpickled_view));
}

}  // namespace razz::bindings
