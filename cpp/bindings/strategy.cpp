#include "formats/strategy.hpp"

#include <chrono>

#include "areas.hpp"
#include "from_python.hpp"
#include "gil.hpp"
#include "players.hpp"
#include "razz/exploitability.hpp"
#include "system/text.hpp"
#include "to_python.hpp"
#include "train/trainer.hpp"

namespace razz::bindings {
namespace {

using namespace pybind11::literals;
using detail::Trainer;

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
  std::optional<detail::Entrant> opponent;
  if (!against.is_none()) opponent = entrant_of(against);
  const detail::TrainingConfig config = detail::config_for(options, opponent.has_value());
  return {against, options.threads, opponent && !is_native(*opponent), config,
          std::make_unique<Trainer>(config, opponent)};
}

// Gives minibatches for about so long, and at least one.
void step(Training& self, double seconds, py::handle progress, py::handle blame) {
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
    if (self.needs_gil) {
      work(report);
    } else {
      gil.without([&] { work([&] { gil.now_and_then(report); }); });
    }
  });
  if (failure) raise_failure(blame, failure);
}

std::unique_ptr<Trainer::Saved> open_checkpoint(const py::object& read) {
  Gil gil;
  std::unique_ptr<Trainer::Saved> saved;
  gil.without([&] { saved = std::make_unique<Trainer::Saved>(source_from(read, gil)); });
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
      .def("accuracy",
           [](const Strategy& self) {
             return detail::mind_of(self).search() != nullptr
                        ? detail::mind_of(self).search()->accuracy()
                        : 0;
           })
      .def("config",
           [](const Strategy& self) { return fields_of(detail::mind_of(self).book()->config()); })
      .def("saved", [](const Strategy& self) {
        return py::bytes(without_gil([&] { return detail::saved(detail::mind_of(self)); }));
      });
  module.def("load_strategy", load_strategy);
  module.def("exploit", exploit);

  private_class<Trainer::Saved>(module, "SavedTraining")
      .def("config", [](const Trainer::Saved& self) { return fields_of(self.heading().config); })
      .def("label", [](const Trainer::Saved& self) { return py::bytes(self.heading().label); });
  module.def("open_checkpoint", open_checkpoint);
  private_class<Training>(module, "Training")
      .def("config", [](const Training& self) { return fields_of(self.config); })
      .def("deals",
           [](const Training& self) {
             return py::make_tuple(self.trainer->deals_done(), self.trainer->deals());
           })
      .def("run", step)
      .def("checkpoint",
           [](const Training& self, const std::string& label) {
             return py::bytes(without_gil([&] { return self.trainer->checkpoint(label); }));
           })
      .def("resume", [](Training& self, Trainer::Saved& saved) { self.trainer->resume(saved); })
      .def("strategy", [](const Training& self) { return self.trainer->strategy(); });
  module.def("begin_training", begin_training);
}

}  // namespace razz::bindings
