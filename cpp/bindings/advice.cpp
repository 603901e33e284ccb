#include "analysis/analysis.hpp"
#include "analysis/range_advice.hpp"
#include "analysis/request.hpp"
#include "analysis/typed_spot.hpp"
#include "areas.hpp"
#include "from_python.hpp"
#include "players.hpp"
#include "system/cpus.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

template <auto Spot, class... More>
auto spot_from(py::handle hands, py::handle line, py::handle rules, py::handle stacks,
               More... more) {
  std::vector<std::string> texts;
  for (const py::handle hand : as_items(hands, "hands", kMaxSeats))
    texts.push_back(as_hand_text(hand));
  std::vector<Chips> chips;
  if (!stacks.is_none()) chips = as_chips_by_seat(stacks, "stacks");
  if (!stacks.is_none() && chips.empty()) throw Error("stacks is empty: give one for each hand");
  return Spot(texts, as_text(line, "line"), rules.is_none() ? Rules() : as_rules(rules), chips,
              more...);
}

py::tuple spot_with_reads(py::handle hands, py::handle line, py::handle rules, py::handle stacks,
                          bool is_to_solve) {
  const detail::SpotWithReads found =
      spot_from<detail::spot_with_reads>(hands, line, rules, stacks, is_to_solve);
  const py::dict ranges;
  for (const auto& [seat, read] : found.ranges) ranges[py::int_(seat)] = read;
  return py::make_tuple(found.view, ranges);
}

py::tuple by_action(const std::array<std::optional<double>, 3>& numbers) {
  return tuple_of(numbers, [](std::optional<double> number) {
    return number ? py::object(py::float_(*number)) : py::none();
  });
}

// Takes a razz._analysis.advice.Request. `advise` is either kind.
template <class Found>
Found answer_to(py::handle request,
                Found (*advise)(const Snapshot&, const AdviceOptions&,
                                const std::function<void(std::int64_t, std::int64_t)>&)) {
  const Snapshot& view = as_view(request.attr("view"));
  const AdviceOptions options = advice_options_in(request);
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

}  // namespace

AdviceOptions advice_options_in(py::handle request) {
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
  return options;
}

void bind_advice(py::module_& module) {
  module.def("spot", spot_from<spot>);
  module.def("spot_with_reads", spot_with_reads);
  module.def("advise", advise_on);
  module.def("advise_range", advise_range_on);
  module.def("check_seed_and_threads", [](py::handle seed, py::handle threads) {
    as_seed(seed);
    as_threads(threads);
  });
  module.def("usable_cpus", detail::usable_cpus);
}

}  // namespace razz::bindings
