#include <chrono>

#include "areas.hpp"
#include "from_python.hpp"
#include "gil.hpp"
#include "players.hpp"
#include "razz/exploitability.hpp"
#include "strategy/saved_strategy.hpp"
#include "system/text.hpp"
#include "to_python.hpp"
#include "train/course.hpp"

namespace razz::bindings {
namespace {

using namespace pybind11::literals;
using detail::Course;

template <class Work>
auto without_gil(const Work& work) {
  decltype(work()) result;
  Gil().without([&] { result = work(); });
  return result;
}

py::dict fields_of(const detail::Schooling& schooling) {
  py::list players;
  for (const int others : schooling.tables) players.append(others + 1);
  return py::dict("players"_a = py::tuple(players), "deals"_a = schooling.deals,
                  "rules"_a = Rules(schooling.rules), "seed"_a = schooling.seed,
                  "is_counter"_a = schooling.is_counter);
}

Strategy load(const py::object& read) {
  Gil gil;
  std::shared_ptr<const detail::Mind> mind;
  gil.without([&] { mind = detail::read_strategy(source_from(read, gil)); });
  return Strategy(mind);
}

py::dict exploit(py::handle player, py::handle street, py::handle hands, py::handle rules,
                 py::handle seed, py::handle threads, py::handle progress) {
  Gil gil;
  ExploitOptions options{
      .street = as_int(street, "street"), .seed = as_seed(seed), .threads = as_threads(threads)};
  if (!hands.is_none()) {
    options.hands = as_int64(hands, "hands");
    detail::check_range("hands", options.hands, 1, detail::kMaxHands);
  }
  if (!rules.is_none()) options.rules = as_rules(rules);
  options.progress = [&](std::int64_t done, std::int64_t total) {
    gil.now_and_then([&] {
      check_signals();
      progress(done, total);
    });
  };
  const detail::Entrant entrant = entrant_of(player);
  ExploitabilityResult found;
  gil.without([&] {
    const auto* const strategy = std::get_if<Strategy>(&entrant);
    found = strategy != nullptr ? exploitability(*strategy, options)
                                : exploitability(std::get<Player>(entrant), options);
  });
  return py::dict("big_bets_per_100"_a = found.big_bets_per_100, "ci95"_a = found.ci95,
                  "street"_a = found.street, "hands"_a = found.hands, "reached"_a = found.reached,
                  "rules"_a = Rules(options.rules), "seed"_a = found.seed);
}

struct Training {
  py::object against;  // which the course refers to
  int threads;
  bool needs_gil;
  detail::Schooling schooling;
  std::unique_ptr<Course> course;
};

Training begin_training(const py::tuple& players, py::handle deals, py::handle rules,
                        const py::object& against, py::handle seed, py::handle threads) {
  TrainOptions options{.players = {},
                       .deals = as_int64(deals, "deals"),
                       .seed = as_seed(seed),
                       .threads = as_threads(threads)};
  for (const py::handle size : players) options.players.push_back(as_int(size, "players"));
  if (!rules.is_none()) options.rules = as_rules(rules);
  std::optional<detail::Entrant> opponent;
  if (!against.is_none()) opponent = entrant_of(against);
  const detail::Schooling schooling = detail::schooling_for(options, opponent.has_value());
  return {against, options.threads, opponent && !is_native(*opponent), schooling,
          std::make_unique<Course>(schooling, opponent)};
}

// Gives lessons for about so long, and at least one.
void teach(Training& self, double seconds, py::handle progress, py::handle blame) {
  using Clock = std::chrono::steady_clock;
  Course& course = *self.course;
  const auto report = [&] {
    check_signals();
    progress(course.deals_done(), course.deals());
  };
  const auto work = [&, start = Clock::now()](const std::function<void()>& watch) {
    while (!course.is_over()) {
      course.teach(self.threads, watch);
      watch();
      if (std::chrono::duration<double>(Clock::now() - start).count() >= seconds) return;
    }
  };
  Gil gil;
  const std::exception_ptr failure = attempt([&] {
    if (self.needs_gil) {
      work(report);
    } else {
      gil.without([&] { work([&] { gil.now_and_then(report); }); });
    }
  });
  if (failure) raise_failure(blame, failure);
}

std::unique_ptr<Course::Saved> open_checkpoint(const py::object& read) {
  Gil gil;
  std::unique_ptr<Course::Saved> saved;
  gil.without([&] { saved = std::make_unique<Course::Saved>(source_from(read, gil)); });
  return saved;
}

}  // namespace

void bind_strategy(py::module_& module) {
  private_class<Strategy>(module, "Mind")
      .def("policy",
           [](const Strategy& self, py::handle view) {
             const auto [fold, call, raise] =
                 without_gil([&self, own = as_view(view)] { return self.policy(own); });
             return py::make_tuple(fold, call, raise);
           })
      .def(
          "grid",
          [](const Strategy& self, py::handle view) {
            return grid_array(without_gil([&self, own = as_view(view)] { return self.grid(own); }));
          })
      .def("with_search",
           [](const Strategy& self, py::handle accuracy) {
             return self.with_search(as_double(accuracy, "accuracy"));
           })
      .def("accuracy",
           [](const Strategy& self) {
             return detail::mind_of(self).search() != nullptr
                        ? detail::mind_of(self).search()->accuracy()
                        : 0;
           })
      .def(
          "schooling",
          [](const Strategy& self) { return fields_of(detail::mind_of(self).book()->schooling()); })
      .def("saved", [](const Strategy& self) {
        return py::bytes(without_gil([&] { return detail::saved(detail::mind_of(self)); }));
      });
  module.def("load_strategy", load);
  module.def("exploit", exploit);

  private_class<Course::Saved>(module, "SavedTraining")
      .def("schooling",
           [](const Course::Saved& self) { return fields_of(self.heading().schooling); })
      .def("label", [](const Course::Saved& self) { return py::bytes(self.heading().label); });
  module.def("open_checkpoint", open_checkpoint);
  private_class<Training>(module, "Training")
      .def("schooling", [](const Training& self) { return fields_of(self.schooling); })
      .def("deals",
           [](const Training& self) {
             return py::make_tuple(self.course->deals_done(), self.course->deals());
           })
      .def("teach", teach)
      .def("checkpoint",
           [](const Training& self, const std::string& label) {
             return py::bytes(without_gil([&] { return self.course->checkpoint(label); }));
           })
      .def("resume", [](Training& self, Course::Saved& saved) { self.course->resume(saved); })
      .def("strategy", [](const Training& self) { return self.course->strategy(); });
  module.def("begin_training", begin_training);
}

}  // namespace razz::bindings
