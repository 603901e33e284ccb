#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <span>

#include "agent/agent.hpp"
#include "python.hpp"
#include "razz/error.hpp"

namespace razz::bindings {

/// Python's hold on a batch's columns.
struct SharedColumns {
  std::shared_ptr<detail::Columns> columns;
};

/// `player` must outlive it. Unless it is native, it needs the GIL.
detail::Entrant entrant_of(py::handle player);
std::vector<detail::Entrant> entrants_of(const py::tuple& players);

/// Calls `work(natively)`, which is without the GIL if every entrant is native and `may_be_native`.
/// First it sets `watch`, which sees to signals and tells `progress`, or None, how much is done.
void run_with(std::span<const detail::Entrant> entrants, std::function<void(std::int64_t)>& watch,
              py::handle progress, py::handle blame, const std::function<void(bool)>& work,
              bool may_be_native = true);

/// Throws what stopped a run. A player's failure goes to `blame(player, number, cause)`, which
/// raises the Python error for it.
[[noreturn]] void raise_failure(py::handle blame, const std::exception_ptr& failure);

}  // namespace razz::bindings
