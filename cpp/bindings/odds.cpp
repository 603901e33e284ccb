// What the command line says of a hand's equities and pot odds.
#include "areas.hpp"
#include "equity/at_table.hpp"
#include "equity_settings.hpp"
#include "game/hand_access.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

using detail::LiveHands;

// By seat, with None for one that is out; and whether it is exact.
py::tuple equity_of(const LiveHands& standing, int players, const py::tuple& options) {
  const detail::Equity found = answer(detail::equity, standing.query, options);
  int place = 0;
  const py::tuple shares = tuple_of(Seats::first(players), [&](int seat) {
    return standing.live.has(seat) ? py::object(py::float_(found.equity[place++])) : py::none();
  });
  return py::make_tuple(shares, found.samples == 0);
}

py::tuple odds_tuple(const detail::PotOdds& odds) {
  return py::make_tuple(odds.to_one, odds.equity_needed);
}

py::tuple hindsight(const Hand& hand, bool sorted, const py::tuple& options) {
  const detail::Hindsight found = detail::hindsight(hand, sorted);
  const py::tuple streets = tuple_of(found.streets, [&](const LiveHands& standing) {
    const py::tuple equity = equity_of(standing, hand.view().players(), options);
    return py::make_tuple(standing.street, equity[0], equity[1], int_tuple(standing.query.dead),
                          standing.side_pot);
  });
  const py::dict odds;
  for (const auto& [event, price] : found.decisions) odds[py::int_(event)] = odds_tuple(price);
  return py::make_tuple(event_tuple(found.events), streets, odds);
}

}  // namespace

void bind_odds(py::module_& module) {
  module.def("hindsight", hindsight);
  module.def("equity_seen_by", [](const Hand& hand, int seat, const py::tuple& options) {
    return py::object(
        equity_of(detail::live_hands_seen_by(hand, seat), hand.view().players(), options)[0]);
  });
  module.def("dead_cards", [](const Hand& hand) {
    return int_tuple(detail::live_hands_seen_by(hand, kNoSeat).query.dead);
  });
  module.def("to_win", [](const Hand& hand) {
    const detail::Betting& betting = detail::HandAccess::state(hand).betting();
    return betting.actor() == kNoSeat ? betting.pot() : betting.to_win();
  });
  module.def("pot_odds", [](const Hand& hand) {
    const std::optional<detail::PotOdds> odds = detail::pot_odds(hand);
    return odds ? py::object(odds_tuple(*odds)) : py::none();
  });
}

}  // namespace razz::bindings
