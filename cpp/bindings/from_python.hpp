#pragma once

// Arguments, checked: a wrong type raises TypeError and a bad value RazzError, each by name.
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "python.hpp"
#include "razz/card.hpp"
#include "razz/detail/game/match.hpp"
#include "razz/error.hpp"
#include "razz/hand.hpp"
#include "razz/players.hpp"
#include "razz/rules.hpp"

namespace razz::bindings {

[[noreturn]] void wrong_type(std::string_view name, std::string_view wanted, py::handle value);

std::int64_t as_int64(py::handle value, std::string_view name);
int as_int(py::handle value, std::string_view name, int least = std::numeric_limits<int>::min(),
           int most = std::numeric_limits<int>::max());
bool as_bool(py::handle value, std::string_view name);
std::uint64_t as_seed(py::handle value);
std::optional<std::uint64_t> as_seed_or_none(py::handle value);
std::optional<Turn> as_turn(py::handle value);
/// None becomes kNoSeat.
int as_viewer(py::handle value, int seats);
Dealing as_dealer(py::handle value);
Showdown as_showdown(py::handle value);
/// None becomes 0: every CPU.
int as_threads(py::handle value);

double as_double(py::handle value, std::string_view name);

/// UTF-8, valid while `value` lives.
std::string_view as_text(py::handle value, std::string_view name);
/// The same, or bytes.
std::string_view as_json(py::handle value, std::string_view name);
/// The place of a text among `names`.
std::size_t as_choice(py::handle value, std::string_view name,
                      std::span<const std::string_view> names);

/// The items of a list, tuple, array or the like, of which there may be `most`.
py::tuple as_items(py::handle value, std::string_view name, std::size_t most);

/// Text, or a sequence of ids and one-card strings.
Cards as_cards(py::handle value, Suits suits);
/// The same, leaving kNoSuit on a rank that has no suit.
Cards as_written_cards(py::handle value);
/// The same, with None for an unseen card. It is not text.
Holding as_written_hand(py::handle value);
/// Each of those two as text. Text stays as it is, and None is no cards.
std::string as_cards_text(py::handle value, std::string_view name);
std::string as_hand_text(py::handle value);
/// One id or string, or None for an unseen card.
Card as_card(py::handle value);
/// What a player shows: cards, or None.
Cards as_shown(py::handle value);
/// A sequence of ids, with None for an unseen card.
Holding as_holding(py::handle value);

std::vector<Chips> as_chips_by_seat(py::handle value, std::string_view name);
/// Text and bytes are not.
bool is_sequence(py::handle value);
std::vector<double> as_prizes(py::handle value);
const Rules& as_rules(py::handle value);
const Snapshot& as_view(py::handle value);
/// By name. A field that is missing or None takes its default.
Rules rules_from_keywords(const py::dict& given);
/// Those that the rules' version of the stored formats has.
py::dict keywords_of(const Rules& rules);
/// None takes the default rules or stacks.
detail::Match as_match(int players, py::handle rules, py::handle stacks, py::handle seed,
                       py::handle duplicate);

Action as_action(py::handle value, std::string_view name);
struct MaskedAction : IllegalAction {
  explicit MaskedAction(std::size_t at)
      : IllegalAction("table " + std::to_string(at) + ": its action is masked out"), row(at) {}
  std::size_t row;
};
/// An array or list of `count` integers, which may not all be actions.
py::array as_action_array(py::handle value, std::size_t count);
/// A copy of such an array.
std::vector<std::int64_t> numbers_in(const py::array& actions, std::size_t count);

/// A flat copy of an array of any shape.
template <class Number>
std::vector<Number> items_in(py::handle array) {
  const py::array_t<Number, py::array::c_style | py::array::forcecast> numbers(
      py::reinterpret_borrow<py::object>(array));
  std::vector<Number> copy(numbers.size());
  // It need not be aligned.
  if (!copy.empty()) std::memcpy(copy.data(), numbers.data(), numbers.nbytes());
  return copy;
}

}  // namespace razz::bindings
