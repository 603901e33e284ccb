#include "razz/rules.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <vector>

#include "areas.hpp"
#include "formats/fields.hpp"
#include "from_python.hpp"
#include "game/rules_fields.hpp"
#include "system/text.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

using detail::RulesField;
using FieldKind = RulesField::Kind;

// The choices of tie_break are the enum TieBreak, and so on. With no enum they are plain text.
py::tuple choices_of(const RulesField& field) {
  const py::str name = py::str(field.name).attr("title")().attr("replace")("_", "");
  if (py::hasattr(py::module_::import("razz._base.types"), name))
    return members_of(name, field.choices);
  return tuple_of(field.choices, [](std::string_view choice) { return py::str(choice); });
}

py::object get(const RulesField& field, const Rules& rules) {
  const RulesField::Value value = field.get(rules);
  if (field.kind == FieldKind::flag) return py::bool_(value == 1);
  if (field.kind != FieldKind::choice) return int_or_none(value);
  // Looked up once, and never freed.
  static std::map<const RulesField*, py::handle> choices;
  if (!choices.contains(&field)) choices.emplace(&field, choices_of(field).release());
  return member(choices.at(&field), value.value_or(0));
}

std::int64_t value_from(const RulesField& field, py::handle value) {
  if (field.kind == FieldKind::flag) return as_bool(value, field.name) ? 1 : 0;
  if (field.kind != FieldKind::choice) return as_int64(value, field.name);
  return static_cast<std::int64_t>(as_choice(value, field.name, field.choices));
}

std::string field_names() {
  std::string names;
  for (const RulesField& field : detail::rules_fields()) {
    names.append(names.empty() ? "" : ", ").append(field.name);
  }
  return names;
}

}  // namespace

py::dict keywords_of(const Rules& rules) {
  py::dict fields;
  for (const RulesField& field : detail::rules_fields()) {
    fields[field.name] = get(field, rules);
  }
  return fields;
}

Rules rules_from_keywords(const py::dict& given) {
  const std::span<const RulesField> fields = detail::rules_fields();
  std::vector<RulesField::Value> values(fields.size());
  // A copy, since reading one value may run code that changes the rest.
  for (const auto [key, value] : py::dict(given.attr("copy")())) {
    const std::string_view name = as_text(key, "a field's name");
    const auto field = std::ranges::find(fields, name, &RulesField::name);
    if (field == fields.end()) {
      throw py::type_error("Rules has no field " + detail::quote(name) + "; it has " +
                           field_names());
    }
    if (!value.is_none()) values[field - fields.begin()] = value_from(*field, value);
  }
  return detail::rules_with(values);
}

namespace {

std::string documentation() {
  std::string text = "The stakes and house rules. Each is a keyword.\n";
  for (const RulesField& field : detail::rules_fields()) {
    text.append("\n").append(field.name).append(": ").append(field.about);
  }
  return text;
}

py::tuple describe_field(const RulesField& field) {
  constexpr std::array kKinds{"stake", "number", "limit", "flag", "choice"};
  return py::make_tuple(
      field.name, kKinds.at(static_cast<std::size_t>(field.kind)), field.about,
      tuple_of(field.choices, [](std::string_view name) { return py::str(name); }), field.version);
}

Rules unpickled_rules(const py::object& state) {
  const Rules rules =
      detail::json::rules_alone_from(as_json(migrated("rules_pickle", state), "a pickle"));
  validate(rules);
  return rules;
}

// The rarer options, which came later, are shown only where they are set.
std::string rules_repr(const Rules& rules) {
  std::string text;
  for (const RulesField& field : detail::rules_fields()) {
    if (field.version > 1 && field.get(rules) == field.get(Rules())) continue;
    const py::object value = get(field, rules);
    const std::string shown = py::str(value);
    text += (text.empty() ? "" : ", ") + std::string(field.name) + '=' +
            (PyUnicode_Check(value.ptr()) ? detail::quote(shown) : shown);
  }
  return "Rules(" + text + ')';
}

}  // namespace

void bind_rules(py::module_& module) {
  auto type = public_class<Rules>(module, "Rules", documentation().c_str());
  for (const RulesField& field : detail::rules_fields()) {
    type.def_property_readonly(
        field.name, [&field](const Rules& rules) { return get(field, rules); }, field.about);
  }
  type.def(py::init([](const py::args& unnamed, const py::kwargs& given) {
        if (!unnamed.empty()) throw py::type_error("Rules takes keywords only: small_bet=10");
        return rules_from_keywords(given);
      }))
      .def("__repr__", rules_repr)
      .def(
          "__eq__", [](const Rules& a, const Rules& b) { return a == b; }, py::is_operator())
      .def("__hash__", [](const Rules& rules) { return py::hash(py::str(rules_repr(rules))); })
      .def(py::pickle([](const Rules& rules)
                          -> py::object { return py::str(detail::json::of_rules_alone(rules)); },
                      &unpickled_rules));
  module.attr("RULES_FIELDS") = tuple_of(detail::rules_fields(), describe_field);
  module.attr("FORMAT_VERSION") = detail::json::kVersion;
  module.def("rules_fields", keywords_of);
}

}  // namespace razz::bindings
