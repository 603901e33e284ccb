#pragma once

#include "python.hpp"

namespace razz::bindings {

void bind_cards(py::module_& module);
void bind_batch(py::module_& module);
void bind_rules(py::module_& module);
void bind_view(py::module_& module);
void bind_hand(py::module_& module);
void bind_table(py::module_& module);
void bind_equity(py::module_& module);
void bind_ranges(py::module_& module);
void bind_solve(py::module_& module);
void bind_networks(py::module_& module);
void bind_odds(py::module_& module);
void bind_env(py::module_& module);
void bind_replay(py::module_& module);
void bind_columns(py::module_& module);
void bind_players(py::module_& module);
void bind_strategy(py::module_& module);
void bind_simulate(py::module_& module);
void bind_tournament(py::module_& module);
void bind_advice(py::module_& module);
void bind_review(py::module_& module);

}  // namespace razz::bindings
