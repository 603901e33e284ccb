#include <string>

#include "areas.hpp"
#include "equity/in_words.hpp"
#include "equity/notation.hpp"
#include "equity_settings.hpp"
#include "from_python.hpp"
#include "razz/error.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

using detail::HandSpec;

HandSpec hand_from(py::handle hand) {
  if (PyUnicode_Check(hand.ptr())) return detail::parse_hand(as_text(hand, "a hand"));
  return {as_written_hand(hand)};
}

Cards cards_or_none(py::handle cards) {
  return cards.is_none() ? Cards() : as_written_cards(cards);
}

// Only here may an id stand alone, as it does in a view. Elsewhere it is likelier a rank.
Cards community_from(py::handle card) {
  const bool one_id = PyIndex_Check(card.ptr()) != 0 && PySequence_Check(card.ptr()) == 0;
  return one_id ? as_written_cards(py::make_tuple(card)) : cards_or_none(card);
}

detail::EquityQuery query_from(py::handle hands, py::handle dead, py::handle community) {
  detail::EquityQuery query{.dead = cards_or_none(dead), .community = community_from(community)};
  for (const py::handle hand : as_items(hands, "hands", kMaxSeats)) {
    query.hands.push_back(hand_from(hand));
  }
  return query;
}

py::tuple equity(py::handle hands, py::handle dead, py::handle community,
                 const py::tuple& options) {
  const detail::EquityQuery query = query_from(hands, dead, community);
  const detail::Equity result = answer(detail::equity, query, options);
  const auto seated = [&](const BySeat<double>& values) {
    return float_tuple(std::span(values).first(query.hands.size()));
  };
  return py::make_tuple(seated(result.equity), seated(result.win), seated(result.tie),
                        seated(result.standard_error), result.samples);
}

py::tuple study_tuple(const detail::EquityByCase& study) {
  using Case = detail::EquityByCase::Case;
  const auto column = [&](double Case::* field) {
    return tuple_of(study.cases, [field](const std::optional<Case>& found) {
      return found ? py::object(py::float_(*found.*field)) : py::none();
    });
  };
  return py::make_tuple(column(&Case::equity), column(&Case::standard_error),
                        float_tuple(study.chances), study.samples);
}

py::tuple next_card(py::handle hands, py::handle dead, const py::tuple& options) {
  return study_tuple(
      answer(detail::equity_by_next_card, query_from(hands, dead, py::none()), options));
}

py::tuple hole_cards(py::handle up, py::handle against, py::handle dead, const py::tuple& options) {
  const Cards board = cards_or_none(up);
  if (board.empty() || board.size() > 4) {
    throw Error("up must be 1 to 4 up-cards, not " + std::to_string(board.size()));
  }
  HandSpec own;
  own.cards.push_back(kUnseen);
  own.cards.push_back(kUnseen);
  for (const Card card : board) own.cards.push_back(card);
  detail::EquityQuery query = query_from(against, dead, py::none());
  query.hands.insert(query.hands.begin(), own);
  return study_tuple(answer(detail::equity_by_hole_cards, query, options));
}

}  // namespace

void bind_equity(py::module_& module) {
  module.def("equity", equity);
  module.def("next_card", next_card);
  module.def("hole_cards", hole_cards);
  module.def("hand_in_words", [](py::handle text) { return detail::in_words(hand_from(text)); });
}

}  // namespace razz::bindings
