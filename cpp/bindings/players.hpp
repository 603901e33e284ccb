#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <span>

#include "agent/lineup.hpp"
#include "python.hpp"
#include "razz/advice.hpp"
#include "razz/error.hpp"

namespace razz::bindings {

/// Python's hold on a batch's columns.
struct SharedColumns {
  std::shared_ptr<detail::Columns> columns;
};

/// `player` must outlive it. Unless its agent is thread-safe, that needs the GIL.
AnyPlayer player_of(py::handle player);
std::vector<AnyPlayer> players_of(const py::tuple& players);
inline bool needs_gil(const AnyPlayer& player) {
  return !detail::agent_of(player)->traits().is_thread_safe;
}

/// Of a razz._analysis.advice.Request.
AdviceOptions advice_options_in(py::handle request);

/// Calls `work`, without the GIL unless it is to `keep_gil`. First it sets `watch`, which sees to
/// signals and tells `progress`, or None, how much is done.
void run_with(bool keep_gil, std::function<void(std::int64_t)>& watch, py::handle progress,
              py::handle blame, const std::function<void()>& work);

/// Throws what stopped a run. A player's failure goes to `blame(player, number, cause)`, which
/// raises the Python error for it.
[[noreturn]] void raise_failure(py::handle blame, const std::exception_ptr& failure);

}  // namespace razz::bindings
