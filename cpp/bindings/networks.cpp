// For razz._value_training, which makes the value networks, and for the tests of them.
#include "areas.hpp"
#include "equity/holes.hpp"
#include "from_python.hpp"
#include "gil.hpp"
#include "to_python.hpp"
#include "train/value_samples.hpp"
#include "value/built_in.hpp"
#include "value/network_file.hpp"

namespace razz::bindings {
namespace {

using detail::Both;
using detail::value::ValueNetwork;

// The boards and the dead cards, with any two hole cards. The tables are made on first use.
struct Upcards {
  detail::Spot spot;
  std::optional<detail::value::EquityTables> made;

  const detail::value::EquityTables& tables() {
    if (!made) made = equity_tables_of(spot);
    return *made;
  }
};

Upcards upcards_of(py::handle first, py::handle second, py::handle dead) {
  const std::array hands{"(xx)" + as_cards_text(first, "a board"),
                         "(xx)" + as_cards_text(second, "a board")};
  return {detail::spot_of(hands, {.pot = 1, .dead = as_cards_text(dead, "dead")}), {}};
}

Both<HoleWeights> two_ranges(py::handle array) {
  const std::vector<double> weights = items_in<double>(array);
  if (weights.size() != 2 * kHoles) throw Error("ranges must have the shape (2, 91)");
  Both<HoleWeights> ranges{};
  for (const int player : {0, 1})
    std::copy_n(&weights[player * kHoles], kHoles, ranges[player].begin());
  return ranges;
}

detail::NetworkInputs inputs_in(Upcards& cards, py::handle ranges, py::handle rules, Chips pot,
                                Chips stack, double opens) {
  return {cards.tables(), {two_ranges(ranges), as_rules(rules), pot, stack, opens}};
}

// Of the shape (2, 91), or (2, rows, 91) if there are several.
template <class RowsOf>
py::array by_player(const RowsOf& rows_of, std::size_t rows = 1) {
  py::array_t<float> array({std::size_t{2}, rows, kHoles});
  float* next = array.mutable_data();
  for (const int player : {0, 1}) {
    for (const detail::value::Row& row : std::span(rows_of(player), rows))
      next = std::copy_n(row.at, kHoles, next);
  }
  return array.squeeze();
}

py::tuple network_inputs(Upcards& cards, py::handle ranges, py::handle rules, Chips pot,
                         Chips stack, double opens) {
  const detail::NetworkInputs in = inputs_in(cards, ranges, rules, pot, stack, opens);
  py::array_t<float> chips({std::size_t{2}, detail::value::kChipInputs});
  for (const int player : {0, 1})
    std::ranges::copy(in.chips[player].numbers, chips.mutable_data(player));
  return py::make_tuple(
      by_player([&](int p) { return in.ranges[p].rows.data(); }, detail::value::kHoldingInputs),
      chips, by_player([&](int p) { return &in.ranges[p].chances; }), in.chips[0].unit,
      pot - detail::SidePots::rake_on(as_rules(rules), 7, pot, pot, 0));
}

py::tuple network_outputs(Upcards& cards, const ValueNetwork& network, py::handle ranges,
                          py::handle rules, Chips pot, Chips stack, double opens) {
  const detail::NetworkInputs in = inputs_in(cards, ranges, rules, pot, stack, opens);
  std::vector<detail::value::Row> scratch;
  const Both<detail::value::Row> gains{network.evaluate(0, in.ranges, in.chips, scratch),
                                       network.evaluate(1, in.ranges, in.chips, scratch)};
  return py::make_tuple(by_player([&](int p) { return &gains[p]; }),
                        by_player([&](int p) { return &in.ranges[p].fit; }));
}

// With no network it is exact, from any street.
py::tuple solve_upcards(const Upcards& cards, const ValueNetwork* network, py::handle ranges,
                        py::handle rules, Chips pot, Chips stack, double accuracy) {
  detail::Spot spot = cards.spot;
  spot.rules = as_rules(rules);
  spot.pot = pot;
  spot.stacks = {stack, stack};
  for (int player = 0; const HoleWeights& range : two_ranges(ranges))
    spot.players[player++].weights = range;
  detail::Subgame subgame(spot, network != nullptr ? detail::Depth::street : detail::Depth::hand,
                          network);
  subgame.solve(accuracy, [](auto...) { check_signals(); });
  py::list lines;
  for (const auto& [letters, node, strategy] : lines_of(subgame)) {
    lines.append(py::make_tuple(letters, node->pot, node->actor,
                                strategy.empty() ? py::object(py::none()) : grid_array(strategy)));
  }
  return py::make_tuple(
      py::make_tuple(array_of(holding_values(subgame, 0)), array_of(holding_values(subgame, 1))),
      lines);
}

}  // namespace

void bind_networks(py::module_& module) {
  private_class<ValueNetwork>(module, "ValueNetwork")
      .def(py::init([](std::size_t width, std::size_t context_width, py::handle weights) {
        return ValueNetwork(width, context_width, items_in<float>(weights));
      }))
      .def_static("weights_for", &ValueNetwork::weights_for)
      .def_static("built_in", [](py::handle street) {
        return detail::value::built_in_network(as_int(street, "street", 3, 5));
      });
  module.def("write_networks",
             [](const ValueNetwork& third, const ValueNetwork& fourth, const ValueNetwork& fifth) {
               return py::bytes(detail::value::write_networks({third, fourth, fifth}));
             });
  module.def("load_networks", [](const py::object& read) {
    const auto [third, fourth, fifth] = detail::value::read_networks(
        [&read](std::size_t most) { return std::string(py::bytes(read(most))); });
    return py::make_tuple(third, fourth, fifth);
  });
  private_class<Upcards>(module, "Upcards")
      .def(py::init(&upcards_of))
      .def("opener", [](const Upcards& cards) { return cards.spot.opener(); })
      .def("chance_to_open_next",
           [](const Upcards& cards) { return chance_to_open_next(cards.spot); })
      .def("inputs", network_inputs)
      .def("outputs", network_outputs)
      .def("solve", solve_upcards);
}

}  // namespace razz::bindings
