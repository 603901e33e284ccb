#include "from_python.hpp"

#include "analysis/prize_model.hpp"
#include "cards/card_reader.hpp"
#include "game/moves.hpp"
#include "razz/error.hpp"
#include "razz/seats.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"

namespace razz::bindings {
namespace {

// Where a NumPy masked array's first hidden item is. Converting it would use what lies beneath.
std::optional<std::size_t> first_masked(py::handle value) {
  if (Py_TYPE(value.ptr()) == py::detail::npy_api::get().PyArray_Type_) return std::nullopt;
  if (!py::isinstance<py::array>(value) || !py::hasattr(value, "mask")) return std::nullopt;
  const py::object mask = py::module_::import("numpy.ma").attr("getmaskarray")(value);
  if (!mask.attr("any")().cast<bool>()) return std::nullopt;
  return mask.attr("argmax")().cast<std::size_t>();
}

// Anything that indexes counts, NumPy's integers too, but True is surely a mistake.
py::object as_python_int(py::handle value, std::string_view name) {
  if (PyBool_Check(value.ptr()) || PyIndex_Check(value.ptr()) == 0) {
    wrong_type(name, "an integer", value);
  }
  if (!PyLong_Check(value.ptr()) && first_masked(value)) {
    throw Error(std::string(name) + " is masked out");
  }
  auto number = py::reinterpret_steal<py::object>(PyNumber_Index(value.ptr()));
  if (!number) {
    if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw py::error_already_set();
    PyErr_Clear();  // an array has the method, but only a single integer honours it
    wrong_type(name, "an integer", value);
  }
  return number;
}

std::string digits_of(const py::object& number) {
  return number.attr("bit_length")().cast<std::size_t>() > 256 ? "a huge number"
                                                               : std::string(py::str(number));
}

}  // namespace

bool is_sequence(py::handle value) {
  // Bytes are refused: b"23" would quietly read as the ids 50 and 51.
  return PySequence_Check(value.ptr()) != 0 && !PyUnicode_Check(value.ptr()) &&
         !PyBytes_Check(value.ptr()) && !PyByteArray_Check(value.ptr());
}

void wrong_type(std::string_view name, std::string_view wanted, py::handle value) {
  const char* found = PyType_Check(value.ptr()) ? "a class" : Py_TYPE(value.ptr())->tp_name;
  throw py::type_error(std::string(name) + " must be " + std::string(wanted) + ", not " + found);
}

std::int64_t as_int64(py::handle value, std::string_view name) {
  const py::object number = as_python_int(value, name);
  int overflow = 0;
  const std::int64_t result = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
  if (overflow != 0) throw Error(std::string(name) + " is far out of range: " + digits_of(number));
  return result;
}

int as_int(py::handle value, std::string_view name, int least, int most) {
  const std::int64_t number = as_int64(value, name);
  if (least == std::numeric_limits<int>::min() && (number < least || number > most)) {
    throw Error(std::string(name) + " is far out of range: " + std::to_string(number));
  }
  detail::check_range(name, number, least, most);
  return static_cast<int>(number);
}

bool as_bool(py::handle value, std::string_view name) {
  py::detail::make_caster<bool> strict;  // takes bool and numpy.bool alone
  if (!strict.load(value, false)) wrong_type(name, "True or False", value);
  return py::detail::cast_op<bool>(strict);
}

std::uint64_t as_seed(py::handle value) {
  const py::object number = as_python_int(value, "seed");
  const std::uint64_t seed = PyLong_AsUnsignedLongLong(number.ptr());
  if (PyErr_Occurred() != nullptr) {
    PyErr_Clear();
    throw Error("seed must be 0 to 2**64 - 1, not " + digits_of(number));
  }
  return seed;
}

std::optional<std::uint64_t> as_seed_or_none(py::handle value) {
  return value.is_none() ? std::nullopt : std::optional(as_seed(value));
}

std::optional<Turn> as_turn(py::handle value) {
  return value.is_none() ? std::nullopt : std::optional(as_int64(value, "turn"));
}

int as_viewer(py::handle value, int seats) {
  return value.is_none() ? kNoSeat : as_int(value, "seat", 0, seats - 1);
}

Dealing as_dealer(py::handle value) {
  return static_cast<Dealing>(as_choice(value, "dealer", detail::kDealerNames));
}

Showdown as_showdown(py::handle value) {
  return static_cast<Showdown>(as_choice(value, "showdown", detail::kShowdownNames));
}

int as_threads(py::handle value) {
  return value.is_none() ? 0 : as_int(value, "threads", 1, detail::kMaxThreads);
}

double as_double(py::handle value, std::string_view name) {
  if (PyBool_Check(value.ptr())) wrong_type(name, "a number", value);
  const double number = PyFloat_AsDouble(value.ptr());
  if (PyErr_Occurred() == nullptr) return number;
  const bool is_huge = PyErr_ExceptionMatches(PyExc_OverflowError) != 0;
  if (!is_huge && PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw py::error_already_set();
  PyErr_Clear();
  if (is_huge) throw Error(std::string(name) + " is far out of range");
  wrong_type(name, "a number", value);
}

std::string_view as_text(py::handle value, std::string_view name) {
  if (!PyUnicode_Check(value.ptr())) wrong_type(name, "text", value);
  Py_ssize_t size = 0;
  const char* text = PyUnicode_AsUTF8AndSize(value.ptr(), &size);
  if (text == nullptr) {
    if (PyErr_ExceptionMatches(PyExc_UnicodeError) == 0) throw py::error_already_set();
    PyErr_Clear();
    throw Error(std::string(name) + " must be valid Unicode text; check its encoding");
  }
  return {text, static_cast<std::size_t>(size)};
}

std::string_view as_json(py::handle value, std::string_view name) {
  if (!PyBytes_Check(value.ptr())) return as_text(value, name);
  return {PyBytes_AS_STRING(value.ptr()), static_cast<std::size_t>(PyBytes_GET_SIZE(value.ptr()))};
}

std::size_t as_choice(py::handle value, std::string_view name,
                      std::span<const std::string_view> names) {
  return detail::index_among(names, name, as_text(value, name));
}

py::tuple as_items(py::handle value, std::string_view name, std::size_t most) {
  if (!is_sequence(value)) wrong_type(name, "a list or tuple", value);
  const std::size_t size = py::len(value);
  if (size > most) {
    throw Error(std::string(name) + " may hold at most " + std::to_string(most) + " items, not " +
                std::to_string(size));
  }
  // A copy of known length: reading one item may run code that changes the sequence.
  py::tuple items(size);
  for (std::size_t i = 0; i < size; ++i) items[i] = py::reinterpret_borrow<py::sequence>(value)[i];
  return items;
}

namespace {

detail::CardReader read_cards(py::handle value, Suits suits) {
  detail::CardReader reader(suits);
  if (PyUnicode_Check(value.ptr())) {
    reader.add_text(as_text(value, "cards"));
    return reader;
  }
  if (!is_sequence(value)) wrong_type("cards", "text, or a sequence of ids or strings", value);
  for (const py::handle item : as_items(value, "cards", kDeckSize)) {
    if (!PyUnicode_Check(item.ptr())) {
      reader.add_id(as_int64(item, "a card id"));
    } else if (const std::string_view text = as_text(item, "cards"); reader.add_text(text) != 1) {
      throw Error(detail::quote(text) + " is not one card: give one card to each item, or all " +
                  "of them as one text");
    }
  }
  return reader;
}

}  // namespace

Cards as_cards(py::handle value, Suits suits) { return read_cards(value, suits).finish(); }

Cards as_written_cards(py::handle value) { return read_cards(value, Suits::optional).as_written(); }

Holding as_written_hand(py::handle value) {
  Holding cards;
  for (const py::handle card : as_items(value, "a hand that is not text", 7)) {
    cards.push_back(card.is_none() ? kUnseen : as_written_cards(py::make_tuple(card))[0]);
  }
  return cards;
}

std::string as_cards_text(py::handle value, std::string_view name) {
  if (value.is_none()) return "";
  if (PyUnicode_Check(value.ptr())) return std::string(as_text(value, name));
  if (!is_sequence(value)) wrong_type(name, "text, or a sequence of ids or strings", value);
  return detail::names_of(as_written_cards(value));
}

std::string as_hand_text(py::handle value) {
  return PyUnicode_Check(value.ptr()) ? std::string(as_text(value, "a hand"))
                                      : detail::names_of(as_written_hand(value));
}

Card as_card(py::handle value) {
  return value.is_none() ? kUnseen : as_cards(py::make_tuple(value), Suits::required)[0];
}

Cards as_shown(py::handle value) {
  return value.is_none() ? Cards() : as_cards(value, Suits::required);
}

Holding as_holding(py::handle value) {
  Holding cards;
  for (const py::handle item : as_items(value, "a player's cards", 7)) {
    cards.push_back(
        item.is_none() ? kUnseen : static_cast<Card>(as_int(item, "a card id", 0, kDeckSize - 1)));
  }
  return cards;
}

std::vector<Chips> as_chips_by_seat(py::handle value, std::string_view name) {
  const py::tuple items = as_items(value, name, kMaxSeats);
  const std::string each = "each of " + std::string(name);
  std::vector<Chips> chips;
  chips.reserve(items.size());
  for (const py::handle item : items) chips.push_back(as_int64(item, each));
  return chips;
}

const Rules& as_rules(py::handle value) {
  if (!py::isinstance<Rules>(value)) wrong_type("rules", "a razz.Rules", value);
  return value.cast<const Rules&>();
}

const Snapshot& as_view(py::handle value) {
  if (!py::isinstance<Snapshot>(value)) wrong_type("view", "a razz.View", value);
  return value.cast<const Snapshot&>();
}

std::vector<double> as_prizes(py::handle value) {
  std::vector<double> prizes;
  for (const py::handle prize : as_items(value, "prizes", detail::kMostInIcm))
    prizes.push_back(as_double(prize, "a prize"));
  if (prizes.empty()) throw Error("prizes is empty: give at least that for first place");
  return prizes;
}

detail::Match as_match(int players, py::handle rules, py::handle stacks, py::handle seed,
                       py::handle duplicate) {
  const Rules own = rules.is_none() ? Rules() : as_rules(rules);
  return {
      players, own,
      stacks.is_none() ? detail::default_stacks(own, players) : as_chips_by_seat(stacks, "stacks"),
      as_seed(seed), as_bool(duplicate, "duplicate")};
}

Action as_action(py::handle value, std::string_view name) {
  if (PyIndex_Check(value.ptr()) == 0) wrong_type(name, "a razz.Action", value);
  return detail::action_numbered(as_int64(value, name));
}

py::array as_action_array(py::handle value, std::size_t count) {
  if (!is_sequence(value) && !py::hasattr(value, "__array__")) {
    wrong_type("actions", "an array of integers", value);
  }
  py::array given(py::reinterpret_borrow<py::object>(value));
  if (given.ndim() != 1 || std::cmp_not_equal(given.size(), count)) {
    throw Error("actions must have the shape (" + std::to_string(count) +
                ",), with one for each table; not " + std::string(py::str(given.attr("shape"))));
  }
  if (given.dtype().kind() != 'i' && given.dtype().kind() != 'u') {
    throw py::type_error("actions must be integers, not " + std::string(py::str(given.dtype())));
  }
  if (const std::optional<std::size_t> row = first_masked(value)) throw MaskedAction(*row);
  return given;
}

std::vector<std::int64_t> numbers_in(const py::array& actions, std::size_t count) {
  std::vector<std::int64_t> copy = items_in<std::int64_t>(actions);
  copy.resize(count);
  return copy;
}

}  // namespace razz::bindings
