#include <cstring>

#include "analysis/view_solution.hpp"
#include "areas.hpp"
#include "equity/notation.hpp"
#include "formats/solution.hpp"
#include "from_python.hpp"
#include "gil.hpp"
#include "players.hpp"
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

// By SolveMethod.
constexpr std::array<std::string_view, 3> kSolveMethods{"auto", "exact", "network"};

SolveLock lock_from(const py::tuple& lock) {
  const std::vector<float> chances = items_in<float>(lock[2]);
  SolveLock own{std::string(as_text(lock[0], "a lock's line")), ActionGrid(chances.size() / 3),
                as_cards_text(lock[1], "a lock's cards")};
  for (std::size_t row = 0; row < own.grid.size(); ++row)
    std::copy_n(&chances[3 * row], 3, own.grid[row].begin());
  return own;
}

// Takes a razz._analysis.solve.Question.
SolveOptions solve_options_in(py::handle question) {
  SolveOptions options{.dead = as_cards_text(question.attr("dead"), "dead"),
                       .accuracy = as_double(question.attr("accuracy"), "accuracy"),
                       .threads = as_threads(question.attr("threads")),
                       .method = static_cast<SolveMethod>(
                           as_choice(question.attr("method"), "method", kSolveMethods))};
  if (const py::object pot = question.attr("pot"); !pot.is_none())
    options.pot = as_int64(pot, "pot");
  if (const py::object rules = question.attr("rules"); !rules.is_none())
    options.rules = as_rules(rules);
  if (const py::object given = question.attr("stacks"); !given.is_none()) {
    const std::vector<Chips> stacks = as_chips_by_seat(given, "stacks");
    if (stacks.size() != 2)
      throw Error("stacks must be two, one for each hand; not " + std::to_string(stacks.size()));
    options.stacks = {stacks[0], stacks[1]};
  }
  for (const py::handle lock : question.attr("locks"))
    options.locks.push_back(lock_from(lock.cast<py::tuple>()));
  return options;
}

// It is emptied by solving it.
struct Posed {
  std::unique_ptr<const detail::Problem> problem;
};

Posed pose_hands(py::handle hands, py::handle question) {
  std::vector<std::string> texts;
  for (const py::handle hand : as_items(hands, "hands", kMaxSeats))
    texts.push_back(as_hand_text(hand));
  const SolveOptions options = solve_options_in(question);
  detail::check_effort(options);
  Posed posed;
  Gil().without([&] { posed.problem = std::make_unique<detail::Problem>(texts, options); });
  return posed;
}

Posed pose_view(py::handle request, py::handle question) {
  const Snapshot& view = as_view(request.attr("view"));
  const AdviceOptions table = advice_options_in(request);
  const SolveOptions options = solve_options_in(question);
  Posed posed;
  std::function<void(std::int64_t)> watch;
  run_with(
      std::ranges::any_of(table.players, needs_gil), watch, py::none(), request.attr("blame"),
      [&] { posed.problem = detail::problem_at(view, table, options, [&watch] { watch(0); }); });
  return posed;
}

const detail::Problem& problem_in(const Posed& posed) {
  if (!posed.problem) throw Error("this problem has been solved already");
  return *posed.problem;
}

Solved solve(Posed& posed, const py::object& report) {
  std::ignore = problem_in(posed);
  std::unique_ptr<const detail::Problem> problem = std::move(posed.problem);
  Gil gil;
  const auto progress = [&](std::int64_t done, std::int64_t total) {
    gil.now_and_then([&] {
      check_signals();
      if (done < total) report(done, total);
    });
  };
  Solved result;
  gil.without([&] { result.solved = detail::solve_problem(std::move(problem), progress); });
  return result;
}

py::tuple size(const Posed& posed) {
  const TreeSize found = size_of(problem_in(posed));
  return py::make_tuple(found.decisions, found.memory);
}

// Nothing for a line that goes past a network's street, which only solving can follow.
py::object street_at(const Posed& posed, py::handle line, py::handle cards) {
  const detail::Walk walked =
      walk_with(problem_in(posed).spot_game, as_text(line, "line"), as_cards_text(cards, "cards"));
  return walked.is_whole ? py::object(py::int_(walked.steps.back().street)) : py::none();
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
      "method"_a = kSolveMethods[static_cast<std::size_t>(problem.options.method)],
      "accuracy"_a = problem.options.accuracy,
      "line"_a = problem.line ? py::object(py::str(*problem.line)) : py::none(),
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
               "to_call"_a = full.to_call, "may_complete"_a = full.may_complete,
               "next_streets"_a = int_tuple(full.next_street), "chances"_a = array_of(full.chances),
               "lows"_a = array_of(full.lows)));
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
  private_class<Posed>(module, "Problem")
      .def_static("of_hands", pose_hands)
      .def_static("of_view", pose_view)
      .def("size", size)
      .def("street_at", street_at)
      .def("solve", solve);
  module.def("load_solution", load);
  module.def("usable_memory", [](py::handle root) {
    return detail::usable_memory(std::string(as_text(root, "root")));
  });
  module.def("bytes_in_words", detail::bytes_in_words);
}

}  // namespace razz::bindings
