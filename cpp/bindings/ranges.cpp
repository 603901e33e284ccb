#include "razz/ranges.hpp"

#include "areas.hpp"
#include "equity/holes.hpp"
#include "from_python.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

py::object read_range(py::handle text, py::handle door) {
  return array_of(parse_range(as_text(text, "a range"), as_cards_text(door, "door")));
}

std::string write_range(py::handle weights) {
  const std::vector<double> given = items_in<double>(weights);
  HoleWeights own{};
  if (given.size() != own.size()) throw Error("a range has 91 weights");
  std::ranges::copy(given, own.begin());
  return format_range(own);
}

double at_most(py::handle lows, py::handle chances, py::handle low) {
  LowChances all{std::vector<double>(kWorstLow + 1)};
  const py::tuple listed = as_items(lows, "lows", kWorstLow);
  const py::tuple each = as_items(chances, "chance", kWorstLow);
  for (std::size_t i = 0; i < listed.size(); ++i) {
    all.chance[as_int(listed[i], "a low", 1, kWorstLow)] = as_double(each[i], "a chance");
  }
  return all.at_most(as_text(low, "low"));
}

}  // namespace

void bind_ranges(py::module_& module) {
  module.attr("HOLES") =
      tuple_of(detail::kHoleRanks, [](detail::Hole hole) { return py::str(hole.name()); });
  module.def("parse_range", read_range);
  module.def("format_range", write_range);
  module.def("lows", [](py::handle hand, py::handle dead) {
    return array_of(lows(as_hand_text(hand), as_cards_text(dead, "dead")).chance);
  });
  module.def("at_most", at_most);
}

}  // namespace razz::bindings
