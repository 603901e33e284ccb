#include "analysis/analysis.hpp"
#include "analysis/grade.hpp"
#include "analysis/hand_stats.hpp"
#include "analysis/range_advice.hpp"
#include "analysis/request.hpp"
#include "analysis/typed_spot.hpp"
#include "areas.hpp"
#include "from_python.hpp"
#include "gil.hpp"
#include "players.hpp"
#include "sim/win_rate.hpp"
#include "system/cpus.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

template <auto Spot>
auto spot_from(py::handle hands, py::handle line, py::handle rules, py::handle stacks) {
  std::vector<std::string> texts;
  for (const py::handle hand : as_items(hands, "hands", kMaxSeats))
    texts.push_back(as_hand_text(hand));
  std::vector<Chips> chips;
  if (!stacks.is_none()) chips = as_chips_by_seat(stacks, "stacks");
  if (!stacks.is_none() && chips.empty()) throw Error("stacks is empty: give one for each hand");
  return Spot(texts, as_text(line, "line"), rules.is_none() ? Rules() : as_rules(rules), chips);
}

py::tuple spot_with_reads(py::handle hands, py::handle line, py::handle rules, py::handle stacks) {
  const detail::SpotWithReads found =
      spot_from<detail::spot_with_reads>(hands, line, rules, stacks);
  const py::dict ranges;
  for (const auto& [seat, read] : found.ranges) ranges[py::int_(seat)] = read;
  return py::make_tuple(found.view, ranges);
}

py::tuple by_action(const std::array<std::optional<double>, 3>& numbers) {
  return tuple_of(numbers, [](std::optional<double> number) {
    return number ? py::object(py::float_(*number)) : py::none();
  });
}

// Takes a razz._analysis.advice._Request. `advise` is either kind.
template <class Found>
Found answer_to(py::handle request,
                Found (*advise)(const Snapshot&, const AdviceOptions&,
                                const std::function<void(std::int64_t, std::int64_t)>&)) {
  const Snapshot& view = as_view(request.attr("view"));
  const py::tuple players = request.attr("players");
  AdviceOptions options{.players = players_of(players),
                        .seed = as_seed(request.attr("seed")),
                        .threads = as_threads(request.attr("threads"))};
  if (const py::object samples = request.attr("samples"); !samples.is_none()) {
    options.samples = as_int(samples, "samples", 2, detail::kMostAdviceSamples);
  }
  for (const auto& [seat, text] : request.attr("ranges").cast<py::dict>()) {
    options.ranges[as_int(seat, "a range's seat")] = as_text(text, "a range");
  }
  if (const py::object prizes = request.attr("prizes"); !prizes.is_none())
    options.prizes = as_prizes(prizes);
  Found advice;
  std::function<void(std::int64_t)> watch;
  std::int64_t total = 0;
  const py::cpp_function report([&](std::int64_t done) { request.attr("progress")(done, total); });
  run_with(std::ranges::any_of(options.players, needs_gil), watch, report, request.attr("blame"),
           [&] {
             advice = advise(view, options, [&](std::int64_t done, std::int64_t samples) {
               total = samples;
               if (done < total) watch(done);
             });
           });
  report(total);  // `watch` passes on only some reports, and might have dropped the last
  return advice;
}

template <class Found>
py::dict how_found(const Found& advice) {
  py::dict fields;
  fields["method"] = advice.method == AdviceMethod::solved ? "solved" : "sampled";
  fields["samples"] = advice.samples;
  fields["seed"] = advice.seed;
  return fields;
}

// The fields of a RangeAdvice, as tuples.
py::dict advise_range_on(py::handle request) {
  const RangeAdvice advice = answer_to(request, detail::advise_range);
  py::dict fields = how_found(advice);
  const auto floats = [](const RangeAdvice::Grid& grid) {
    return tuple_of(grid, [](const std::array<float, 3>& row) {
      return py::make_tuple(row[0], row[1], row[2]);
    });
  };
  fields["values"] = floats(advice.values);
  fields["ci95"] = floats(advice.ci95);
  fields["policy"] = floats(advice.policy);
  fields["best"] = tuple_of(advice.best, [](std::optional<Action> best) {
    return py::int_(best ? static_cast<int>(*best) : -1);
  });
  fields["close"] = tuple_of(advice.close, int_tuple<std::array<bool, 3>>);
  return fields;
}

// The fields of an Advice.
py::dict advise_on(py::handle request) {
  const Advice advice = answer_to(request, detail::advise);
  py::dict fields = how_found(advice);
  fields["values"] = by_action(advice.values);
  fields["ci95"] = by_action(advice.ci95);
  fields["best"] = static_cast<int>(advice.best);
  fields["close"] = int_tuple(advice.close);
  fields["policy"] = float_tuple(advice.policy);
  fields["ranges"] = tuple_of(advice.ranges, float_tuple);
  fields["equity"] = advice.equity;
  return fields;
}

// Each choice is a view, an action and a seed. An outcome is None, a reason, or the best action,
// the loss and its ci95.
py::tuple grade(const py::tuple& given, const Strategy& strategy, py::handle threads) {
  std::vector<detail::Choice> choices;
  for (const py::handle item : given) {
    const auto choice = item.cast<py::tuple>();
    choices.push_back({&as_view(choice[0]), as_action(choice[1], "an action"), as_seed(choice[2])});
  }
  const int count = as_threads(threads);
  std::vector<detail::GradeOrReason> outcomes;
  Gil gil;
  gil.without([&] {
    outcomes = detail::grade(choices, strategy, count, [&gil] { gil.now_and_then(check_signals); });
  });
  return tuple_of(outcomes, [](const detail::GradeOrReason& outcome) -> py::object {
    if (const auto* const reason = std::get_if<std::string>(&outcome)) return py::str(*reason);
    const auto* const one = std::get_if<detail::Grade>(&outcome);
    if (one == nullptr) return py::none();
    return py::make_tuple(static_cast<int>(one->best), one->loss, one->ci95);
  });
}

// The fields of a HandStats, and then the allowance for an interval.
py::tuple hand_stats(const Hand& hand, int seat, bool sorted) {
  constexpr std::array kAllIns{"no", "early", "at showdown", "never"};
  const auto [door, street, habits, all_in, luck, shows_a_loser, shown] =
      detail::hand_stats(hand, seat, sorted);
  const std::array done{habits.entering, habits.completing, habits.stealing, habits.defending,
                        habits.showing_down};
  const py::object rank = door == kUnseen
                              ? py::object(py::none())
                              : py::str(&detail::kLowRankNames[detail::low_rank(door)], 1);
  return py::make_tuple(rank, street, tuple_of(done, int_or_none<bool>),
                        kAllIns.at(static_cast<std::size_t>(all_in)), luck, shows_a_loser, shown,
                        detail::allowance_for(hand.view().rules(), hand.view().players()));
}

}  // namespace

void bind_advice(py::module_& module) {
  module.def("spot", spot_from<spot>);
  module.def("spot_with_reads", spot_with_reads);
  module.def("advise", advise_on);
  module.def("advise_range", advise_range_on);
  module.def("grade", grade);
  module.def("check_seed_and_threads", [](py::handle seed, py::handle threads) {
    as_seed(seed);
    as_threads(threads);
  });
  module.def("usable_cpus", detail::usable_cpus);
  module.def("hand_stats", hand_stats);
  module.def("views_in", [](const Hand& hand, py::handle seat) {
    return tuple_of(detail::views_in(hand, as_int(seat, "seat")), [](const auto& turn) {
      return py::make_tuple(turn.first, static_cast<int>(turn.second));
    });
  });
}

}  // namespace razz::bindings
