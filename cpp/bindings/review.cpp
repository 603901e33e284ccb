// What a review asks of the core: a hand's statistics, grades, and a fitted style.
#include "analysis/fit.hpp"
#include "analysis/grade.hpp"
#include "analysis/hand_stats.hpp"
#include "areas.hpp"
#include "from_python.hpp"
#include "gil.hpp"
#include "players.hpp"
#include "policy/chip_features.hpp"
#include "replay/decisions.hpp"
#include "sim/win_rate.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

// Each choice is a view, an action and a seed. An outcome is None, a reason, or a Grade's fields.
py::tuple grade(const py::tuple& given, const Strategy& own, py::handle opponents,
                const py::tuple& alternatives, py::handle threads) {
  std::vector<detail::Choice> choices;
  for (const py::handle item : given) {
    const auto choice = item.cast<py::tuple>();
    choices.push_back({&as_view(choice[0]), as_action(choice[1], "an action"), as_seed(choice[2])});
  }
  const detail::GradingModels models{own, player_of(opponents), players_of(alternatives)};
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
                          one->beside_own, one->faces_a_bet);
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

py::tuple turns_beside(const Strategy& strategy, const Hand& hand, int seat, bool any_bring_in) {
  return tuple_of(detail::turns_beside(strategy, hand, seat, any_bring_in),
                  [](const detail::ComparedTurn& turn) {
                    return py::make_tuple(turn.street, turn.faces_a_bet,
                                          static_cast<int>(turn.action), float_tuple(turn.mixes));
                  });
}

int stakes_class(Chips small_bet, Chips big_bet, Chips bring_in, int rake_bps, py::handle cap) {
  Rules rules;
  rules.small_bet = std::max<Chips>(small_bet, 1);
  rules.big_bet = std::max<Chips>(big_bet, 1);
  rules.bring_in = bring_in;
  rules.rake_bps = rake_bps;
  if (!cap.is_none()) rules.rake_cap = as_int64(cap, "rake_cap");
  return detail::StakesClass(rules).place();
}

}  // namespace

void bind_review(py::module_& module) {
  module.def("grade", grade);
  module.def("fit", fit);
  module.def("hand_stats", hand_stats);
  module.def("turns_beside", turns_beside);
  module.def("stakes_class", stakes_class);
  module.def("views_in", [](const Hand& hand, py::handle seat) {
    return tuple_of(detail::views_in(hand, as_int(seat, "seat")), [](const auto& turn) {
      return py::make_tuple(turn.first, static_cast<int>(turn.second));
    });
  });
}

}  // namespace razz::bindings
