#include "players.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "agent/c_player.hpp"
#include "agent/decide.hpp"
#include "agent/observation.hpp"
#include "areas.hpp"
#include "from_python.hpp"
#include "gil.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

// The core asks a failure for its message inside a handler, where no Python may run. So this holds
// the player's exception, and has no message of its own.
struct Raised : std::exception {
  explicit Raised(py::error_already_set python) : error(std::move(python)) {}
  py::error_already_set error;
};

// `decide(at_fault)` gives the policy's answer. If it raises, the list names the row at fault.
template <class Decide>
void take_actions(detail::DecisionBatch& batch, const Decide& decide) {
  const std::size_t rows = batch.size();
  const py::list at_fault;
  py::array given;
  try {
    given = as_action_array(decide(at_fault), rows);
  } catch (const MaskedAction& masked) {
    batch.at_fault = masked.row;
    throw IllegalAction("its action is masked out");
  } catch (const py::error_already_set&) {
    if (!at_fault.empty()) batch.at_fault = at_fault[0].cast<std::size_t>();
    throw;
  }
  // Bytes, as `choose` gives, are actions as they stand.
  if (given.itemsize() == 1 && given.strides(0) == 1 && std::cmp_equal(given.size(), rows)) {
    std::memcpy(batch.actions.data(), given.data(), rows);
    std::uint8_t highest = 0;
    for (const Action action : batch.actions)
      highest = std::max(highest, static_cast<std::uint8_t>(action));
    if (highest <= static_cast<int>(Action::raise)) return;
  }
  const std::vector<std::int64_t> numbers = numbers_in(given, rows);
  for (std::size_t& row = batch.at_fault = 0; row < rows; ++row) {
    batch.actions[row] = detail::action_numbered(numbers[row]);
  }
}

void ask_on_observations(py::handle policy, detail::DecisionBatch& batch) {
  py::array_t<float> observations({batch.size(), detail::observation_size(batch.players())});
  py::array_t<bool> legal({batch.size(), std::size_t{3}});
  batch.observe(observations.mutable_data(), legal.mutable_data());
  take_actions(batch, [&](const py::list& at_fault) {
    return policy.attr("_decide")(observations, legal, at_fault);
  });
}

void ask_on_columns(py::handle policy, detail::DecisionBatch& batch) {
  batch.with_columns([&](std::shared_ptr<detail::Columns> columns) {
    take_actions(batch, [&](const py::list& at_fault) {
      return policy.attr("_decide")(SharedColumns{std::move(columns)}, at_fault);
    });
  });
}

void ask_on_views(py::handle function, detail::DecisionBatch& batch) {
  for (std::size_t& row = batch.at_fault; row < batch.size(); ++row) {
    batch.actions[row] = as_action(function(batch.snapshot(row)), "its answer");
  }
}

// A player that is written in Python.
class PythonAgent final : public detail::Agent {
 public:
  PythonAgent(py::handle player, Input input) : Agent({.input = input}), player_(player) {}

 private:
  void fill_actions(detail::DecisionBatch& batch) const override {
    try {
      switch (traits().input) {
        case Input::columns: ask_on_columns(player_, batch); break;
        case Input::observations: ask_on_observations(player_, batch); break;
        default: ask_on_views(player_, batch);
      }
    } catch (const py::error_already_set& error) {
      throw Raised(error);
    }
  }

  py::handle player_;
};

// While this thread is inside a compiled player: where to leave an exception that it could not
// raise.
thread_local std::exception_ptr* unraised = nullptr;

Action ask_compiled(const detail::CPlayer& player, const View& view) {
  std::exception_ptr failure;
  std::exception_ptr* const outer = std::exchange(unraised, &failure);
  const std::int32_t answer = player.answer(view);
  unraised = outer;
  if (failure) std::rethrow_exception(failure);
  return detail::action_numbered(answer);
}

bool fail_compiled_player(py::handle exception) {
  if (unraised == nullptr) return false;
  PyErr_SetObject(py::type::handle_of(exception).ptr(), exception.ptr());
  *unraised = std::make_exception_ptr(Raised(py::error_already_set()));
  return true;
}

// Passing through a Python function turns any cause into a Python exception.
py::error_already_set in_python(const std::exception_ptr& cause) {
  try {
    py::cpp_function([&cause] { std::rethrow_exception(cause); })();
  } catch (const py::error_already_set& error) {
    return error;
  }
  std::rethrow_exception(cause);
}

