// A hand's saved form. Restoring one plays it again through the checked engine.
#include "formats/hand.hpp"

#include <algorithm>

#include "formats/fields.hpp"
#include "formats/migrations.hpp"
#include "game/hand_access.hpp"
#include "game/moves.hpp"
#include "replay/record.hpp"

namespace razz {
namespace {

using namespace detail;
using namespace detail::json;

constexpr std::array<std::string_view, 1> kHandFormat{"razz hand"};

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
      {"ante_kind", name(kAnteNames.at(static_cast<std::size_t>(record.antes.kind)))},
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
  return {static_cast<Step::Kind>(parts[0].choice(kStepNames)), seat_from(parts[1], kMaxSeats),
          optional_chips_from(parts[2]), cards_from(parts[3], 7)};
}

std::string json_of_move(const Move& move) {
  const std::array parts{name(kMoveNames.at(static_cast<std::size_t>(move.kind))),
                         unless(kNoSeat, move.seat), of_cards(move.cards)};
  return list(parts, std::identity());
}

Move move_from(const Value& value, int players) {
  const std::span<const Value> parts = value.items(3, 3);
  const auto kind = static_cast<Move::Kind>(parts[0].choice(kMoveNames));
  if (kind == Move::Kind::deal) {
    (void)parts[2].items(1, 1);
    return dealing(cards_from(parts[2], 1)[0]);
  }
  // An action may leave it to be whoever is to act.
  const bool has_seat = kind > Move::Kind::raise || !parts[1].is_null();
  const int seat = has_seat ? static_cast<int>(parts[1].number(0, players - 1)) : kNoSeat;
  if (kind == Move::Kind::show) return showing(seat, cards_from(parts[2], 7));
  return {kind, seat, cards_from(parts[2], 0)};
}

Record record_from(const Value& fields, const HandOptions& options) {
  const std::vector<Chips>& stacks = options.stacks;
  Record record{.rules = options.rules, .stacks = stacks};
  std::ranges::copy(chips_from(fields["antes"].items(stacks.size(), stacks.size())),
                    record.antes.amounts.begin());
  record.antes.kind = static_cast<Antes::Kind>(fields["ante_kind"].choice(kAnteNames));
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

// Up to where the deck and the moves take over.
Hand begun(const Value& saved) {
  HandOptions options{.rules = rules_from(saved["rules"]),
                      .stacks = chips_from(saved["stacks"].items(2, kMaxSeats))};
  const Stream choices(word_from(saved["choices"], "choices"));
  options.dealer = static_cast<Dealing>(saved["dealer"].choice(kDealerNames));
  options.showdown = static_cast<Showdown>(saved["showdown"].choice(kShowdownNames));
  options.antes = chips_from(saved["antes"].items(0, kMaxSeats));
  const HandAccess::Conventions conventions{saved["dead_antes"].flag(),
                                            saved["side_pots_first"].flag()};
  if (saved["record"].is_null()) return HandAccess::undealt(options, choices, conventions);
  if (options.dealer != Dealing::automatic || options.showdown != Showdown::all ||
      !options.antes.empty()) {
    throw Error("a hand with a record has no dealer, showdown or antes of its own");
  }
  return replay(record_from(saved["record"], options), choices);
}

void add_deck(Hand& hand, const Value& saved) {
  const std::size_t most = HandAccess::dealer(hand) == Dealing::manual ? 0 : kDeckSize;
  Cards deck;
  for (const Value& card : saved["deck"].items(saved["record"].is_null() ? most : 0, most)) {
    deck.push_back(static_cast<Card>(card.number(0, kDeckSize - 1)));
  }
  check_cards(deck);
  for (const Step& step : record_of(hand).steps) {
    for (const Card card : step.cards) {
      if (std::ranges::count(deck, card) > 0) check_cards(std::array{card, card});
    }
  }
  if (!deck.empty()) HandAccess::add_cards(hand, deck);
}

}  // namespace

Hand detail::hand_from(const Value& saved) {
  (void)saved["format"].choice(kHandFormat);
  Hand hand = begun(saved);
  add_deck(hand, saved);
  for (int done = 0; const Value& move : saved["moves"].items(0, kMostSteps)) {
    ++done;
    try {
      HandAccess::play(hand, move_from(move, hand.view().players()));
    } catch (const IllegalAction& error) {
      throw Error("move " + std::to_string(done) + ": " + error.what());
    }
  }
  saved.check_fields(13);
  return hand;
}

std::string Hand::to_json() const {
  const Rules& rules = state_.betting().rules();
  const auto players = static_cast<std::size_t>(state_.betting().players());
  const std::size_t antes = record_ || antes_ == Antes::from(rules) ? 0 : players;
  return object({
      {"format", name(kHandFormat[0])},
      {"version", number(kVersion)},
      {"rules", of_rules(rules)},
      {"stacks", list(std::span(starting_stacks_).first(players), number)},
      {"record", record_ ? json_of(*record_) : "null"},
      {"deck", of_cards(deck_)},
      {"choices", of_word(rng_.stream().start())},
      {"dealer", name(kDealerNames.at(static_cast<std::size_t>(dealer_)))},
      {"showdown", name(kShowdownNames.at(static_cast<std::size_t>(showdown_)))},
      {"side_pots_first", flag(side_pots_first_)},
      {"antes", list(std::span(antes_.amounts).first(antes), number)},
      {"dead_antes", flag(antes > 0 && antes_.kind == Antes::Kind::dead)},
      {"moves", list(moves_, json_of_move)},
  });
}

Hand Hand::from_json(std::string_view text) {
  try {
    Value saved = Value::parse(text);
    if (saved.has("seats")) throw Error("this is a saved table, which Table.from_json reads");
    (void)saved["format"].choice(kHandFormat);
    migrate_hand(saved);
    return hand_from(saved);
  } catch (const Error& error) {
    throw Error(std::string("cannot restore the hand: ") + error.what(), ErrorCode::bad_save);
  }
}

}  // namespace razz
