#include <algorithm>
#include <array>

#include "areas.hpp"
#include "from_python.hpp"
#include "game/hand_access.hpp"
#include "replay/record.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

using detail::Step;

std::optional<Chips> chips_or_none(py::handle value, std::string_view name) {
  return value.is_none() ? std::nullopt : std::optional(as_int64(value, name));
}

// Each hand that is read has dozens, nearly all just as `step_tuple` makes them.
std::optional<Step> usual_step_from(py::handle given) {
  if (!PyTuple_CheckExact(given.ptr()) || PyTuple_GET_SIZE(given.ptr()) != 4) return std::nullopt;
  const auto item = [](py::handle tuple, Py_ssize_t index) {
    return py::handle(PyTuple_GET_ITEM(tuple.ptr(), index));
  };
  const auto number = [](py::handle value) {
    int overflow = 0;
    return PyLong_CheckExact(value.ptr()) ? PyLong_AsLongLongAndOverflow(value.ptr(), &overflow)
                                          : -1;
  };
  Py_ssize_t kind = 0;
  while (kind < std::ssize(detail::kStepNames) &&
         !item(types().step_kinds, kind).is(item(given, 0)))
    ++kind;
  const std::int64_t seat = number(item(given, 1));
  const py::handle cards = item(given, 3);
  if (kind == std::ssize(detail::kStepNames) || seat < 0 || seat >= kMaxSeats ||
      !PyTuple_CheckExact(cards.ptr()) || PyTuple_GET_SIZE(cards.ptr()) > 7) {
    return std::nullopt;
  }
  Step step{static_cast<Step::Kind>(kind), static_cast<int>(seat)};
  if (!item(given, 2).is_none()) step.amount = number(item(given, 2));
  for (Py_ssize_t index = 0; index < PyTuple_GET_SIZE(cards.ptr()); ++index) {
    const std::int64_t card = number(item(cards, index));
    if (!item(cards, index).is_none() && (card < 0 || card >= kDeckSize)) return std::nullopt;
    step.cards.push_back(card < 0 ? kUnseen : static_cast<Card>(card));
  }
  return step.amount.value_or(0) < 0 ? std::nullopt : std::optional(step);
}

Step step_from(const py::tuple& step) {
  return {static_cast<Step::Kind>(as_choice(step[0], "a step", detail::kStepNames)),
          step[1].is_none() ? kNoSeat : as_int(step[1], "a seat"),
          chips_or_none(step[2], "an amount"), as_holding(step[3])};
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

// Returns the antes, their kind, the stacks, the steps, and any house rules.
py::tuple record_of(const Hand& hand, py::handle viewer) {
  detail::Record record = detail::record_of(hand);
  if (!PyUnicode_Check(viewer.ptr())) record.steps = detail::steps_in(events_seen(hand, viewer));
  const bool stated = record.rules != detail::lenient_rules(record);
  return py::make_tuple(int_tuple(std::span(record.antes.amounts).first(record.stacks.size())),
                        detail::kAnteNames.at(static_cast<std::size_t>(record.antes.kind)),
                        int_tuple(record.stacks), tuple_of(record.steps, step_tuple),
                        stated ? keywords_of(record.rules) : py::dict());
}

// What anyone at the table saw, but for amounts: the up-cards and who did what. Then each seat's
// two hole cards as they were dealt, in two bytes, which are 0 if either was unseen.
py::tuple facts_of(const Hand& hand) {
  const View table = hand.view();
  std::string seen;
  for (int seat = 0; seat < table.players(); ++seat) {
    seen.append(table.board(seat).begin(), table.board(seat).end()).push_back('/');
  }
  for (const auto [street, seat, action] : table.decisions()) {
    seen.push_back(static_cast<char>(4 * seat + static_cast<int>(action)));
  }
  std::string holes(std::size_t{2} * table.players(), '\0');
  for (const Event& event : hand.events()) {
    if (event.kind != EventKind::deal || event.street != 3 || event.cards.size() < 2) continue;
    const auto [low, high] = std::minmax(event.cards[0], event.cards[1]);
    if (high == kUnseen) continue;
    holes[std::size_t{2} * event.seat] = static_cast<char>(low + 1);
    holes[std::size_t{2} * event.seat + 1] = static_cast<char>(high + 1);
  }
  return py::make_tuple(py::bytes(seen), py::bytes(holes));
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
  record.antes.kind = static_cast<detail::Antes::Kind>(
      as_choice(transcript.attr("ante_kind"), "ante_kind", detail::kAnteNames));
  for (const py::handle payoff : as_items(transcript.attr("payoffs"), "payoffs", kMaxSeats)) {
    record.payoffs.push_back(chips_or_none(payoff, "a result"));
  }
  for (const py::handle step : transcript.attr("steps")) {
    const std::optional<Step> usual = usual_step_from(step);
    record.steps.push_back(usual ? *usual : step_from(step.cast<py::tuple>()));
  }
  record.rules = detail::lenient_rules(record);
  if (const py::object house_rules = transcript.attr("house_rules"); py::len(house_rules) > 0) {
    const py::dict fields = keywords_of(record.rules);
    fields.attr("update")(house_rules);
    record.rules = rules_from_keywords(fields);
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
  module.def("facts_of", facts_of);
  module.def("events_seen", [](const Hand& hand, py::handle viewer) {
    return event_tuple(events_seen(hand, viewer));
  });
  module.def("is_from_history",
             [](const Hand& hand) { return detail::HandAccess::recorded(hand).first != nullptr; });
  module.attr("MAX_STACK") = kMaxStack;
}

}  // namespace razz::bindings
