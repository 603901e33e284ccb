#include "razz/hand.hpp"

#include <string>

#include "areas.hpp"
#include "from_python.hpp"
#include "razz/error.hpp"
#include "steps.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

Hand begin(py::handle rules, py::handle stacks, py::handle seed, py::handle deck, py::handle dealer,
           py::handle showdown, py::handle antes) {
  HandOptions options{
      as_rules(rules),       as_chips_by_seat(stacks, "stacks"),
      as_seed_or_none(seed), deck.is_none() ? Cards() : as_cards(deck, Suits::required),
      as_dealer(dealer),     as_showdown(showdown)};
  if (!antes.is_none()) {
    options.antes = as_chips_by_seat(antes, "antes");
    if (options.antes.empty()) throw Error("antes is empty: give one for each seat, or None");
  }
  return Hand::from_options(options);
}

Hand restore(py::handle text) { return Hand::from_json(as_json(text, "a saved hand")); }

void act(Hand& hand, py::handle action, py::handle seat, py::handle turn) {
  hand.act_at(as_action(action, "action"),
              seat.is_none() ? std::nullopt : std::optional(as_int(seat, "seat")), as_turn(turn));
}

Snapshot view(const Hand& hand, py::handle seat) {
  return hand.snapshot(as_viewer(seat, hand.view().players()));
}

py::tuple stacks(const Hand& hand) {
  const View table = hand.view();
  return tuple_of(Seats::first(table.players()), [&](int s) { return py::int_(table.stack(s)); });
}

py::object payoffs(const Hand& hand) {
  return hand.is_over() ? py::object(int_tuple(hand.payoffs())) : py::none();
}

// Building the tuple runs Python code, during which another thread may act: hence the copy.
py::tuple events(const Hand& hand) { return event_tuple(std::vector(hand.events())); }

std::string hand_repr(const Hand& hand) {
  const View table = hand.view();
  std::string state = "unfinished";
  if (hand.is_over()) state = "over, payoffs " + std::string(py::repr(payoffs(hand)));
  if (hand.waiting_for()) {
    state = "waiting for " + std::string(py::repr(wait_or_none(hand.waiting_for())));
  }
  if (table.actor() != kNoSeat) state = "seat " + std::to_string(table.actor()) + " to act";
  return "<Hand of " + std::to_string(table.players()) + " players: street " +
         std::to_string(table.street()) + ", pot " + std::to_string(table.pot()) + ", " + state +
         '>';
}

}  // namespace

void bind_hand(py::module_& module) {
  using In = const Hand&;
  const auto copy = [](In hand) { return hand; };
  auto type = public_class<Hand>(
      module, "Hand",
      R"(One hand of Razz. It goes on by itself up to each step that it waits for.

Hand(rules, stacks, *, seed=None, deck=None, dealer="auto", showdown="all", antes=None)

deck gives the first cards in dealing order. The rest follow from seed or, with none, from the
operating system's secure generator. Real-money play must not be seeded.

With dealer="manual" the hand waits for each card. With showdown="ask" or "cash" it asks each player
to show or muck. antes are by seat.)");
  type.def(py::init(&begin), py::arg("rules"), py::arg("stacks"), py::kw_only(),
           py::arg("seed") = py::none(), py::arg("deck") = py::none(), py::arg("dealer") = "auto",
           py::arg("showdown") = "all", py::arg("antes") = py::none())
      .def(
          "act", act, py::arg("action"), py::arg("seat") = py::none(), py::arg("turn") = py::none(),
          "Take an action. If it is illegal, seat is not the actor or turn is not the current one, "
          "raise IllegalAction and change nothing.")
      .def("view", view, py::arg("seat"), "All that this seat, or with None a spectator, may know.")
      .def("copy", copy, "An independent hand with the same deck.")
      .def("__copy__", copy)
      .def("__deepcopy__", [](In hand, py::handle /*memo*/) { return hand; })
      .def("to_json", &Hand::to_json,
           "The saved form. It holds every hidden card: never send it to a player.")
      .def_static("from_json", restore, py::arg("text"),
                  "Restore a saved hand, checking every step of it.")
      .def(py::pickle([](In hand) { return py::str(hand.to_json()); },
                      [](const py::str& text) { return restore(text); }))
      .def("__repr__", hand_repr)
      .def_property_readonly("rules", [](In hand) { return Rules(hand.view().rules()); })
      .def_property_readonly("street", [](In hand) { return hand.view().street(); })
      .def_property_readonly("to_call", [](In hand) { return hand.view().to_call(); })
      .def_property_readonly("raise_to",
                             [](In hand) { return int_or_none(hand.view().raise_to()); })
      .def_property_readonly("pot", [](In hand) { return hand.view().pot(); })
      .def_property_readonly("stacks", stacks)
      .def_property_readonly("payoffs", payoffs)
      .def_property_readonly("rake", &Hand::rake)
      .def_property_readonly("pots", [](In hand) { return pot_tuple(hand.pots()); })
      .def_property_readonly("showdown_order",
                             [](In hand) { return int_tuple(hand.showdown_order()); })
      .def_property_readonly("events", events);
  bind_steps(type);
  quick_property(type, "is_over", [](In hand) { return py::bool_(hand.is_over()); });
  quick_property(type, "actor", [](In hand) { return seat_or_none(hand.view().actor()); });
  quick_property(type, "legal_actions",
                 [](In hand) { return action_tuple(hand.view().legal_actions()); });
}

}  // namespace razz::bindings
