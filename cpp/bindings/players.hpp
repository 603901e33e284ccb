#pragma once

#include <exception>
#include <memory>

#include "python.hpp"
#include "razz/error.hpp"
#include "sim/entrant.hpp"

namespace razz::bindings {

/// Python's hold on a batch's columns.
struct SharedColumns {
  std::shared_ptr<detail::Columns> columns;
};

/// `player` must outlive it. Unless it is native, it needs the GIL.
detail::Entrant entrant_of(py::handle player);

/// Throws what stopped a run. A player's failure goes to `blame(player, number, cause)`, which
/// raises the Python error for it.
[[noreturn]] void raise_failure(py::handle blame, const std::exception_ptr& failure);

}  // namespace razz::bindings
