#include "razz/batch.hpp"

#include "areas.hpp"
#include "from_python.hpp"
#include "gil.hpp"
#include "razz/error.hpp"
#include "system/backend.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

// razz.evaluate_batch has explained any misfit to the user. This check only keeps memory safe.
void evaluate_rows(const py::array& ids, py::array_t<Low, py::array::c_style> out,
                   py::handle threads, std::string_view backend_name) {
  if (ids.ndim() != 2 || out.size() != ids.shape(0)) throw Error("the arrays do not fit");
  const detail::IdTable table{.data = ids.data(),
                              .rows = static_cast<std::size_t>(ids.shape(0)),
                              .width = as_int(py::int_(ids.shape(1)), "the width of a row"),
                              .row_stride = ids.strides(0),
                              .column_stride = ids.strides(1),
                              .id_bytes = static_cast<int>(ids.itemsize()),
                              .is_signed = ids.dtype().kind() == 'i'};
  Low* const lows = out.mutable_data();
  const int thread_count = as_threads(threads);
  Gil().without([&] { detail::evaluate_table(table, lows, thread_count, backend_name); });
}

}  // namespace

void bind_batch(py::module_& module) {
  module.def("evaluate_rows", evaluate_rows, py::arg("ids"), py::arg("out").noconvert(),
             py::arg("threads"), py::arg("backend"));
  module.def("backend", backend,
             "The instruction set in use: 'avx512', 'avx2', 'neon' or 'scalar'.");
  module.def("backends", [] {
    return tuple_of(detail::usable_backends(),
                    [](detail::Backend one) { return py::str(name_of(one)); });
  });
  module.def("use_backend",
             [](std::string_view name) { detail::use_backend(detail::backend_named(name)); });
}

}  // namespace razz::bindings
