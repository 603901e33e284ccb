// A hand's saved form. Restoring one plays it again through the checked engine.
#include <algorithm>
#include <charconv>
#include <limits>

#include "game/backstage.hpp"
#include "game/json_fields.hpp"
#include "game/log.hpp"
#include "game/rules_fields.hpp"
#include "record/record.hpp"

namespace razz {
namespace {

using namespace detail;
using namespace detail::json;

constexpr std::array<std::string_view, 1> kFormat{"razz hand"};

// As text, since JavaScript would round so large a number.
std::string hex_of(std::uint64_t word) {
  std::array<char, 16> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), word, 16).ptr;
  return name({digits.data(), static_cast<std::size_t>(end - digits.data())});
}

std::uint64_t word_from(const std::string& hex) {
  std::uint64_t word = 0;
  const auto [end, failure] = std::from_chars(hex.data(), hex.data() + hex.size(), word, 16);
  if (failure != std::errc() || end != hex.data() + hex.size()) {
    throw Error("choices must be 1 to 16 hexadecimal digits");
  }
  return word;
}

std::string optional_chips(std::optional<Chips> chips) { return chips ? number(*chips) : "null"; }

std::optional<Chips> optional_chips_from(const Value& value) {
  if (value.is_null()) return std::nullopt;
  return value.number(-kMostChips, kMostChips);
}

std::string json_of(const Record& record) {
  const auto step_json = [](const Step& step) {
    const std::array parts{name(kStepNames.at(static_cast<std::size_t>(step.kind))),
                           unless(kNoSeat, step.seat), optional_chips(step.amount),
                           of_cards(step.cards)};
    return list(parts, std::identity());
  };
  return object({
      {"antes", list(std::span(record.antes.amounts).first(record.stacks.size()), number)},
      {"trim_antes", flag(record.antes.trimmed)},
      {"steps", list(record.steps, step_json)},
      {"payoffs", list(record.payoffs, optional_chips)},
      {"winnings", list(record.winnings, number)},
  });
}

std::vector<Chips> chips_from(std::span<const Value> items) {
  std::vector<Chips> chips;
  for (const Value& item : items) chips.push_back(item.number(0, kMostChips));
  return chips;
}

Step step_from(std::span<const Value> parts) {
  Step step{static_cast<Step::Kind>(parts[0].choice(kStepNames)),
            parts[1].is_null() ? kNoSeat : static_cast<int>(parts[1].number(0, kMaxSeats - 1)),
            optional_chips_from(parts[2])};
  for (const Value& card : parts[3].items(0, 7)) {
    step.cards.push_back(card.is_null() ? kUnseen
                                        : static_cast<Card>(card.number(0, kDeckSize - 1)));
  }
  return step;
}

Record record_from(const Value& fields, const Rules& rules, const std::vector<Chips>& stacks) {
  Record record{.rules = rules, .stacks = stacks};
  std::ranges::copy(chips_from(fields["antes"].items(stacks.size(), stacks.size())),
                    record.antes.amounts.begin());
  record.antes.trimmed = fields["trim_antes"].flag();
  for (const Value& step : fields["steps"].items(0, kMostSteps)) {
    record.steps.push_back(step_from(step.items(4, 4)));
  }
  for (const Value& payoff : fields["payoffs"].items(0, kMaxSeats)) {
    record.payoffs.push_back(optional_chips_from(payoff));
  }
  record.winnings = chips_from(fields["winnings"].items(0, kMaxSeats));
  fields.check_fields(5);
  return record;
}

Hand restore(const Value& saved) {
  (void)saved["format"].choice(kFormat);
  const int version = version_of(saved);
  const Rules rules = rules_from(saved["rules"], version);
  const std::vector<Chips> stacks = chips_from(saved["stacks"].items(2, kMaxSeats));
  const Stream choices(word_from(saved["choices"].text()));
  const bool recorded = !saved["record"].is_null();
  Hand hand = recorded ? replay(record_from(saved["record"], rules, stacks), choices)
                       : Backstage::undealt(rules, stacks, choices);

  Cards deck;
  for (const Value& card : saved["deck"].items(recorded ? 0 : kDeckSize, kDeckSize)) {
    deck.push_back(static_cast<Card>(card.number(0, kDeckSize - 1)));
  }
  check_cards(deck);
  for (const Step& step : record_of(hand).steps) {
    for (const Card card : step.cards) {
      if (std::ranges::count(deck, card) > 0) check_cards(std::array{card, card});
    }
  }
  if (!deck.empty()) Backstage::add_cards(hand, deck);

  for (std::size_t done = 0; const Value& action : saved["actions"].items(0, kMostSteps)) {
    ++done;
    try {
      hand.act(static_cast<Action>(action.number(0, 2)));
    } catch (const IllegalAction& error) {
      throw Error("action " + std::to_string(done) + ": " + error.what());
    }
  }
  saved.check_fields(8);
  return hand;
}

}  // namespace

std::string Hand::to_json() const {
  const std::vector<Action> actions = actions_in(std::span(events_).subspan(recorded_events_));
  return object({
      {"format", name(kFormat[0])},
      {"version", number(version_for(state_.betting().rules()))},
      {"rules", of_rules(state_.betting().rules())},
      {"stacks", list(std::span(starting_stacks_).first(state_.betting().players()), number)},
      {"record", record_ ? json_of(*record_) : "null"},
      {"deck", of_cards(deck_)},
      {"choices", hex_of(dice_.stream().start())},
      {"actions", list(actions, [](Action action) { return number(static_cast<int>(action)); })},
  });
}

Hand Hand::from_json(std::string_view text) {
  try {
    return restore(Value::parse(text));
  } catch (const Error& error) {
    throw Error(std::string("cannot restore the hand: ") + error.what());
  }
}

}  // namespace razz
