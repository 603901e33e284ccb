#include "cards/card_reader.hpp"

#include <bit>
#include <string>

#include "cards/scanner.hpp"
#include "razz/error.hpp"

namespace razz {
namespace detail {
namespace {

std::string rank_name(Card card) { return {kLowRankNames[low_rank(card % kNoSuit)]}; }

std::string needs_a_suit(Card card) {
  return "the " + rank_name(card) + " needs a suit here, as in '" + rank_name(card) + "s'";
}

}  // namespace

std::string name_of(Card card) {
  if (card == kUnseen) return "x";
  return card < kNoSuit ? format_cards({&card, 1}) : rank_name(card);
}

std::string names_of(std::span<const Card> cards) {
  std::string text;
  for (const Card card : cards) text.append(text.empty() ? "" : " ").append(name_of(card));
  return text;
}

int CardReader::add_text(std::string_view text) {
  const std::size_t before = cards_.size();
  for (Scanner scanner(text); !scanner.done();) {
    if (scanner.at_rank()) {
      const Card card = scanner.take_card();
      if (card >= kNoSuit) {
        // What follows may be a suit gone wrong, which is then the better thing to report.
        if (!scanner.at_rank() && !scanner.at_gap()) scanner.refuse_character();
        if (suits_ == Suits::required) scanner.refuse(needs_a_suit(card));
      }
      add(card);
    } else if (scanner.at_gap()) {
      scanner.advance();
    } else {
      scanner.refuse_character();
    }
  }
  return static_cast<int>(cards_.size() - before);
}

void CardReader::add_id(std::int64_t id) {
  if (id < 0 || id >= kDeckSize) throw Error(not_a_card(std::to_string(id)));
  add(static_cast<Card>(id));
}

// Four of a rank at most, which also keeps `cards_` within one deck.
void CardReader::add(Card card) {
  if (card < kNoSuit) {
    if ((named_ & card_bit(card)) != 0) check_cards(std::array{card, card});
    named_ |= card_bit(card);
  }
  if (copies_[card % kNoSuit / 4]++ == 4) {
    throw Error("there is a fifth " + rank_name(card) + ": a deck has four cards of each rank");
  }
  cards_.push_back(card);
}

Cards CardReader::finish() {
  for (Card& card : cards_) {
    if (card < kNoSuit) continue;
    const int clubs = card % kNoSuit;
    card = static_cast<Card>(clubs + std::countr_one(named_ >> clubs));
    named_ |= card_bit(card);
  }
  return cards_;
}

}  // namespace detail

Cards parse_cards(std::string_view text, Suits suits) {
  detail::CardReader reader(suits);
  reader.add_text(text);
  return reader.finish();
}

}  // namespace razz
