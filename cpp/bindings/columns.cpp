// The arrays behind razz.Columns. Each is new, and owns its memory.
#include "agent/columns.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <type_traits>

#include "agent/decide.hpp"
#include "areas.hpp"
#include "from_python.hpp"
#include "gil.hpp"
#include "players.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

using detail::Columns;
using Column = Columns::Column;
using Bytes = py::array_t<std::uint8_t, py::array::c_style>;

// Making an array may run Python, and so another thread, which may ask for another column. So the
// array comes first.
template <class T, class Get>
py::array_t<T> column_array(const Columns& columns, Get get) {
  py::array_t<T> array(static_cast<py::ssize_t>(columns.size()));
  std::ranges::copy(get(), array.mutable_data());
  return array;
}

// With the decisions as the last axis, so that each of `get(i, j)` is in one piece.
template <class T, class Get>
py::array_t<T> table_of(const Columns& columns, int outer, int inner, Get get) {
  py::array_t<T> array(
      {py::ssize_t{outer}, py::ssize_t{inner}, static_cast<py::ssize_t>(columns.size())});
  T* out = array.mutable_data();
  for (int i = 0; i < outer; ++i) {
    for (int j = 0; j < inner; ++j) out = std::ranges::copy(get(i, j), out).out;
  }
  return array;
}

Column column_in(const Bytes& array, const Columns& columns) {
  if (array.ndim() != 1 || std::cmp_not_equal(array.size(), columns.size())) {
    throw Error("an array must have one entry for each decision");
  }
  return {array.data(), columns.size()};
}

}  // namespace

void bind_columns(py::module_& module) {
  using In = const SharedColumns&;
  using Byte = std::uint8_t;
  // Ranks, counts and values are signed, so that a difference between two can be negative.
  using Number = std::int16_t;
  auto type = private_class<SharedColumns>(module, "Columns");
  const auto plain = [&type]<class T>(const char* name, std::span<const T> (Columns::*get)()) {
    type.def(name, [get](In in) {
      return column_array<std::conditional_t<std::is_same_v<T, Byte>, Number, T>>(
          *in.columns, [&] { return (*in.columns.*get)(); });
    });
  };
  plain("seat", &Columns::seat);
  plain("wagers", &Columns::wagers);
  plain("opponents", &Columns::opponents);
  plain("to_act", &Columns::to_act);
  plain("pot", &Columns::pot);
  plain("to_call", &Columns::to_call);
  plain("stack", &Columns::stack);
  plain("random", &Columns::random);

  const auto by_rank = [&type](const char* name, Column (Columns::*get)(int)) {
    type.def(name, [get](In in, py::handle k) {
      const int nth = as_int(k, "k", 1, 7);
      return column_array<Number>(*in.columns, [&] { return (*in.columns.*get)(nth); });
    });
  };
  by_rank("low", &Columns::low);
  by_rank("shown", &Columns::shown);
  by_rank("threat", &Columns::threat);

  type.def("shape",
           [](In in) {
             const Columns& own = *in.columns;
             return py::make_tuple(own.size(), own.street(), own.players());
           })
      .def("rules", [](In in) { return Rules(in.columns->rules()); })
      .def("is_legal",
           [](In in, py::handle given) {
             const Action action = as_action(given, "action");
             return column_array<Byte>(*in.columns, [&] { return in.columns->is_legal(action); });
           })
      .def("hole",
           [](In in) {
             return table_of<Byte>(*in.columns, 1, 3,
                                   [&](int, int index) { return in.columns->hole(index); });
           })
      .def("live",
           [](In in) {
             Columns& own = *in.columns;
             return table_of<Byte>(own, 1, own.players(),
                                   [&](int, int seat) { return own.live(seat); });
           })
      .def("boards",
           [](In in) {
             Columns& own = *in.columns;
             return table_of<Byte>(own, own.players(), 4,
                                   [&](int seat, int index) { return own.board(seat, index); });
           })
      .def("raises",
           [](In in) {
             Columns& own = *in.columns;
             return table_of<Number>(own, own.players(), 5, [&](int seat, int past) {
               return own.raises(seat, 3 + past);
             });
           })
      .def("value",
           [](In in) {
             py::array_t<Low> lows(static_cast<py::ssize_t>(in.columns->size()));
             in.columns->value(lows.mutable_data());
             return lows;
           })
      .def("outs",
           [](In in, const Bytes& top) {
             Columns& own = *in.columns;
             return column_array<Number>(own, [&] { return own.outs(column_in(top, own)); });
           })
      .def("choose",
           [](In in, const Bytes& raises, const Bytes& folds) {
             Columns& own = *in.columns;
             return column_array<Byte>(
                 own, [&] { return own.choose(column_in(raises, own), column_in(folds, own)); });
           })
      .def("decide",
           [](In in, py::handle player) {
             const AnyPlayer seated = player_of(player);
             py::array_t<Byte> actions(static_cast<py::ssize_t>(in.columns->size()));
             detail::decide(*detail::agent_of(seated), *in.columns,
                            reinterpret_cast<Action*>(actions.mutable_data()), check_signals);
             return actions;
           })
      .def("slice", [](In in, py::handle start, py::handle stop) {
        const int end = as_int(stop, "stop", 1, static_cast<int>(in.columns->size()));
        const int begin = as_int(start, "start", 0, end - 1);
        return SharedColumns{std::make_shared<Columns>(in.columns->slice(begin, end))};
      });
}

}  // namespace razz::bindings
