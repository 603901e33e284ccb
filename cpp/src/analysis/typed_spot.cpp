// From typed cards and betting to a view.
#include "analysis/typed_spot.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "cards/card_reader.hpp"
#include "equity/notation.hpp"
#include "game/hand_access.hpp"
#include "razz/detail/game/match.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"
#include "tree/line.hpp"

namespace razz {
namespace {

using namespace detail;
using Hands = std::vector<Holding>;

std::string named(std::size_t seat) { return "hand " + std::to_string(seat + 1); }

Hands read_hands(const std::vector<std::string>& texts) {
  check_range("the number of hands", std::ssize(texts), 2, kMaxSeats);
  Hands hands;
  CardReader deck(Suits::optional);
  for (const std::string& text : texts) {
    const HandSpec hand = parse_hand(text);
    const std::string name = named(hands.size());
    check_range("the number of cards in " + name, std::ssize(hand.cards), 3, 7);
    for (int index = 0; const Card card : hand.cards) {
      if (card != kUnseen) deck.add(card);
      if (is_up_card(index++) && card == kUnseen) {
        throw Error("card " + std::to_string(index) + " of " + name +
                    " is face up, so it must be named: only the down cards may be x");
      }
    }
    hands.push_back(hand.cards);
  }
  return hands;
}

// What the text says of the hole cards, as a range. It is empty if they are any two.
std::string read_in(const std::string& text) {
  const HandSpec hand = parse_hand(text);
  if (hand.range) return format_range(hole_weights(hand));
  std::string ranks;
  for (const Card card : std::span(hand.cards).first(2)) {
    ranks += card == kUnseen ? 'x' : kLowRankNames[low_rank(card % kNoSuit)];
  }
  return ranks == "xx" ? "" : ranks;
}

// Each bare rank takes the highest suit left. Up-cards choose first, as their suits say who opens.
void give_suits(Hands& hands) {
  std::uint64_t gone = 0;
  for (const Holding& hand : hands) {
    for (const Card card : hand) gone |= card < kNoSuit ? card_bit(card) : 0;
  }
  for (const bool face_up : {true, false}) {
    for (Holding& hand : hands) {
      for (int index = 0; Card& card : hand) {
        if (is_up_card(index++) != face_up || card < kNoSuit || card == kUnseen) continue;
        card = static_cast<Card>(card - kNoSuit + 3);
        while ((gone & card_bit(card)) != 0) --card;
        gone |= card_bit(card);
      }
    }
  }
}

// Plays a line with an outside dealer, who deals the cards that were written.
class LinePlayer {
 public:
  LinePlayer(const Hands& hands, const HandOptions& options, bool is_to_solve)
      : hands_(&hands), is_to_solve_(is_to_solve), hand_(HandAccess::undealt(options, Stream(0))) {
    deal();
  }

  void play(const Line& line) {
    for (int street = 3;; act(line.actions()[actions_])) {
      const bool is_over = state().phase() != Phase::act;
      const int before = std::exchange(street, state().betting().street());
      if (!is_over) line.check_slash(actions_, street > before, street);
      if (std::cmp_equal(actions_, line.actions().size())) return;
      if (is_over) throw Error("the betting is over after " + so_far() + ", but the line goes on");
      if (state().betting().bring_in_is_due() && line.says_bet(actions_)) {
        line.refuse(
            "a first b could be the bring-in or a bet: write c to bring in, or r to complete");
      }
    }
  }

  void act(Action action) {
    const int actor = state().betting().actor();
    const std::string turn = whose_turn();
    try {
      hand_.act(action);
    } catch (const IllegalAction& error) {
      throw IllegalAction("action " + std::to_string(actions_ + 1) +
                          " of the line is illegal: " + error.what() + ". " + turn);
    }
    ++actions_;
    last_ = actor;
    deal();
  }

  // Throws unless someone is to act who has their cards, and every card written has been dealt.
  [[nodiscard]] Snapshot view() const {
    if (state().phase() != Phase::act) {
      throw Error("the betting is over after " + so_far() + ", so nobody is to act");
    }
    const Betting& betting = state().betting();
    for (int seat = 0; seat < betting.players(); ++seat) {
      const int got = state().boards().cards_dealt(seat);
      const std::ptrdiff_t written = std::ssize((*hands_)[seat]);
      if (written <= got) continue;
      const std::string excess = named(seat) + " has " + std::to_string(written) + " cards, but ";
      if (!betting.live().has(seat)) {
        throw Error(excess + "by this line it folded on " + street_name(got) + ". " + whose_turn());
      }
      throw Error(excess + "the line stops on " + street_name(betting.street()) + ". " +
                  whose_turn());
    }
    const auto unseen = std::ranges::count(hand_.view(betting.actor()).hole(), kUnseen);
    if (!is_to_solve_ && unseen > 0 && (unseen != 2 || betting.street() == 7)) {
      throw Error(
          "the down cards of the hand that is to act must be named" +
          std::string(betting.street() == 7 ? ", since charts stop at sixth street. " : ". ") +
          whose_turn());
    }
    for (const int seat : Seats::first(betting.players()).without(betting.actor())) {
      const std::span<const Card> cards = state().boards().cards(seat);
      if (cards.size() < 7 || cards[6] == kUnseen) continue;
      throw Error(named(seat) +
                  "'s last card is face down, and it cannot be taken as known: write x");
    }
    return hand_.snapshot(betting.actor());
  }

