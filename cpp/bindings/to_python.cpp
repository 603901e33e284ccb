#include "to_python.hpp"

#include <string>

#include "cards/card_reader.hpp"
#include "game/moves.hpp"
#include "razz/error.hpp"
#include "replay/record.hpp"

namespace razz::bindings {
namespace {

Types& loaded_types() {
  static Types loaded;
  return loaded;
}

}  // namespace

const Types& types() { return loaded_types(); }

py::tuple members_of(const std::string& name, std::span<const std::string_view> values) {
  const py::object type = py::module_::import("razz._base.types").attr(name.c_str());
  return tuple_of(values, [&](std::string_view text) { return type(text); });
}

void load_types() {
  const py::module_ module = py::module_::import("razz._base.types");
  const auto keep = [&](const char* name) { return py::object(module.attr(name)).release(); };
  Types& loaded = loaded_types();
  loaded.razz_error = keep("RazzError");
  loaded.illegal_action = keep("IllegalAction");
  loaded.event = keep("Event");
  loaded.pot = keep("Pot");
  loaded.option = keep("Option");
  loaded.event_kinds = members_of("EventKind", detail::kEventNames).release();
  loaded.step_kinds =
      tuple_of(detail::kStepNames, [](std::string_view name) { return py::str(name); }).release();
  for (unsigned bits = 0; bits < loaded.legal_actions.size(); ++bits) {
    py::list actions;
    for (unsigned action = 0; action < 3; ++action) {
      if ((bits >> action & 1) != 0) actions.append(module.attr("Action")(action));
    }
    loaded.legal_actions[bits] = py::tuple(actions).release();
  }
}

void set_error(py::handle type, const Error& error) {
  py::set_error(type, type(error.what(), py::arg("code") = name_of(error.code())));
}

py::object seat_or_none(int seat) {
  return seat == kNoSeat ? py::object(py::none()) : py::int_(seat);
}

py::object wait_or_none(const std::optional<Wait>& wait) {
  if (!wait) return py::none();
  return py::make_tuple(detail::kWaitNames.at(static_cast<std::size_t>(wait->kind)),
                        seat_or_none(wait->seat));
}

py::tuple card_tuple(std::span<const Card> cards) {
  return tuple_of(cards, [](Card card) {
    return card == kUnseen ? py::object(py::none()) : py::int_(int{card});
  });
}

py::tuple name_tuple(std::span<const Card> cards) {
  return tuple_of(cards, [](Card card) { return py::str(detail::name_of(card)); });
}

py::tuple event_tuple(std::span<const Event> events) {
  return tuple_of(events, [](const Event& event) {
    return types().event(member(types().event_kinds, event.kind), event.street,
                         seat_or_none(event.seat), event.amount, card_tuple(event.cards));
  });
}

py::tuple pot_tuple(const Pots& pots) {
  return tuple_of(pots, [](const Pot& pot) {
    return types().pot(pot.amount, int_tuple(pot.seats), int_tuple(pot.winners), pot.rake);
  });
}

py::tuple option_tuple(const Options& options) {
  return tuple_of(options, [](const Option& option) {
    return types().option(member(action_tuple({true, true}), option.action),
                          member(types().event_kinds, option.verb), option.cost, option.all_in);
  });
}

py::tuple step_tuple(const detail::Step& step) {
  return py::make_tuple(member(types().step_kinds, step.kind), seat_or_none(step.seat),
                        int_or_none(step.amount), card_tuple(step.cards));
}

py::object action_tuple(LegalActions legal) {
  return py::reinterpret_borrow<py::object>(types().legal_actions[legal.bits()]);
}

py::tuple reduce_to_state(const py::object& self) {
  const py::type type = py::type::of(self);
  if (!py::hasattr(type, "__setstate__")) {
    throw py::type_error("cannot pickle a " + std::string(py::str(type.attr("__name__"))));
  }
  return py::make_tuple(py::module_::import("copyreg").attr("__newobj__"), py::make_tuple(type),
                        self.attr("__getstate__")());
}

py::object migrated(const char* kind, py::handle state) {
  return py::module_::import("razz._formats.migrations").attr(kind)(state);
}

}  // namespace razz::bindings
