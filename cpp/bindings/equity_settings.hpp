#pragma once

#include "equity/query.hpp"
#include "from_python.hpp"
#include "gil.hpp"

namespace razz::bindings {

/// Works with the GIL released. `options` is (method, samples, seed, threads).
template <class Solve>
auto answer(Solve solve, const detail::EquityQuery& query, const py::tuple& options) {
  Gil gil;
  const detail::EquitySettings checked{
      .method = static_cast<EquityMethod>(as_choice(options[0], "method", detail::kMethodNames)),
      .samples =
          options[1].is_none() ? std::nullopt : std::optional(as_int64(options[1], "samples")),
      .seed = as_seed(options[2]),
      .threads = as_threads(options[3]),
      .progress = [&gil](auto...) { gil.now_and_then(check_signals); }};
  decltype(solve(query, checked)) result;
  gil.without([&] { result = solve(query, checked); });
  return result;
}

}  // namespace razz::bindings
