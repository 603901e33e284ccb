#pragma once

#include <chrono>
#include <exception>

#include "python.hpp"

namespace razz::bindings {

/// Raises what a pending signal's handler raises, such as KeyboardInterrupt. It needs the GIL.
inline void check_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

/// Spaces out the visits to Python that long work makes, for signals and progress. Beside a busy
/// thread, each waits 5 ms for the GIL.
class Throttle {
 public:
  /// True about twenty times a second.
  bool is_due() {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_ < std::chrono::milliseconds(45)) return false;
    last_ = now;
    return true;
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

/// Runs C++ with the GIL released.
class Gil {
 public:
  template <class Work>
  void without(Work work) {
    thread_ = PyEval_SaveThread();
    const std::exception_ptr failure = attempt(work);
    take();
    if (failure) std::rethrow_exception(failure);
  }

  /// Calls back into Python, from the thread that is inside `without`.
  template <class Work>
  void with(Work work) {
    take();
    const std::exception_ptr failure = attempt(work);
    thread_ = PyEval_SaveThread();
    if (failure) std::rethrow_exception(failure);
  }

  /// The same, unless it did so just now.
  template <class Work>
  void now_and_then(Work work) {
    if (throttle_.is_due()) with(work);
  }

 private:
  void take() {
    attempt([this] { PyEval_RestoreThread(thread_); });
  }

  PyThreadState* thread_ = nullptr;
  Throttle throttle_;
};

/// A file's `read`, for work that runs inside `gil.without`.
inline auto source_from(const py::object& read, Gil& gil) {
  return [&read, &gil](std::size_t most) {
    std::string bytes;
    gil.with([&] {
      check_signals();
      bytes = py::bytes(read(most));
    });
    return bytes;
  };
}

}  // namespace razz::bindings
