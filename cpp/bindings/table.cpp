#include "razz/table.hpp"

#include <limits>
#include <string>

#include "areas.hpp"
#include "razz/error.hpp"
#include "steps.hpp"

namespace razz::bindings {
namespace {

using TableIn = const Table&;

Table open(py::handle rules, py::handle seats, py::handle seed, py::handle dealer,
           py::handle showdown) {
  return Table({as_rules(rules), as_int(seats, "seats"), as_seed_or_none(seed), as_dealer(dealer),
                as_showdown(showdown)});
}

Table restore_table(py::handle text) { return Table::from_json(as_json(text, "a saved table")); }

// Building a tuple runs Python code, during which another thread may act: hence the copies.
py::tuple table_stacks(TableIn table) {
  std::vector<std::optional<Chips>> chips;
  chips.reserve(kMaxSeats);
  for (int seat = 0; seat < table.seats(); ++seat) chips.push_back(table.stack(seat));
  return tuple_of(chips, int_or_none<Chips>);
}

py::object table_payoffs(TableIn table) {
  const auto by_seat = table.payoffs();
  return by_seat.empty() ? py::object(py::none()) : int_tuple(by_seat);
}

py::tuple busted(TableIn table) { return tuple_of(std::vector(table.busted()), int_tuple<Seats>); }

py::tuple table_events(TableIn table, py::handle seat, py::handle since) {
  const int first = as_int(since, "since", 0, std::numeric_limits<int>::max());
  return event_tuple(table.events(as_viewer(seat, table.seats()), first));
}

py::object history(TableIn table, py::handle viewer, const py::kwargs& options) {
  const py::object still = py::cast(Table(table));
  return py::module_::import("razz.history._export").attr("history_of")(still, viewer, **options);
}

std::string table_repr(TableIn table) {
  const std::string hand = "hand " + std::to_string(table.hand_number());
  const std::optional<Wait> wait = table.waiting_for();
  std::string state = table.hand_number() == 0 ? "no hand yet" : hand + " is over";
  if (wait) state = hand + " is waiting for " + std::string(py::repr(wait_or_none(wait)));
  return "<Table with stacks " + std::string(py::repr(table_stacks(table))) + ": " + state + '>';
}

template <auto Call>
auto with_seat(Table& table, py::handle seat) {
  return (table.*Call)(as_int(seat, "seat"));
}

template <auto Call>
void with_chips(Table& table, py::handle seat, py::handle chips) {
  (table.*Call)(as_int(seat, "seat"), as_int64(chips, "chips"));
}

// A list by seat, with None for no ante, or a dict of the seats that have one.
std::vector<Chips> as_antes(py::handle given, int seats) {
  std::vector<Chips> antes;
  if (PyDict_Check(given.ptr())) {
    antes.resize(seats);
    for (const auto [seat, ante] : py::dict(given.attr("copy")())) {
      antes[as_int(seat, "an ante's seat", 0, seats - 1)] = as_int64(ante, "an ante");
    }
  } else if (!given.is_none()) {
    for (const py::handle ante : as_items(given, "antes", kMaxSeats)) {
      antes.push_back(ante.is_none() ? 0 : as_int64(ante, "an ante"));
    }
    if (antes.empty()) throw Error("antes is empty: give one for each seat, or None");
  }
  return antes;
}

void start_hand(Table& table, py::handle rules, py::handle antes) {
  const std::vector<Chips> by_seat = as_antes(antes, table.seats());
  table.start_hand(rules.is_none() ? std::nullopt : std::optional(as_rules(rules)), by_seat);
}

void act_at_table(Table& table, py::handle action, py::handle seat, py::handle turn) {
  table.act(as_action(action, "action"), as_int(seat, "seat"), as_turn(turn));
}

}  // namespace

void bind_table(py::module_& module) {
  const py::arg seat("seat");
  const py::arg_v any_turn = py::arg("turn") = py::none();
  auto type = public_class<Table>(module, "Table", R"(Seats and their chips, from hand to hand.

Table(rules, seats=8, *, seed=None, dealer="auto", showdown="ask")

It speaks in its own seat numbers, gaps and all. A call that it refuses changes nothing. With no
seed the cards come from the operating system's secure generator, as play for money needs.)");
  type.def(py::init(&open), py::arg("rules"), py::arg("seats") = kMaxSeats, py::kw_only(),
           py::arg("seed") = py::none(), py::arg("dealer") = "auto", py::arg("showdown") = "ask")
      .def("sit", with_chips<&Table::sit>, seat, py::arg("chips"), "Take an empty seat.")
      .def("add_chips", with_chips<&Table::add_chips>, seat, py::arg("chips"),
           "Add to a stack. In mid-hand, the chips count from the hand's end.")
      .def("sit_out", with_seat<&Table::sit_out>, seat, "Be left out, from the next hand on.")
      .def("sit_in", with_seat<&Table::sit_in>, seat, "Be dealt in again, from the next hand on.")
      .def(
          "leave", with_seat<&Table::leave>, seat,
          "Empty a seat, and return its chips. One that was dealt in must wait for the hand's end.")
      .def("start_hand", start_hand, py::arg("rules") = py::none(), py::kw_only(),
           py::arg("antes") = py::none(),
           "Deal in those who have chips and are not sitting out. New rules stay in force; antes, "
           "by seat, are for this hand alone.")
      .def("act", act_at_table, py::arg("action"), seat, any_turn, "Take the seat's action.")
      .def(
          "time_out", [](Table& table, py::handle turn) { table.time_out(as_turn(turn)); },
          any_turn,
          "For the seat waited for: check or post an owed bring-in, else fold; at a showdown, "
          "show.")
      .def(
          "view",
          [](TableIn table, py::handle viewer) {
            return table.view(as_viewer(viewer, table.seats()));
          },
          seat, "All that this seat, or with None a spectator, may know.")
      .def("events", table_events, seat, py::arg("since") = 0,
           "The events of that view, from index since on.")
      .def("history", history, py::arg("viewer"),
           "The current or last hand as format_hand writes it, in the table's seat numbers.")
      .def("__copy__", [](TableIn table) { return table; })
      .def("__deepcopy__", [](TableIn table, py::handle /*memo*/) { return table; })
      .def("to_json", &Table::to_json,
           "The saved form. It holds every hidden card: never send it to a player.")
      .def_static("from_json", restore_table, py::arg("text"), "Restore a saved table.")
      .def(py::pickle([](TableIn table) { return py::str(table.to_json()); },
                      [](const py::str& text) { return restore_table(text); }))
      .def("__repr__", table_repr)
      .def_property_readonly("rules", [](TableIn table) { return Rules(table.rules()); })
      .def_property_readonly("stacks", table_stacks)
      .def_property_readonly("sitting_out",
                             [](TableIn table) { return int_tuple(table.sitting_out()); })
      .def_property_readonly("payoffs", table_payoffs)
      .def_property_readonly("pots", [](TableIn table) { return pot_tuple(table.pots()); })
      .def_property_readonly("busted", busted)
      .def_property_readonly("hand_number", &Table::hand_number)
      .def_property_readonly("dealt_in", [](TableIn table) { return int_tuple(table.dealt_in()); })
      .def_property_readonly("hand", [](TableIn table) {
        return table.hand() == nullptr ? py::object(py::none()) : py::cast(Hand(*table.hand()));
      });
  bind_steps(type);
}

}  // namespace razz::bindings
