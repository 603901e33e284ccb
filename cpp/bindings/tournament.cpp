#include "table/tournament.hpp"

#include <cstring>
#include <type_traits>

#include "analysis/prize_model.hpp"
#include "areas.hpp"
#include "from_python.hpp"
#include "players.hpp"
#include "system/text.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

using detail::Standings;
using detail::Structure;

// Python holds standings as an array of their counts, which it can add up.
constexpr std::size_t kCounts = sizeof(Standings) / sizeof(std::int64_t);
static_assert(std::has_unique_object_representations_v<Standings>);

// Takes a razz._sim.tournament._Structure.
Structure structure_of(py::handle given) {
  Structure structure{.players = static_cast<int>(py::len(given.attr("players"))),
                      .hands_per_level = as_int64(given.attr("hands_per_level"), "hands_per_level"),
                      .seed = as_seed(given.attr("seed"))};
  const py::object stack = given.attr("stack");
  // An array of no dimensions is one number.
  const bool is_each =
      is_sequence(stack) && !py::getattr(stack, "ndim", py::none()).equal(py::int_(0));
  structure.stacks = is_each ? as_chips_by_seat(stack, "stack")
                             : std::vector(structure.players, as_int64(stack, "stack"));
  for (const py::handle level : as_items(given.attr("levels"), "levels", Structure::kMostLevels)) {
    if (!py::isinstance<Rules>(level)) wrong_type("each of levels", "a razz.Rules", level);
    structure.levels.push_back(as_rules(level));
  }
  structure.check();
  return structure;
}

std::vector<double> prizes_of(py::handle given, int players) {
  std::vector<double> prizes = as_prizes(given);
  detail::check_prizes(prizes, players);
  return prizes;
}

// Returns the runs, the stacks, the hands a level, the seed and the prizes, as plain numbers.
py::tuple check(py::handle given, py::handle runs, py::handle prizes, py::handle threads) {
  const Structure structure = structure_of(given);
  for (const py::handle player : given.attr("players")) {
    if (PyUnicode_Check(player.ptr())) player_of(player);
  }
  const std::int64_t count = as_int64(runs, "runs");
  detail::check_range("runs", count, 1, Structure::kMostRuns);
  as_threads(threads);
  return py::make_tuple(count, int_tuple(structure.stacks), structure.hands_per_level,
                        structure.seed, float_tuple(prizes_of(prizes, structure.players)));
}

py::object play_tournaments(py::handle given, std::int64_t first, std::int64_t runs,
                            py::handle threads, py::handle progress) {
  const Structure structure = structure_of(given);
  const py::tuple players = given.attr("players");
  const detail::Lineup lineup(players_of(players));
  detail::Series series{first, runs, as_threads(threads)};
  Standings standings;
  run_with(!lineup.is_thread_safe(), series.watch, progress, given.attr("blame"),
           [&] { standings = detail::play_series(structure, series, lineup); });
  py::array_t<std::int64_t> counts(static_cast<py::ssize_t>(kCounts));
  std::memcpy(counts.mutable_data(), &standings, sizeof standings);
  return counts;
}

py::dict result_of(py::handle given, std::int64_t runs, py::handle counts, py::handle prizes) {
  const Structure structure = structure_of(given);
  std::vector<std::int64_t> numbers = items_in<std::int64_t>(counts);
  numbers.resize(kCounts);
  Standings standings;
  std::memcpy(static_cast<void*>(&standings), numbers.data(), sizeof standings);
  const TournamentResult result =
      detail::result_of(structure, runs, standings, prizes_of(prizes, structure.players));
  py::dict fields;
  fields["hands"] = result.hands;
  fields["places"] = tuple_of(result.places, int_tuple<std::vector<std::int64_t>>);
  fields["prize"] = float_tuple(result.prize);
  fields["ci95"] = float_tuple(result.ci95);
  return fields;
}

}  // namespace

void bind_tournament(py::module_& module) {
  module.attr("MOST_LEVELS") = Structure::kMostLevels;
  module.def("icm", [](py::handle stacks, py::handle prizes) {
    std::vector<Chips> chips;
    for (const py::handle stack : as_items(stacks, "stacks", detail::kMostInIcm))
      chips.push_back(as_int64(stack, "a stack"));
    return float_tuple(icm(chips, as_prizes(prizes)));
  });
  module.def("check_tournament", check);
  module.def("play_tournaments", play_tournaments);
  module.def("tournament_result", result_of);
}

}  // namespace razz::bindings