 private:
  [[nodiscard]] const State& state() const { return HandAccess::state(hand_); }

  [[nodiscard]] std::string so_far() const {
    return std::to_string(actions_) + (actions_ == 1 ? " action" : " actions");
  }

  [[nodiscard]] std::string whose_turn() const {
    const Betting& betting = state().betting();
    const int opener = state().boards().opener(betting.street(), betting.live());
    std::string why = betting.street() == 3 ? "it has the highest up-card, and so brings in"
                                            : "it has the lowest board, and so opens";
    if (opener != betting.actor()) why = "it follows " + named(opener) + ", which is all-in";
    if (last_ != kNoSeat) why = "it follows " + named(last_);
    return "After " + so_far() + " it is the turn of " + named(betting.actor()) + " (" +
           format_cards(hand_.view().board(betting.actor())) + ") on " +
           street_name(betting.street()) + ": " + why;
  }

  void deal() {
    while (state().phase() == Phase::deal && !state().betting().is_over()) {
      hand_.deal(state().recipient() == kNoSeat ? community() : next_card(state().recipient()));
      last_ = kNoSeat;
    }
  }

  [[nodiscard]] Card next_card(int seat) const {
    const std::size_t index = state().boards().cards(seat).size();
    if (index < (*hands_)[seat].size()) return (*hands_)[seat][index];
    throw Error("the line reaches " + street_name(state().betting().street()) + " after " +
                so_far() + " with " + named(seat) + " still in, but that hand has only " +
                std::to_string(index) + " cards" + (index == 6 ? ": write x for its last" : ""));
  }

  [[nodiscard]] Card community() const {
    Holding named_last;
    for (const int seat : state().betting().live()) {
      if (next_card(seat) != kUnseen) named_last.push_back(next_card(seat));
      if (named_last.size() > 1) break;
    }
    if (named_last.size() == 1) return named_last[0];
    throw Error(
        "the deck runs short, so seventh street is one community card: write it as the last card "
        "of one hand, and x in the others");
  }

  const Hands* hands_;
  bool is_to_solve_;
  Hand hand_;
  int actions_ = 0;
  int last_ = kNoSeat;  // who acted, on this street
};

Snapshot view_after(Hands hands, const Line& line, const HandOptions& options, bool is_to_solve) {
  give_suits(hands);
  LinePlayer player(hands, options, is_to_solve);
  player.play(line);
  return player.view();
}

}  // namespace

SpotWithReads detail::spot_with_reads(const std::vector<std::string>& hands, std::string_view line,
                                      const Rules& rules, const std::vector<Chips>& stacks,
                                      bool is_to_solve) {
  Hands cards = read_hands(hands);
  validate(rules);
  if (!stacks.empty() && stacks.size() != hands.size()) {
    throw Error("there are " + std::to_string(hands.size()) + " hands but " +
                std::to_string(stacks.size()) + " stacks: give one for each hand");
  }
  const HandOptions options{
      .rules = rules,
      .stacks = stacks.empty() ? default_stacks(rules, std::ssize(hands)) : stacks,
      .dealer = Dealing::manual};
  const Line actions(line);
  SpotWithReads found{view_after(cards, actions, options, is_to_solve)};
  if (parse_hand(hands[found.view.seat]).range) {
    if (!is_to_solve) {
      throw Error(
          named(found.view.seat) +
          " is to act, so its down cards must be named, or be (xx) for a chart of them all");
    }
    found.ranges[found.view.seat] = read_in(hands[found.view.seat]);
  }
  for (const int seat : Seats::first(found.view.players).without(found.view.seat)) {
    if (std::string read = read_in(hands[seat]); !read.empty())
      found.ranges[seat] = std::move(read);
    cards[seat][0] = cards[seat][1] = kUnseen;
  }
  // So that a read takes no suit from the actor's cards.
  if (!found.ranges.empty()) found.view = view_after(cards, actions, options, is_to_solve);
  return found;
}

Snapshot spot(const std::vector<std::string>& hands, std::string_view line, const Rules& rules,
              const std::vector<Chips>& stacks) {
  SpotWithReads found = spot_with_reads(hands, line, rules, stacks);
  if (found.ranges.empty()) return std::move(found.view);
  const auto& [seat, read] = *found.ranges.begin();
  throw Error(named(seat) +
              (parse_hand(hands[seat]).range ? " has a range" : "'s down cards are named") +
              ", which a view cannot hold: write (xx) in a spot, and give your read to advise, as "
              "ranges={" +
              std::to_string(seat) + ": " + quote(read) + '}');
}

}  // namespace razz
