#include <vector>

#include "areas.hpp"
#include "from_python.hpp"
#include "razz/eval.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

// Views and events hold None for an unseen card, and they should print as they are.
std::string format_any(py::handle value) {
  if (!PyList_Check(value.ptr()) && !PyTuple_Check(value.ptr())) {
    return format_cards(as_cards(value, Suits::required));
  }
  const py::tuple items = as_items(value, "cards", kDeckSize);
  py::list seen;
  for (const py::handle item : items) {
    if (!item.is_none()) seen.append(item);
  }
  const Cards known = as_cards(seen, Suits::required);
  Cards cards;
  std::size_t next = 0;
  for (const py::handle item : items) cards.push_back(item.is_none() ? kUnseen : known[next++]);
  return format_cards(cards);
}

}  // namespace

void bind_cards(py::module_& module) {
  module.attr("RANKS") = detail::kLowRankNames;
  module.def(
      "parse_cards", [](py::handle cards) { return int_tuple(as_cards(cards, Suits::required)); },
      py::arg("cards"), "The ids of the cards, in order: 'As 2d' gives (51, 1). Suits are needed.");
  module.def("card_names", [](py::handle cards) { return name_tuple(as_written_cards(cards)); });
  module.def("format_cards", format_any, py::arg("cards"),
             "Cards as text: [51, 1] gives 'As 2d'. None, an unseen card, is written '?\?'.");
  module.def(
      "evaluate", [](py::handle cards) { return evaluate(as_cards(cards, Suits::optional)); },
      py::arg("cards"), "The best low in 5 to 7 cards, from 1 (5-4-3-2-A) to 6175. Lower wins.");
  module.def(
      "evaluate_board",
      [](py::handle cards) { return evaluate_board(as_cards(cards, Suits::optional)); },
      py::arg("cards"), "Orders boards of 1 to 4 up-cards: lower is better among those of a size.");
  module.def(
      "describe", [](py::handle value) { return describe(as_int64(value, "value")); },
      py::arg("value"), "The ranks of a value from evaluate: '7-5-4-2-A', or '3-3-8-5-A'.");
  module.def(
      "best_five",
      [](py::handle cards) { return int_tuple(best_five(as_cards(cards, Suits::required))); },
      py::arg("cards"), "The ids of the five cards that play, in the order of describe.");
}

}  // namespace razz::bindings
