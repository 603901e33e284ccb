#include <algorithm>
#include <cstddef>

#include "areas.hpp"
#include "from_python.hpp"
#include "players.hpp"
#include "sim/first_views.hpp"
#include "sim/named_cards.hpp"
#include "sim/runner.hpp"
#include "sim/win_rate.hpp"
#include "system/cpus.hpp"
#include "system/text.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

using detail::Match;
using detail::Row;
using detail::WideSum;

// Returns the set-up with its defaults filled in: rules, stacks, seed and duplicate.
py::tuple check_match(py::handle players, py::handle rules, py::handle stacks, py::handle seed,
                      py::handle duplicate) {
  const py::tuple seated = as_items(players, "players", kMaxSeats);
  for (const py::handle player : seated) {
    if (PyUnicode_Check(player.ptr())) player_of(player);
  }
  const Match match = as_match(static_cast<int>(seated.size()), rules, stacks, seed, duplicate);
  return py::make_tuple(Rules(match.rules()), int_tuple(match.stacks()), match.seed(),
                        match.duplicate());
}

Match match_of(py::handle given) {
  Match match = as_match(static_cast<int>(py::len(given.attr("players"))), given.attr("rules"),
                         given.attr("stacks"), given.attr("seed"), given.attr("duplicate"));
  std::map<int, std::string> cards;
  for (int player = 0; const py::handle text : given.attr("cards")) {
    if (!text.is_none()) cards[player] = as_text(text, "cards");
    ++player;
  }
  name_cards(match, cards);
  return match;
}

// By player: each one's cards as text, or None.
py::tuple cards_by_player(const py::dict& given, int players) {
  const py::list texts(tuple_of(std::vector<int>(players), [](int) { return py::none(); }));
  for (const auto& [player, cards] : given)
    texts[as_int(player, "a player in cards", 0, players - 1)] = py::str(as_hand_text(cards));
  return tuple_of(texts, [](py::handle text) { return py::reinterpret_borrow<py::object>(text); });
}

std::vector<GroupBy> group_by_of(py::handle names) {
  std::vector<GroupBy> by;
  for (const py::handle name : as_items(names, "by", detail::kGroupByNames.size()))
    by.push_back(static_cast<GroupBy>(as_choice(name, "by", detail::kGroupByNames)));
  return by;
}

py::tuple check_run(py::handle match, py::handle first_hand, py::handle hands, py::handle threads) {
  const std::int64_t first = as_int64(first_hand, "first_hand");
  const std::int64_t count = as_int64(hands, "hands");
  match_of(match).check_hands(first, count);
  as_threads(threads);
  return py::make_tuple(first, count);
}

py::object wide_int(const WideSum& sum) {
  const auto narrow = static_cast<std::int64_t>(sum.words().front());
  if (sum.words() == WideSum(narrow).words()) return py::int_(narrow);
  const py::int_ word_bits(64);
  py::object number = py::int_(sum.is_negative() ? -1 : 0);
  for (std::size_t word = sum.words().size(); word-- > 0;) {
    number = (number << word_bits) + py::int_(sum.words()[word]);
  }
  return number;
}

// No run's total comes near the limit, which keeps a made-up one from overflowing.
WideSum as_wide(py::object number, int most_bits) {
  if (number.attr("bit_length")().cast<std::int64_t>() > most_bits) {
    throw Error("these totals are too large to be those of a run");
  }
  WideSum::Words words{};
  for (std::uint64_t& word : words) {
    word = PyLong_AsUnsignedLongLongMask(number.ptr());
    number = number >> py::int_(64);
  }
  return WideSum(words);
}

py::tuple win_rate(const py::int_& net, const py::int_& squares, py::handle hands,
                   py::handle hands_per_deal, const Rules& rules, py::handle stacks,
                   bool is_paired) {
  const int per_deal = as_int(hands_per_deal, "the hands in a deal", 1, kMaxSeats);
  const std::int64_t deals = as_int64(hands, "hands") / per_deal;
  detail::check_range("the number of deals", deals, 1, detail::kMaxHands);
  const detail::WinRate rate =
      detail::win_rate(as_wide(net, 126), as_wide(squares, 192), deals, per_deal, rules,
                       as_chips_by_seat(stacks, "stacks"), is_paired);
  return py::make_tuple(rate.big_bets_per_100, rate.ci95, rate.std_dev);
}

using Results = py::array_t<Chips, py::array::c_style>;

// For each row of `others`, the sum of `results` less that row, and the sum of the squares. No
// difference is further from 0 than `most`.
py::list sums_of_differences(const Results& results, const Results& others, Chips most) {
  const std::span own(results.data(), static_cast<std::size_t>(results.size()));
  if (others.ndim() != 2 || others.shape(1) != results.size()) {
    throw Error("the results are not of the same deals");
  }
  py::list sums;
  for (py::ssize_t row = 0; row < others.shape(0); ++row) {
    WideSum net;
    WideSum squares;
    detail::add_differences(own, {others.data(row), own.size()}, most, net, squares);
    sums.append(py::make_tuple(wide_int(net), wide_int(squares)));
  }
  return sums;
}

