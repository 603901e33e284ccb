#include "formats/strategy.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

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
  py::list rules;
  for (const Rules& one : config.rules) rules.append(Rules(one));
  py::list stacks;
  for (const std::vector<Chips>& some : config.stacks) stacks.append(int_tuple(some));
  return py::dict("players"_a = py::tuple(players), "deals"_a = config.deals,
                  "rules"_a = py::tuple(rules), "stacks"_a = py::tuple(stacks),
                  "seed"_a = config.seed, "is_counter"_a = config.is_counter,
                  "has_start"_a = config.start.has_value());
}

Style::ByStreet as_setting(py::handle value, const std::string& name) {
  if (!is_sequence(value)) return as_double(value, name);
  Style::ByStreet numbers;
  if (py::len(value) != numbers.size()) {
    throw Error(name + " must be one number, or five from third street to seventh; not " +
                std::to_string(py::len(value)));
  }
  std::ranges::transform(as_items(value, name, numbers.size()), numbers.begin(),
                         [&](py::handle item) { return as_double(item, "each of " + name); });
  return numbers;
}

// One number is everyone's. So many as the table has players are theirs, as in a simulation.
std::vector<std::vector<Chips>> as_stack_sets(py::handle value, const std::vector<int>& players) {
  const auto as_set = [](py::handle one) {
    return is_sequence(one) ? as_chips_by_seat(one, "stacks")
                            : std::vector{as_int64(one, "stacks")};
  };
  if (!is_sequence(value)) return {as_set(value)};
  const py::tuple items = as_items(value, "stacks", detail::TrainingConfig::kMostGames);
  if (items.empty()) throw Error("stacks is an empty list: for deep stacks, leave it out");
  const auto is_their_number = [&](int size) { return std::cmp_equal(size, items.size()); };
  std::vector<std::vector<Chips>> sets;
  bool is_flat = true;
  for (const py::handle item : items) {
    sets.push_back(as_set(item));
    is_flat = is_flat && !is_sequence(item);
  }
  if (is_flat && std::ranges::all_of(players, is_their_number)) return {as_set(items)};
  return sets;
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
  std::optional<AnyPlayer> opponent;
  int threads;
  detail::TrainingConfig config;
  std::unique_ptr<Trainer> trainer;
};

Training begin_training(const py::tuple& players, py::handle deals, py::handle rules,
                        py::handle stacks, py::handle start, const py::object& against,
                        py::handle seed, py::handle threads) {
  TrainOptions options{.players = {},
                       .deals = as_int64(deals, "deals"),
                       .seed = as_seed(seed),
                       .threads = as_threads(threads)};
  for (const py::handle size : players) options.players.push_back(as_int(size, "players"));
  if (is_sequence(rules)) {
    for (const py::handle one : as_items(rules, "rules", detail::TrainingConfig::kMostGames))
      options.spread.push_back(as_rules(one));
    if (options.spread.empty()) throw Error("rules is an empty list: give at least one");
  } else if (!rules.is_none()) {
    options.rules = as_rules(rules);
  }
  if (!stacks.is_none()) options.stacks = as_stack_sets(stacks, options.players);
  if (!start.is_none()) options.start = start.cast<Strategy>();
  if (!against.is_none()) options.against = player_of(against);
  const detail::TrainingConfig config = detail::config_for(options);
  return {against, options.against, options.threads, config,
          std::make_unique<Trainer>(config, options.against, options.start)};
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
    if (self.opponent && needs_gil(*self.opponent)) {
      work(report);
    } else {
      gil.without([&] { work([&] { gil.now_and_then(report); }); });
    }
  });
  if (failure) raise_failure(blame, failure);
}

// The checkpoint has all that the run began from, whatever start it is given now.
void resume_training(Training& self, TrainingCheckpoint& saved) {
  if (self.config.start && saved.config().start) {
    self.config.start = saved.config().start;
    self.trainer = std::make_unique<Trainer>(self.config, self.opponent, std::nullopt);
  }
  saved.restore(*self.trainer);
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
           [](const Strategy& self, py::handle accuracy, py::handle street) {
             return self.with_search(as_double(accuracy, "accuracy"), as_int(street, "street"));
           })
      .def("without_search",
           [](const Strategy& self) { return Strategy(detail::parts_of(self).charts); })
      .def("with_style",
           [](const Strategy& self, py::handle looseness, py::handle aggression, py::handle noise) {
             return self.with_style({as_setting(looseness, "looseness"),
                                     as_setting(aggression, "aggression"),
                                     as_setting(noise, "noise")});
           })
      .def("style",
           [](const Strategy& self) {
             const auto& [looseness, aggression, noise] = self.style();
             return py::make_tuple(float_tuple(looseness), float_tuple(aggression),
                                   float_tuple(noise));
           })
      .def("gaps_at",
           [](const Strategy& self, py::handle view) { return self.gaps_at(as_view(view)); })
      .def("search",
           [](const Strategy& self) {
             return py::make_tuple(detail::parts_of(self).accuracy, detail::parts_of(self).street);
           })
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
      .def("resume", resume_training)
      .def("strategy", [](const Training& self) { return self.trainer->strategy(); });
  module.def("begin_training", begin_training);
}

}  // namespace razz::bindings
