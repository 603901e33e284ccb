#include "game/rules_fields.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <string>
#include <type_traits>

#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

using FieldKind = RulesField::Kind;
using Value = RulesField::Value;
using Bounds = RulesField::Bounds;

constexpr std::array<std::string_view, 3> kTieBreaks{"low_suit", "high_suit", "seat"};
constexpr std::array<std::string_view, 3> kOddChips{"low_card", "high_card", "seat"};
constexpr std::array<std::string_view, 2> kPassedBringIns{"must", "optional"};

template <auto Member>
Value get(const Rules& rules) {
  if constexpr (requires { (rules.*Member).has_value(); }) {
    return rules.*Member;
  } else {
    return static_cast<std::int64_t>(rules.*Member);
  }
}

template <auto Member>
void put(Rules& rules, Value value) {
  if constexpr (requires { (rules.*Member).has_value(); }) {
    rules.*Member = value;
  } else {
    rules.*Member =
        static_cast<std::remove_reference_t<decltype(rules.*Member)>>(value.value_or(0));
  }
}

template <std::int64_t Least, std::int64_t Most>
Bounds between(const Rules& /*rules*/) {
  return {Least, Most};
}

template <auto Member>
constexpr RulesField field(const char* name, FieldKind kind, Bounds (*bounds)(const Rules&),
                           const char* about, std::span<const std::string_view> choices = {},
                           int version = 1) {
  return {name, kind, get<Member>, put<Member>, bounds, about, choices, version};
}

constexpr std::array kFields{
    field<&Rules::small_bet>("small_bet", FieldKind::stake, between<2, kMaxBet>,
                             "the bet on third and fourth street (default: 10)"),
    field<&Rules::big_bet>(
        "big_bet", FieldKind::stake,
        [](const Rules& rules) { return Bounds{rules.small_bet, kMaxBet}; },
        "the bet from fifth street on (default: twice the small bet)"),
    field<&Rules::ante>("ante", FieldKind::stake, between<0, kMaxBet>,
                        "posted by everyone (default: a fifth of the small bet)"),
    field<&Rules::bring_in>(
        "bring_in", FieldKind::stake,
        [](const Rules& rules) { return Bounds{1, rules.small_bet - 1}; },
        "the forced bet on third street (default: half the small bet)"),
    field<&Rules::max_bets>("max_bets", FieldKind::number, between<1, kHighestCap>,
                            "full wagers a street (default: 4)"),
    field<&Rules::uncapped_heads_up>("uncapped_heads_up", FieldKind::flag, between<0, 1>,
                                     "lift the cap on a street that begins with two players"),
    field<&Rules::tie_break>("tie_break", FieldKind::choice, between<0, 2>,
                             "who opens when the best boards tie (default: low_suit)", kTieBreaks),
    field<&Rules::odd_chip>("odd_chip", FieldKind::choice, between<0, 2>,
                            "who gets odd chips (default: low_card)", kOddChips),
    field<&Rules::deck_reserve>("deck_reserve", FieldKind::number, between<0, 2>,
                                "cards that may not be dealt on seventh street (default: 0)"),
    field<&Rules::free_fold>("free_fold", FieldKind::flag, between<0, 1>,
                             "allow a fold when a check is possible"),
    field<&Rules::rake_bps>("rake_bps", FieldKind::number, between<0, 10'000>,
                            "rake, in hundredths of a percent (default: 0)"),
    field<&Rules::rake_cap>("rake_cap", FieldKind::limit,
                            between<0, std::numeric_limits<Chips>::max()>,
                            "the most rake in one hand (default: no cap)"),
    field<&Rules::chip>("chip", FieldKind::number, between<1, kMaxBet / 2>,
                        "the smallest chip, of which the stakes are multiples (default: 1)", {}, 2),
    field<&Rules::passed_bring_in>(
        "passed_bring_in", FieldKind::choice, between<0, 1>,
        "whether the next player must bring in when the highest card is all-in (default: must)",
        kPassedBringIns, 4),
};

constexpr std::size_t place_of(std::string_view name) {
  return std::ranges::find(kFields, name, &RulesField::name) - kFields.begin();
}

}  // namespace

void RulesField::check(const Rules& rules, Value value) const {
  const auto [least, most] = bounds(rules);
  check_range(name, value.value_or(least), least, most);
}

void RulesField::set(Rules& rules, Value value) const {
  check(rules, value);
  put(rules, value);
}

std::span<const RulesField> rules_fields() { return kFields; }

Rules rules_with(std::span<const Value> given) {
  // The other stakes' defaults follow from these two.
  Rules rules;
  for (const std::size_t place : {place_of("chip"), place_of("small_bet")}) {
    if (given[place]) kFields[place].set(rules, given[place]);
  }
  const Chips chip = rules.chip;
  if (!given[place_of("small_bet")]) rules.small_bet -= rules.small_bet % chip;
  rules = {.small_bet = rules.small_bet, .chip = chip};
  rules.ante -= rules.ante % chip;
  rules.bring_in = std::max(chip, rules.bring_in - rules.bring_in % chip);
  if (rules.small_bet < 2 * chip) validate(rules);  // or the error would blame another stake

  for (std::size_t place = 0; place < kFields.size(); ++place) {
    if (given[place]) kFields[place].set(rules, given[place]);
  }
  validate(rules);
  return rules;
}

}  // namespace razz::detail

void razz::validate(const Rules& rules) {
  using detail::kFields;
  using std::to_string;
  kFields[detail::place_of("chip")].check(rules, rules.chip);
  if (rules.chip > 1 && rules.small_bet < 2 * rules.chip) {
    throw Error("small_bet must be at least two chips, " + to_string(2 * rules.chip) +
                ", to leave room for a bring-in");
  }
  if (rules.big_bet > kMaxBet && rules.small_bet <= kMaxBet &&
      rules.big_bet / 2 == rules.small_bet) {
    throw Error("big_bet, twice the small bet unless it is given, must be at most " +
                to_string(kMaxBet));
  }
  for (const detail::RulesField& field : kFields) {
    const std::int64_t value = field.get(rules).value_or(0);
    field.check(rules, value);
    if (rules.chip > 1 && field.kind == detail::FieldKind::stake && value % rules.chip != 0) {
      throw Error(std::string(field.name) + " must be a multiple of chip, " +
                  to_string(rules.chip) + "; not " + to_string(value));
    }
  }
}