py::dict totals_of(const detail::Totals& totals, std::size_t players) {
  const auto seated = [&](const auto& sums) { return std::span(sums).first(players); };
  py::dict fields;
  fields["actions"] = wide_int(totals.actions);
  fields["showdowns"] = totals.showdowns;
  fields["rake"] = wide_int(totals.rake);
  fields["net"] = tuple_of(seated(totals.net), wide_int);
  fields["_net_squared"] = tuple_of(seated(totals.net_squared), wide_int);
  fields["entered"] = int_tuple(seated(totals.entered));
  fields["reached_showdown"] = int_tuple(seated(totals.reached_showdown));
  fields["won"] = int_tuple(seated(totals.won));
  return fields;
}

// By key: the hands, the net result and its squares, and the three counts.
py::dict groups_of(detail::Groups& groups) {
  py::dict found;
  for (const auto& [code, sums] : groups.take_totals()) {
    found[int_tuple(groups.key_of(code))] =
        py::make_tuple(sums.hands, wide_int(sums.net), wide_int(sums.net_squared), sums.entered,
                       sums.reached_showdown, sums.won);
  }
  return found;
}

detail::Totals play(py::handle set_up, const Match& match, detail::Run run, py::handle progress,
                    std::vector<Hand>* kept) {
  const auto players = set_up.attr("players").cast<py::tuple>();
  const detail::Lineup lineup(players_of(players));
  detail::Totals totals;
  run_with(kept != nullptr || !lineup.is_thread_safe(), run.watch, progress, set_up.attr("blame"),
           [&] {
             totals = kept != nullptr ? play_and_keep(match, run, lineup, *kept)
                                      : play_run(match, run, lineup);
           });
  return totals;
}

// Returns the totals, and what `keep` asks for: nothing, "rows", "results" or "hands". `by` is
// None, some names, or an array with each hand's key.
py::tuple simulate(py::handle set_up, std::int64_t first, std::int64_t hands, py::handle threads,
                   py::handle progress, py::handle keep, py::handle by) {
  const Match match = match_of(set_up);
  match.check_hands(first, hands);
  detail::Run run{.first = first, .hands = hands, .threads = as_threads(threads)};
  std::vector<std::uint16_t> keys;
  std::optional<detail::Groups> groups;
  if (py::isinstance<py::array>(by)) {
    keys = items_in<std::uint16_t>(by);
    if (std::ssize(keys) != hands) throw Error("there must be a key for each hand");
    run.groups = &groups.emplace(first, keys);
  } else if (!by.is_none()) {
    run.groups = &groups.emplace(group_by_of(by));
  }
  py::object extra = py::none();
  if (keep.equal(py::str("rows"))) {
    py::array_t<Row> rows({hands, std::int64_t{match.players()}});
    run.rows = rows.mutable_data();
    extra = std::move(rows);
  } else if (keep.equal(py::str("results"))) {
    py::array_t<Chips> results({hands / match.hands_per_deal(), std::int64_t{match.players()}});
    run.results = results.mutable_data();
    extra = std::move(results);
  }
  std::vector<Hand> kept;
  const bool keeps_hands = keep.equal(py::str("hands"));
  const detail::Totals totals = play(set_up, match, run, progress, keeps_hands ? &kept : nullptr);
  if (keeps_hands) extra = tuple_of(kept, [](const Hand& hand) { return py::cast(Hand(hand)); });
  const py::dict fields = totals_of(totals, match.players());
  if (groups) fields["_groups"] = groups_of(*groups);
  return py::make_tuple(fields, extra);
}

Hand play_hand(py::handle set_up, py::handle number) {
  const detail::Run run{.first = as_int64(number, "number"), .hands = 1};
  detail::check_range("number", run.first, 0, detail::kMaxHands - 1);
  std::vector<Hand> kept;
  play(set_up, match_of(set_up), run, py::none(), &kept);
  return kept.front();
}

}  // namespace

void bind_simulate(py::module_& module) {
  PYBIND11_NUMPY_DTYPE(Row, put_in, result, low, cards, seat, last_street, showdown);
  module.def("check_match", check_match);
  module.def("cards_by_player", cards_by_player);
  module.def("check_cards", [](py::handle match) { match_of(match); });
  module.def("check_by", [](py::handle names) { const detail::Groups groups(group_by_of(names)); });
  module.def("first_views", [](py::handle match, std::int64_t first, std::size_t hands) {
    return SharedColumns{detail::first_views(match_of(match), first, hands)};
  });
  module.def("check_run", check_run);
  module.def("simulate", simulate);
  module.def("play_hand", play_hand);
  module.def("items_of", [](py::handle items, std::string_view name, std::size_t most) {
    return as_items(items, name, most);
  });
  module.def("sums_of_differences", sums_of_differences);
  module.attr("GROUP_BY") =
      tuple_of(detail::kGroupByNames, [](std::string_view name) { return py::str(name); });
  module.def("win_rate", win_rate);
  module.def("cpu_quota", detail::cpu_quota);
}

}  // namespace razz::bindings
