#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "python.hpp"
#include "razz/action.hpp"
#include "razz/error.hpp"
#include "razz/event.hpp"
#include "razz/hand.hpp"
#include "razz/seats.hpp"

namespace razz::detail {
struct Step;
}

namespace razz::bindings {

/// What razz._base.types defines, looked up once. None of it is ever freed.
struct Types {
  py::handle razz_error;
  py::handle illegal_action;
  py::handle event;
  py::handle pot;
  py::handle option;
  py::handle event_kinds;                   // a tuple of the enum's members, in C++ order
  py::handle step_kinds;                    // likewise, of their names
  std::array<py::handle, 8> legal_actions;  // by LegalActions::bits
};

void load_types();
const Types& types();
/// Raises an exception of this type, with the error's message and code.
void set_error(py::handle type, const Error& error);
py::tuple pot_tuple(const Pots& pots);
py::tuple option_tuple(const Options& options);
/// Of an enum in razz._base.types, by their values.
py::tuple members_of(const std::string& name, std::span<const std::string_view> values);

template <class Enum>
py::object member(py::handle members, Enum value) {
  return py::reinterpret_borrow<py::tuple>(members)[static_cast<std::size_t>(value)];
}

template <class Items, class Convert>
py::tuple tuple_of(const Items& items, Convert convert) {
  py::tuple tuple(items.size());
  std::size_t index = 0;
  for (const auto& item : items) tuple[index++] = convert(item);
  return tuple;
}

template <class Items>
py::tuple int_tuple(const Items& items) {
  return tuple_of(items, [](std::int64_t item) { return py::int_(item); });
}

inline py::tuple float_tuple(std::span<const double> values) {
  return tuple_of(values, [](double value) { return py::float_(value); });
}

/// A NumPy array that holds a copy.
template <class Items>
py::object array_of(const Items& items) {
  using Item = std::ranges::range_value_t<Items>;
  py::array_t<Item> array(static_cast<py::ssize_t>(items.size()));
  std::ranges::copy(items, array.mutable_data());
  return array;
}

template <class Integer>
py::object int_or_none(const std::optional<Integer>& value) {
  return value ? py::object(py::int_(std::int64_t{*value})) : py::none();
}

py::object seat_or_none(int seat);
/// None, or the kind and the seat.
py::object wait_or_none(const std::optional<Wait>& wait);
py::tuple card_tuple(std::span<const Card> cards);
/// Of cards as they were written.
py::tuple name_tuple(std::span<const Card> cards);
py::tuple event_tuple(std::span<const Event> events);
/// As in a razz.history._transcript.Transcript.
py::tuple step_tuple(const detail::Step& step);
py::object action_tuple(LegalActions legal);

/// For pickle and copy. It needs `py::pickle`, and without that raises TypeError.
py::tuple reduce_to_state(const py::object& self);

template <class T>
py::class_<T> private_class(py::module_& module, const char* name, const char* doc = "") {
  py::class_<T> type(module, name, py::is_final(), doc);
  // Given an object from a bare `__new__`, pybind11 would allocate a T and use it unconstructed.
  py::detail::get_type_info(typeid(T))->operator_new = [](std::size_t) -> void* {
    throw py::type_error("this object was never initialised");
  };
  // In the oldest two protocols, Python's default would build pybind11's base object, which aborts.
  type.def("__reduce__", reduce_to_state);
  return type;
}

/// Defines a class that users know as razz.NAME.
template <class T>
py::class_<T> public_class(py::module_& module, const char* name, const char* doc) {
  py::class_<T> type = private_class<T>(module, name, doc);
  type.attr("__module__") = "razz";
  return type;
}

/// A read-only property that a game loop asks for at every turn. It goes round pybind11's
/// dispatcher, which costs many times what such an answer does. `Get` is a lambda of its own.
template <class T, class Get>
void quick_property(py::class_<T>& type, const char* name, Get /*get*/) {
  const auto call = [](PyObject* /*module*/, PyObject* self) -> PyObject* {
    try {
      py::detail::make_caster<T> object;
      if (!object.load(self, false)) throw py::type_error("this is another class's property");
      return py::object(Get{}(py::detail::cast_op<const T&>(object))).release().ptr();
    } catch (const std::exception&) {
      py::detail::try_translate_exceptions();
      return nullptr;
    }
  };
  static PyMethodDef method{name, call, METH_O, nullptr};
  const auto getter = py::reinterpret_steal<py::object>(PyCFunction_New(&method, nullptr));
  if (!getter) throw py::error_already_set();
  type.attr(name) = py::module_::import("builtins").attr("property")(getter);
}

/// A pickle's state as it is written now, by that function of razz._formats.migrations.
py::object migrated(const char* kind, py::handle state);

inline py::array_t<float> grid_array(const std::vector<std::array<float, 3>>& rows) {
  return py::array_t<float>({rows.size(), std::size_t{3}}, rows.front().data());
}

}  // namespace razz::bindings
