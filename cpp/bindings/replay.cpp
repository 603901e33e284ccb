#include <algorithm>
#include <array>

#include "areas.hpp"
#include "from_python.hpp"
#include "game/backstage.hpp"
#include "record/record.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

using detail::Step;

std::optional<Chips> chips_or_none(py::handle value, std::string_view name) {
  return value.is_none() ? std::nullopt : std::optional(as_int64(value, name));
}

Step step_from(const py::tuple& step) {
  return {static_cast<Step::Kind>(as_choice(step[0], "a step", detail::kStepNames)),
          step[1].is_none() ? kNoSeat : as_int(step[1], "a seat"),
          chips_or_none(step[2], "an amount"), as_holding(step[3])};
}

py::tuple step_tuple(const Step& step) {
  return py::make_tuple(detail::kStepNames.at(static_cast<std::size_t>(step.kind)),
                        seat_or_none(step.seat), int_or_none(step.amount), card_tuple(step.cards));
}

// All of them for "dealer", and otherwise as a seat or a spectator saw them.
std::vector<Event> events_seen(const Hand& hand, py::handle viewer) {
  const bool is_dealer = PyUnicode_Check(viewer.ptr());
  const int seat = is_dealer ? kNoSeat : as_viewer(viewer, hand.view().players());
  std::vector<Event> events = detail::events_with_mucks(hand);
  for (Event& event : events) {
    if (!is_dealer) detail::hide_down_cards(event, seat);
  }
  return events;
}

// Returns the antes, whether they are trimmed, the stacks, the steps, and any house rules.
py::tuple record_of(const Hand& hand, py::handle viewer) {
  detail::Record record = detail::record_of(hand);
  if (!PyUnicode_Check(viewer.ptr())) record.steps = detail::steps_in(events_seen(hand, viewer));
  const bool stated = record.rules != detail::lenient_rules(record);
  return py::make_tuple(int_tuple(std::span(record.antes.amounts).first(record.stacks.size())),
                        record.antes.trimmed, int_tuple(record.stacks),
                        tuple_of(record.steps, step_tuple),
                        stated ? fields_of(record.rules) : py::dict());
}

// Takes a razz.history._transcript.Transcript. A refused step's index is left on the error.
Hand replay(py::handle transcript) {
  detail::Record record{
      .rules = {.small_bet = as_int64(transcript.attr("small_bet"), "small_bet"),
                .big_bet = as_int64(transcript.attr("big_bet"), "big_bet"),
                .bring_in = as_int64(transcript.attr("bring_in"), "bring_in")},
      .stacks = as_chips_by_seat(transcript.attr("stacks"), "stacks"),
      .winnings = as_chips_by_seat(transcript.attr("winnings"), "winnings"),
      .decimal_places = as_int(transcript.attr("decimal_places"), "decimal_places", 0, 18)};
  std::ranges::copy(as_chips_by_seat(transcript.attr("antes"), "antes"),
                    record.antes.amounts.begin());
  record.antes.trimmed = as_bool(transcript.attr("trim_antes"), "trim_antes");
  for (const py::handle payoff : as_items(transcript.attr("payoffs"), "payoffs", kMaxSeats)) {
    record.payoffs.push_back(chips_or_none(payoff, "a result"));
  }
  for (const py::handle step : transcript.attr("steps")) {
    record.steps.push_back(step_from(step.cast<py::tuple>()));
  }
  record.rules = detail::lenient_rules(record);
  if (const py::object house_rules = transcript.attr("house_rules"); py::len(house_rules) > 0) {
    const py::dict fields = fields_of(record.rules);
    fields.attr("update")(house_rules);
    record.rules = rules_from(fields);
  }
  std::optional<detail::BadStep> bad;
  try {
    return detail::replay(record);
  } catch (const detail::BadStep& refused) {
    bad = refused;
  }
  const py::object error = types().razz_error(bad->what());
  error.attr("_step") = bad->index();
  py::set_error(types().razz_error, error);
  throw py::error_already_set();
}

}  // namespace

void bind_replay(py::module_& module) {
  module.def("replay", replay, py::arg("transcript"));
  module.def("record_of", record_of);
  module.def("events_seen", [](const Hand& hand, py::handle viewer) {
    return event_tuple(events_seen(hand, viewer));
  });
  module.def("is_from_history",
             [](const Hand& hand) { return detail::Backstage::recorded(hand).first != nullptr; });
  module.attr("MAX_STACK") = kMaxStack;
}

}  // namespace razz::bindings
