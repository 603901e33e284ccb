#include <cstring>

#include "areas.hpp"
#include "equity/notation.hpp"
#include "formats/solution.hpp"
#include "from_python.hpp"
#include "gil.hpp"
#include "subgame/node.hpp"
#include "subgame/path.hpp"
#include "system/memory.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

using namespace pybind11::literals;

struct Solved {
  std::shared_ptr<const detail::Solved> solved;
};

struct Asked {
  std::vector<std::string> hands;
  SolveOptions options;
};

SolveLock lock_from(const py::tuple& lock) {
  const std::vector<float> chances = items_in<float>(lock[2]);
  SolveLock own{std::string(as_text(lock[0], "a lock's line")), ActionGrid(chances.size() / 3),
                as_cards_text(lock[1], "a lock's cards")};
  for (std::size_t row = 0; row < own.grid.size(); ++row)
    std::copy_n(&chances[3 * row], 3, own.grid[row].begin());
  return own;
}

// `spot` is (hands, pot, dead, rules, stacks, locks).
Asked asked_in(const py::tuple& spot) {
  Asked asked;
  for (const py::handle hand : as_items(spot[0], "hands", kMaxSeats))
    asked.hands.push_back(as_hand_text(hand));
  SolveOptions& options = asked.options;
  options.pot = as_int64(spot[1], "pot");
  options.dead = as_cards_text(spot[2], "dead");
  if (!spot[3].is_none()) options.rules = as_rules(py::object(spot[3]));
  if (!spot[4].is_none()) {
    const std::vector<Chips> stacks = as_chips_by_seat(spot[4], "stacks");
    if (stacks.size() != 2)
      throw Error("stacks must be two, one for each hand; not " + std::to_string(stacks.size()));
    options.stacks = {stacks[0], stacks[1]};
  }
  for (const py::handle lock : spot[5]) options.locks.push_back(lock_from(lock.cast<py::tuple>()));
  return asked;
}

Solved solve(const py::tuple& spot, py::handle accuracy, py::handle threads,
             const py::object& report) {
  Asked asked = asked_in(spot);
  Gil gil;
  asked.options.accuracy = as_double(accuracy, "accuracy");
  asked.options.threads = as_threads(threads);
  asked.options.progress = [&](std::int64_t done, std::int64_t total) {
    gil.now_and_then([&] {
      check_signals();
      if (done < total) report(done, total);
    });
  };
  Solved result;
  gil.without([&] { result.solved = detail::solve_spot(asked.hands, asked.options); });
  return result;
}

py::tuple size(const py::tuple& spot) {
  const Asked asked = asked_in(spot);
  TreeSize found;
  Gil().without([&] { found = tree_size(asked.hands, asked.options); });
  return py::make_tuple(found.decisions, found.memory);
}

int street_at(const py::tuple& spot, py::handle line, py::handle cards) {
  const Asked asked = asked_in(spot);
  const detail::Problem problem(asked.hands, asked.options);
  return walk_with(problem.spot_game, as_text(line, "line"), as_cards_text(cards, "cards"))
      .steps.back()
      .street;
}

py::tuple convergence(const Solved& self) {
  const detail::cfr::Convergence& found = self.solved->convergence;
  return py::make_tuple(py::make_tuple(found.values[0], found.values[1]), found.exploitability,
                        found.iterations, found.converged);
}

py::bool_ has_named_down_card(const std::string& hand) {
  const Holding cards = detail::parse_hand(hand).cards;
  return cards[0] != kUnseen || cards[1] != kUnseen || (cards.size() == 7 && cards[6] != kUnseen);
}

py::dict spot_of(const Solved& self) {
  const detail::Problem& problem = *self.solved->problem;
  const detail::Spot& spot = problem.spot_game.spot;
  const auto board = [](const detail::Spot::Player& player) { return name_tuple(player.board); };
  py::list deals;
  for (const detail::Labels& next : problem.spot_game.labels.next) {
    if (!next.cards) continue;
    const auto [first, second] = *next.cards;
    deals.append(
        py::make_tuple(detail::name_of(*next.cards),
                       spot.deck[first] * (spot.deck[second] - (first == second ? 1 : 0))));
  }
  return py::dict(
      "hands"_a = tuple_of(problem.hands, [](const std::string& hand) { return py::str(hand); }),
      "boards"_a = tuple_of(spot.players, board), "street"_a = spot.street, "pot"_a = spot.pot,
      "dead"_a = name_tuple(as_written_cards(py::str(problem.options.dead))),
      "rules"_a = spot.rules, "stacks"_a = int_tuple(spot.stacks),
      "are_deep"_a = std::ranges::min(spot.stacks) > detail::most_a_hand_costs(spot.rules),
      "are_named"_a = tuple_of(problem.hands, has_named_down_card),
      "has_betting"_a = problem.spot_game.game.tree.rounds.back().decisions > 0,
      "locks"_a = problem.options.locks.size(), "deals"_a = py::dict(deals));
}

py::tuple node_at(const Solved& self, py::handle line, py::handle cards) {
  const std::string own_line(as_text(line, "line"));
  const std::string own_cards = as_cards_text(cards, "cards");
  Gil gil;
  detail::NodeInFull full;
  gil.without([&] {
    full = detail::node_at(*self.solved, own_line, own_cards,
                           [&gil] { gil.now_and_then(check_signals); });
  });
  const SolutionNode& node = full.node;
  return py::make_tuple(
      py::dict("actor"_a = node.actor, "street"_a = node.street, "pot"_a = node.pot,
               "legal_actions"_a = action_tuple(node.legal_actions),
               "strategy"_a = grid_array(node.strategy),
               "action_values"_a = grid_array(node.action_values),
               "ranges"_a = py::make_tuple(array_of(node.ranges[0]), array_of(node.ranges[1]))),
      py::dict("line"_a = full.line, "cards"_a = full.cards, "line_chance"_a = full.line_chance,
               "to_call"_a = full.to_call, "next_streets"_a = int_tuple(full.next_street),
               "chances"_a = array_of(full.chances), "lows"_a = array_of(full.lows)));
}

void save(const Solved& self, const py::object& write) {
  Gil gil;
  gil.without([&] {
    detail::write_solution(*self.solved, [&](std::string_view bytes) {
      gil.with([&] {
        check_signals();
        write(py::bytes(bytes));
      });
    });
  });
}

Solved load(const py::object& read) {
  Gil gil;
  Solved result;
  gil.without([&] { result.solved = detail::read_solution(source_from(read, gil)); });
  return result;
}

}  // namespace

void bind_solve(py::module_& module) {
  private_class<Solved>(module, "Solved")
      .def("convergence", convergence)
      .def("spot", spot_of)
      .def("at", node_at)
      .def("save", save);
  module.def("solve", solve);
  module.def("tree_size", size);
  module.def("street_at", street_at);
  module.def("load_solution", load);
  module.def("usable_memory", [](py::handle root) {
    return detail::usable_memory(std::string(as_text(root, "root")));
  });
  module.def("bytes_in_words", detail::bytes_in_words);
}

}  // namespace razz::bindings
