#include "formats/strategy.hpp"

#include <chrono>

#include "areas.hpp"
#include "formats/training_checkpoint.hpp"
#include "from_python.hpp"
#include "gil.hpp"
#include "players.hpp"
#include "policy/chart_policy.hpp"
#include "razz/exploitability.hpp"
#include "system/text.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

using namespace pybind11::literals;
using detail::Trainer;
using detail::TrainingCheckpoint;

template <class Work>
auto without_gil(const Work& work) {
  decltype(work()) result{};
  Gil().without([&] { result = work(); });
  return result;
}

py::dict fields_of(const detail::TrainingConfig& config) {
  py::list players;
  for (const int others : config.tables) players.append(others + 1);
  return py::dict("players"_a = py::tuple(players), "deals"_a = config.deals,
                  "rules"_a = Rules(config.rules), "seed"_a = config.seed,
                  "is_counter"_a = config.is_counter);
}

Strategy load_strategy(const py::object& read) {
  Gil gil;
  std::unique_ptr<Strategy> strategy;
  gil.without([&] {
    strategy = std::make_unique<Strategy>(detail::read_strategy(source_from(read, gil)));
  });
  return *strategy;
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
  const AnyPlayer measured = player_of(player);
  ExploitabilityResult found;
  gil.without([&] { found = exploitability(measured, options); });
  return py::dict("big_bets_per_100"_a = found.big_bets_per_100, "ci95"_a = found.ci95,
                  "street"_a = found.street, "hands"_a = found.hands, "reached"_a = found.reached,
                  "rules"_a = Rules(options.rules), "seed"_a = found.seed);
}

struct Training {
  py::object against;  // which the trainer refers to
  int threads;
  bool keeps_gil;
  detail::TrainingConfig config;
  std::unique_ptr<Trainer> trainer;
};

Training begin_training(const py::tuple& players, py::handle deals, py::handle rules,
                        const py::object& against, py::handle seed, py::handle threads) {
  TrainOptions options{.players = {},
                       .deals = as_int64(deals, "deals"),
                       .seed = as_seed(seed),
                       .threads = as_threads(threads)};
  for (const py::handle size : players) options.players.push_back(as_int(size, "players"));
  if (!rules.is_none()) options.rules = as_rules(rules);
  if (!against.is_none()) options.against = player_of(against);
  const detail::TrainingConfig config = detail::config_for(options);
  return {against, options.threads, options.against && needs_gil(*options.against), config,
          std::make_unique<Trainer>(config, options.against)};
}

// Takes steps for about so long, and at least one.
void run_training(Training& self, double seconds, py::handle progress, py::handle blame) {
  using Clock = std::chrono::steady_clock;
  Trainer& trainer = *self.trainer;
  const auto report = [&] {
    check_signals();
    progress(trainer.deals_done(), trainer.deals());
  };
  const auto work = [&, start = Clock::now()](const std::function<void()>& watch) {
    while (!trainer.is_over()) {
      trainer.step(self.threads, watch);
      watch();
      if (std::chrono::duration<double>(Clock::now() - start).count() >= seconds) return;
    }
  };
  Gil gil;
  const std::exception_ptr failure = attempt([&] {
    if (self.keeps_gil) {
      work(report);
    } else {
      gil.without([&] { work([&] { gil.now_and_then(report); }); });
    }
  });
  if (failure) raise_failure(blame, failure);
}

std::unique_ptr<TrainingCheckpoint> open_checkpoint(const py::object& read) {
  Gil gil;
  std::unique_ptr<TrainingCheckpoint> saved;
  gil.without([&] { saved = std::make_unique<TrainingCheckpoint>(source_from(read, gil)); });
  return saved;
}

}  // namespace

void bind_strategy(py::module_& module) {
  private_class<Strategy>(module, "NativeStrategy")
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
      .def("accuracy", [](const Strategy& self) { return detail::parts_of(self).accuracy; })
      .def("config",
           [](const Strategy& self) { return fields_of(detail::parts_of(self).charts->config()); })
      .def("saved", [](const Strategy& self) {
        return py::bytes(without_gil([&] { return detail::write_strategy(self); }));
      });
  module.def("load_strategy", load_strategy);
  module.def("exploit", exploit);

  private_class<TrainingCheckpoint>(module, "SavedTraining")
      .def("config", [](const TrainingCheckpoint& self) { return fields_of(self.config()); })
      .def("label", [](const TrainingCheckpoint& self) { return py::bytes(self.label()); });
  module.def("open_checkpoint", open_checkpoint);
  private_class<Training>(module, "Training")
      .def("config", [](const Training& self) { return fields_of(self.config); })
      .def("deals",
           [](const Training& self) {
             return py::make_tuple(self.trainer->deals_done(), self.trainer->deals());
           })
      .def("run", run_training)
      .def("checkpoint",
           [](const Training& self, const std::string& label) {
             return py::bytes(without_gil([&] { return write_checkpoint(*self.trainer, label); }));
           })
      .def("resume",
           [](Training& self, TrainingCheckpoint& saved) { saved.restore(*self.trainer); })
      .def("strategy", [](const Training& self) { return self.trainer->strategy(); });
  module.def("begin_training", begin_training);
}

}  // namespace razz::bindings
