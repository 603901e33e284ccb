#include "subgame/spot.hpp"

#include <algorithm>

#include "cards/card_reader.hpp"
#include "equity/holes.hpp"
#include "equity/matchup.hpp"
#include "equity/notation.hpp"
#include "razz/detail/game/boards.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

int rank_of(Card card) { return low_rank(card % kNoSuit); }

std::string named(int player) { return "hand " + std::to_string(player + 1); }

int street_of(const Both<HandSpec>& hands) {
  for (const int player : {0, 1}) {
    const std::size_t cards = hands[player].cards.size();
    if (cards >= 3) continue;
    throw Error(named(player) + " has " + std::to_string(cards) +
                " cards, but the betting begins with three: give 3 to 7, as in '(xx)5 K 7'");
  }
  check_same_street(hands, 1);
  return static_cast<int>(hands[0].cards.size());
}

void take_cards(Spot& spot, const Both<HandSpec>& hands, std::string_view dead) {
  CardReader reader(Suits::optional);
  reader.add_text(dead);
  const auto gone = static_cast<int>(reader.as_written().size());
  if (kDeckSize - gone < 2 * 7 + spot.rules.deck_reserve) {
    throw Error("one deck cannot give both hands a seventh card with " + std::to_string(gone) +
                " cards dead");
  }
  spot.deck.fill(4);
  for (const Card card : reader.as_written()) --spot.deck[rank_of(card)];
  for (const int player : {0, 1}) {
    for (int index = 0; index < spot.street; ++index) {
      const Card card = hands[player].cards[index];
      if (card == kUnseen && is_up_card(index)) {
        throw Error("card " + std::to_string(index + 1) + " of " + named(player) +
                    " is face up, so it must be named: only the down cards may be x");
      }
      if (card == kUnseen) continue;
      reader.add(card);
      if (index == 6) spot.players[player].last = rank_of(card);
      if (!is_up_card(index)) continue;
      spot.players[player].board.push_back(card);
      --spot.deck[rank_of(card)];
    }
  }
}

void take_range(Spot& spot, const HandSpec& hand, int player) {
  Spot::Player& own = spot.players[player];
  ByRank deck = spot.deck;
  if (own.last) --deck[*own.last];
  own.weights = hole_weights(hand);
  if (std::ranges::max(own.weights) == 0) {
    throw Error("the range of " + named(player) +
                " is empty: give some hole cards a weight above 0");
  }
  for (std::size_t i = 0; i < kHoles; ++i) {
    if (kHoleRanks[i].ways(deck) == 0) own.weights[i] = 0;
  }
  if (std::ranges::max(own.weights) == 0) {
    throw Error("no deal fits the range of " + named(player) +
                ": the cards that it needs are face up or dead");
  }
}

}  // namespace

Spot spot_of(std::span<const std::string> hands, const SolveOptions& options) {
  if (hands.size() != 2) {
    throw Error("the solver is for two hands, not " + std::to_string(hands.size()) +
                (hands.size() > 2 ? ": give a folded player's up-cards as dead" : ""));
  }
  validate(options.rules);
  const Chips enough = most_a_hand_costs(options.rules) + options.rules.chip;
  const Both<HandSpec> held{parse_hand(hands[0]), parse_hand(hands[1])};
  Spot spot{.street = street_of(held),
            .pot = options.pot,
            .stacks = options.stacks.value_or(Both<Chips>{enough, enough}),
            .rules = options.rules};
  // With no ante, third street begins with nothing in the pot.
  check_range("pot", options.pot, spot.street == 3 ? 0 : 1, kMaxStack);
  for (const Chips stack : spot.stacks) check_range("a stack", stack, 0, kMaxStack);
  take_cards(spot, held, options.dead);
  for (const int player : {0, 1}) take_range(spot, held[player], player);
  return spot;
}

std::optional<Betting> betting_after(const MultiwayBetting& multiway, const Rules& rules,
                                     int street) {
  Betting betting(rules, street, multiway.pot, multiway.stacks);
  betting.open([&multiway] { return multiway.opener; });
  for (const Action action : multiway.actions) {
    if (!betting.legal_actions().has(action)) return std::nullopt;
    NoLog no_log;
    betting.act(action, no_log);
  }
  if (betting.phase() != Phase::act || betting.live().size() != 2) return std::nullopt;
  return betting;
}

Tree Spot::tree(Depth depth) const {
  const int first = opener();
  std::optional<Betting> betting;
  if (multiway) betting = betting_after(*multiway, rules, street);
  if (!betting) betting.emplace(rules, street, pot, stacks).open([first] { return first; });
  return betting_tree(*betting, street, first, depth);
}

std::optional<Spot> Spot::dealt(Both<int> ranks) const {
  Spot later = *this;
  ++later.street;
  later.multiway.reset();
  for (const int player : {0, 1}) {
    if (later.deck[ranks[player]]-- == 0) return std::nullopt;
    later.players[player].board.push_back(card_of_rank(ranks[player]) | kNoSuit);
  }
  return later;
}

int Spot::opener() const {
  const Both<Holding> boards{players[0].board, players[1].board};
  Rules own = rules;
  for (const Holding& board : boards) {
    const int top = rank_of(std::ranges::max(board, {}, rank_of));
    for (const Card card : board) {
      if (card < kNoSuit || rank_of(card) != top) continue;
      if (street == 3 && rank_of(boards[0][0]) == rank_of(boards[1][0])) return 0;
      own.tie_break = TieBreak::seat;
    }
  }
  Boards table(own);
  // Any down card will do, as none has a say.
  const auto draw = [&boards](int seat, int index) {
    const bool is_up = is_up_card(index) && seat != kNoSeat;
    return static_cast<Card>(is_up ? boards[seat][index - 2] % kNoSuit : 0);
  };
  const int last = std::min(street, 6);
  NoLog no_log;
  for (int each = 3; each <= last; ++each) table.deal_street(draw, each, Seats::first(2), no_log);
  return table.opener(last, Seats::first(2));
}

}  // namespace razz::detail
