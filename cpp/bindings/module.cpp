#include <exception>
#include <system_error>

#include "areas.hpp"
#include "razz/error.hpp"
#include "to_python.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace razz::bindings;

  // Arguments arrive as plain objects, for the sake of good errors. The stubs have their types.
  py::options options;
  options.disable_function_signatures();

  watch_for_exit();
  load_types();
  // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      if (thrown) std::rethrow_exception(thrown);
    } catch (const razz::IllegalAction& error) {
      set_error(types().illegal_action, error);
    } catch (const razz::Error& error) {
      set_error(types().razz_error, error);
    } catch (const std::system_error& error) {
      py::set_error(PyExc_OSError, error.what());
    }
  });

  module.attr("__version__") = RAZZ_VERSION;
  bind_cards(module);
  bind_batch(module);
  bind_rules(module);
  bind_view(module);
  bind_hand(module);
  bind_table(module);
  bind_equity(module);
  bind_ranges(module);
  bind_solve(module);
  bind_networks(module);
  bind_odds(module);
  bind_env(module);
  bind_replay(module);
  bind_columns(module);
  bind_players(module);
  bind_strategy(module);
  bind_simulate(module);
  bind_tournament(module);
  bind_advice(module);
  bind_review(module);
}
