// Only ranks bear on a range's weights, and every way to give suits to some ranks is as likely as
// any other. So the ranges' ranks are drawn first, all together, and then the suits one by one.
#include "sim/named_cards.hpp"

#include <memory>
#include <optional>
#include <vector>

#include "cards/card_reader.hpp"
#include "equity/hole_dealer.hpp"
#include "equity/notation.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

using NamedHands = BySeat<HandSpec>;

// Hands are dealt by the thousand between looks at Ctrl-C. Eight ranges that take all sixteen of
// the lowest cards are well above this.
constexpr double kLeastAcceptance = 0.001;

// Any number of suits that are left divides this.
constexpr std::uint32_t kSuitDraws = 12;

// By the suits of a rank that are gone, and a draw: one of the others.
constexpr auto kFreeSuit = [] {
  std::array<std::array<std::uint8_t, kSuitDraws>, 16> table{};
  for (unsigned gone = 0; gone < 15; ++gone) {
    for (unsigned draw = 0, suit = 0; draw < kSuitDraws; suit = (suit + 1) % 4) {
      if ((gone >> suit & 1) == 0) table[gone][draw++] = static_cast<std::uint8_t>(suit);
    }
  }
  return table;
}();

std::string player_name(int player) { return "player " + std::to_string(player); }

std::array<Seats, 7> seats_named_in(const NamedHands& hands) {
  std::array<Seats, 7> seats{};
  for (int seat = 0; seat < kMaxSeats; ++seat) {
    for (std::size_t index = 0; const Card card : hands[seat].cards) {
      seats[index].add(seat, card != kUnseen || (index < 2 && hands[seat].range));
      ++index;
    }
  }
  return seats;
}

class NamedCards final : public FixedCards {
 public:
  explicit NamedCards(const NamedHands& hands) : FixedCards(seats_named_in(hands)) {
    Matchup ranges;
    ranges.left.fill(4);
    CardReader deck(Suits::optional);
    for (int seat = 0; seat < kMaxSeats; ++seat) {
      for (int index = 0; index < std::ssize(hands[seat].cards); ++index) {
        const Card card = hands[seat].cards[index];
        if (card == kUnseen) continue;
        deck.add(card);
        --ranges.left[low_rank(card % kNoSuit)];
        (card < kNoSuit ? exact_ : suitless_).push_back({slot(seat, index), card % kNoSuit});
        if (card < kNoSuit) named_ |= card_bit(card);
      }
    }
    for (int seat = 0; seat < kMaxSeats; ++seat) {
      if (!hands[seat].range) continue;
      const std::string name = "the range of " + player_name(seat);
      ranges.players.push_back(
          {.range = std::make_shared<HoleMatrix>(dealable(*hands[seat].range, ranges.left, name))});
      holes_.insert(holes_.end(), {slot(seat, 0), slot(seat, 1)});
    }
    if (!holes_.empty() && dealer_.emplace(ranges).acceptance() < kLeastAcceptance) {
      throw Error(
          "these ranges cannot all be held, or hardly ever: together they need more of some rank "
          "than is left");
    }
  }

  void draw(Stream run, std::int64_t first, std::size_t count, Card* out,
            std::size_t stride) const override {
    for (const auto [slot, card] : exact_) std::fill_n(out + slot * stride, count, card);
    if (suitless_.empty() && holes_.empty()) return;
    // Copies, which no store of a card can be taken to change.
    const std::span<const Named> suitless = suitless_;
    const std::span<const int> holes = holes_;
    for (std::size_t hand = 0; hand < count; ++hand) {
      SuitDealer suits(run.of_hand(first + hand, Stream::Use::fixed_cards), named_);
      for (const auto [slot, club] : suitless) out[slot * stride + hand] = suits.take(club);
      if (!dealer_) continue;
      std::array<std::uint8_t, std::size_t{2} * kMaxSeats> ranks;  // NOLINT(*-member-init): dealt
      dealer_->deal_one(suits.source, ranks.data());
      for (std::size_t card = 0; card < holes.size(); card += 2) {
        // The lower rank must not always come first.
        const std::size_t swap = suits.next() % 2;
        for (std::size_t i = 0; i < 2; ++i) {
          out[holes[card + i] * stride + hand] =
              suits.take(card_of_rank(ranks[card + (i ^ swap)] - 1));
        }
      }
    }
  }

 private:
  struct Named {
    int slot;
    int card;  // the club, if the suit is open
  };

  // Makes eight draws of each random number.
  struct SuitDealer {
    SuitDealer(Stream stream, std::uint64_t named) : source(stream), gone(named) {}

    std::uint32_t next() {
      constexpr std::uint32_t kFour = kSuitDraws * kSuitDraws * kSuitDraws * kSuitDraws;
      if (taken++ % 8 == 0) draws = draw_below(kFour * kFour, source);
      return std::exchange(draws, draws / kSuitDraws) % kSuitDraws;
    }
    Card take(int club) {
      const auto card = static_cast<Card>(club + kFreeSuit[gone >> club & 15][next()]);
      gone |= card_bit(card);
      return card;
    }

    Stream source;
    std::uint64_t gone;
    std::uint32_t draws = 0;
    unsigned taken = 0;
  };

  std::vector<Named> exact_;
  std::vector<Named> suitless_;
  std::vector<int> holes_;  // two slots for each range
  std::optional<HoleDealer> dealer_;
  std::uint64_t named_ = 0;  // the exact cards, by `card_bit`
};

HandSpec hand_of_player(int player, const std::string& text, int players) {
  const std::string name = player_name(player);
  HandSpec hand;
  try {
    hand = parse_hand(text);
  } catch (const Error& error) {
    throw Error("cannot read the cards of " + name + ": " + error.what());
  }
  check_range("the number of cards for " + name, std::ssize(hand.cards), 1, 7);
  if (players == kMaxSeats && hand.cards.size() == 7 && hand.cards[6] != kUnseen) {
    throw Error("at a table of eight, seventh street may be a community card, so " + name +
                " can have at most six cards named");
  }
  return hand;
}

}  // namespace

void name_cards(Match& match, const std::map<int, std::string>& hands) {
  if (hands.empty()) return;
  if (match.duplicate()) {
    throw Error("cards do not go with duplicate, which gives every player every seat's cards");
  }
  NamedHands named;
  for (const auto& [player, text] : hands) {
    check_range("a player in cards", player, 0, match.players() - 1);
    named[player] = hand_of_player(player, text, match.players());
  }
  auto fixed = std::make_shared<NamedCards>(named);
  if (fixed->size() > 0) match.fix(std::move(fixed));
}

}  // namespace razz::detail