std::exception_ptr cause_of(const PlayerError& error) {
  try {
    std::rethrow_if_nested(error);
  } catch (const Raised& raised) {
    return std::make_exception_ptr(raised.error);
  } catch (const std::exception&) {
    return std::current_exception();
  }
  return std::make_exception_ptr(error);
}

}  // namespace

AnyPlayer player_of(py::handle player) {
  if (PyUnicode_Check(player.ptr())) {
    constexpr auto kNames = [] {
      std::array<std::string_view, detail::kPlayerNames.size() + 3> names{};
      std::ranges::copy(std::array{"expert", "solver", "master"},
                        std::ranges::copy(detail::kPlayerNames, names.begin()).out);
      return names;
    }();
    if (const std::string_view name = as_text(player, "a player");
        name.starts_with("expert:") || name.starts_with("solver:") || name.starts_with("master:"))
      throw Error("only a command takes a style in a name: use razz.expert().with_style(...)");
    const std::size_t place = as_choice(player, "a player", kNames);
    if (place < detail::kPlayerNames.size()) return static_cast<Player>(place);
    return py::module_::import("razz._policy.strategy")
        .attr("shipped")(kNames[place])
        .attr("_native")
        .cast<Strategy>();
  }
  const auto is = [player, kinds = py::module_::import("razz._sim.players")](const char* kind) {
    return py::isinstance(player, kinds.attr(kind));
  };
  if (is("Strategy")) return player.attr("_native").cast<Strategy>();
  if (is("NativePlayer")) {
    const auto [code, context] =
        player.attr("_take_seat")().cast<std::pair<std::uintptr_t, std::uintptr_t>>();
    const detail::CPlayer native{std::bit_cast<razz_decide_fn>(code),
                                 std::bit_cast<void*>(context)};
    return [native](const View& view) { return ask_compiled(native, view); };
  }
  using Input = detail::Agent::Input;
  Input input = is("BatchPolicy") ? Input::observations : Input::snapshots;
  if (is("ColumnPolicy")) input = Input::columns;
  return AnyPlayer(std::make_shared<PythonAgent>(player, input));
}

std::vector<AnyPlayer> players_of(const py::tuple& players) {
  std::vector<AnyPlayer> seated;
  for (const py::handle player : players) seated.push_back(player_of(player));
  return seated;
}

void bind_players(py::module_& module) {
  module.attr("PLAYERS") =
      tuple_of(detail::kPlayerNames, [](std::string_view name) { return py::str(name); });
  module.def("check_player", [](py::handle player) { player_of(player); });
  module.def("fail_compiled_player", fail_compiled_player);
  module.def("decide", [](py::handle player, py::handle view, py::handle random) {
    const Snapshot& seen = as_view(view);
    const std::optional<double> number =
        random.is_none() ? std::nullopt : std::optional(random.cast<double>());
    try {
      return static_cast<int>(detail::decide(*detail::agent_of(player_of(player)), seen, number));
    } catch (const Raised& raised) {
      throw raised.error;
    }
  });
}

void run_with(bool keep_gil, std::function<void(std::int64_t)>& watch, py::handle progress,
              py::handle blame, const std::function<void()>& work) {
  const auto report = [progress](std::int64_t done) {
    check_signals();
    if (!progress.is_none()) progress(done);
  };
  Throttle throttle;
  Gil gil;
  const std::exception_ptr failure = attempt([&] {
    if (!keep_gil) {
      watch = [&](std::int64_t done) { gil.now_and_then([&] { report(done); }); };
      gil.without(std::cref(work));
      return;
    }
    watch = [&](std::int64_t done) {
      if (!progress.is_none() && throttle.is_due()) report(done);
    };
    work();
  });
  watch = nullptr;
  if (failure) raise_failure(blame, failure);
}

void raise_failure(py::handle blame, const std::exception_ptr& failure) {
  // A thread that Python ends inside a handler would abort, so Python runs only after this one.
  int player = 0;
  std::int64_t number = 0;
  std::exception_ptr nested;
  try {
    std::rethrow_exception(failure);
  } catch (const PlayerError& error) {
    player = error.player();
    number = error.number();
    nested = cause_of(error);
  }
  const py::error_already_set cause = in_python(nested);
  if (cause.trace()) PyException_SetTraceback(cause.value().ptr(), cause.trace().ptr());
  blame(player, number, cause.value());
  std::rethrow_exception(failure);
}

}  // namespace razz::bindings
