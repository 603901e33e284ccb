#pragma once

#include "from_python.hpp"
#include "to_python.hpp"

namespace razz::bindings {

/// What a Hand and a Table both have.
template <class Game>
void bind_steps(py::class_<Game>& type) {
  const py::arg_v any_turn = py::arg("turn") = py::none();
  type.def(
          "deal",
          [](Game& game, py::handle card, py::handle turn) {
            game.deal(as_card(card), as_turn(turn));
          },
          py::arg("card"), any_turn, "Give the next card, or None for one that is unseen.")
      .def(
          "show",
          [](Game& game, py::handle seat, py::handle cards, py::handle turn) {
            game.show(as_int(seat, "seat"), as_shown(cards), as_turn(turn));
          },
          py::arg("seat"), py::arg("cards") = py::none(), any_turn,
          "Show the hand that is asked for. cards names any that were dealt unseen.")
      .def(
          "muck",
          [](Game& game, py::handle seat, py::handle turn) {
            game.muck(as_int(seat, "seat"), as_turn(turn));
          },
          py::arg("seat"), any_turn, "Give up the hand that is asked for, without showing it.")
      .def(
          "forfeit", [](Game& game, py::handle seat) { game.forfeit(as_int(seat, "seat")); },
          py::arg("seat"), "Give up a live hand, in or out of turn.")
      .def_property_readonly("waiting_for",
                             [](const Game& game) { return wait_or_none(game.waiting_for()); })
      .def_property_readonly("turn", &Game::turn);
}

}  // namespace razz::bindings
