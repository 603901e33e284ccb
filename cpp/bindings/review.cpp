// What a review asks of the core: a hand's statistics, grades, and a fitted style.
#include "analysis/fit.hpp"
#include "analysis/grade.hpp"
#include "analysis/hand_stats.hpp"
#include "areas.hpp"
#include "from_python.hpp"
#include "gil.hpp"
#include "players.hpp"
#include "replay/decisions.hpp"
#include "sim/win_rate.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

// Each choice is a view, an action and a seed. An outcome is None, a reason, or a Grade's fields.
py::tuple grade(const py::tuple& given, const Strategy& own, py::handle opponents,
                const py::tuple& doubts, py::handle threads) {
  std::vector<detail::Choice> choices;
  for (const py::handle item : given) {
    const auto choice = item.cast<py::tuple>();
    choices.push_back({&as_view(choice[0]), as_action(choice[1], "an action"), as_seed(choice[2])});
  }
  const detail::GradingModels models{own, player_of(opponents), players_of(doubts)};
  const int count = as_threads(threads);
  std::vector<detail::GradeOrReason> outcomes;
  Gil gil;
  gil.without([&] {
    outcomes = detail::grade(choices, models, count, [&gil] { gil.now_and_then(check_signals); });
  });
  return tuple_of(outcomes, [](const detail::GradeOrReason& outcome) -> py::object {
    if (const auto* const reason = std::get_if<std::string>(&outcome)) return py::str(*reason);
    const auto* const one = std::get_if<detail::Grade>(&outcome);
    if (one == nullptr) return py::none();
    return py::make_tuple(static_cast<int>(one->best), one->loss, one->ci95, one->is_robust,
                          one->beside_own);
  });
}

// Each is a hand, its seats' numbers, whether it is sorted, and any viewer. Gives a strategy, and
// how many of the seats' hands told of its style.
py::tuple fit(const py::tuple& given, const Strategy& strategy, py::handle threads,
              py::handle progress) {
  std::vector<detail::ObservedHand> hands;
  for (const py::handle item : given) {
    const auto hand = item.cast<py::tuple>();
    Seats seats;
    for (const py::handle seat : hand[1]) seats.add(as_int(seat, "a seat", 0, kMaxSeats - 1));
    hands.push_back({&hand[0].cast<const Hand&>(), seats, as_bool(hand[2], "sorted"),
                     as_viewer(hand[3], kMaxSeats)});
  }
  const int count = as_threads(threads);
  detail::FittedStyle found{};
  Gil gil;
  gil.without([&] {
    found = detail::fit_style(hands, strategy, count, [&](std::int64_t done) {
      gil.now_and_then([&] {
        check_signals();
        progress(done, hands.size());
      });
    });
  });
  return py::make_tuple(strategy.with_style(found.style), found.hands);
}

// The fields of a HandStats, and then the allowance for an interval.
py::tuple hand_stats(const Hand& hand, int seat, bool sorted) {
  constexpr std::array kAllIns{"no", "early", "at showdown", "never"};
  const auto [door, street, habits, all_in, luck, shows_a_loser, shown, rake, won_showdown] =
      detail::hand_stats(hand, seat, sorted);
  const std::array done{habits.entering, habits.completing, habits.stealing, habits.defending,
                        habits.showing_down};
  const py::object rank = door == kUnseen
                              ? py::object(py::none())
                              : py::str(&detail::kLowRankNames[detail::low_rank(door)], 1);
  return py::make_tuple(rank, street, tuple_of(done, int_or_none<bool>),
                        kAllIns.at(static_cast<std::size_t>(all_in)), luck, shows_a_loser, shown,
                        rake, won_showdown,
                        detail::allowance_for(hand.view().rules(), hand.view().players()));
}

py::tuple turns_beside(const Strategy& strategy, const Hand& hand, int seat) {
  return tuple_of(detail::turns_beside(strategy, hand, seat), [](const detail::ComparedTurn& turn) {
    return py::make_tuple(turn.street, turn.faces_a_bet, static_cast<int>(turn.action),
                          py::make_tuple(turn.mix[0], turn.mix[1], turn.mix[2]));
  });
}

}  // namespace

void bind_review(py::module_& module) {
  module.def("grade", grade);
  module.def("fit", fit);
  module.def("hand_stats", hand_stats);
  module.def("turns_beside", turns_beside);
  module.def("views_in", [](const Hand& hand, py::handle seat) {
    return tuple_of(detail::views_in(hand, as_int(seat, "seat")), [](const auto& turn) {
      return py::make_tuple(turn.first, static_cast<int>(turn.second));
    });
  });
}

}  // namespace razz::bindings
