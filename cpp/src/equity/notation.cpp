#include "equity/notation.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "cards/card_reader.hpp"
#include "equity/best_starts.hpp"
#include "equity/notation_errors.hpp"
#include "equity/tokens.hpp"
#include "razz/error.hpp"

namespace razz::detail {
namespace {

constexpr RankMask kAnyRank = (1U << kRanks) - 1;
constexpr const char* kMisplacedRange =
    "a range goes in the first parentheses, as in '([A-8][A-8]!)5'";
constexpr const char* kAmbiguousDash =
    "'-' is ambiguous: write (A8) for two cards, or ([A-8][A-8]) for a range, or (78-) for a 7 "
    "with an 8 or lower";
constexpr const char* kShapeOfAnItem = ": an alternative is two slots, then any ! and @weight";
constexpr char kCard = Token::kCard;
constexpr char kEnd = Token::kEnd;

// An alternative as it is written. What it holds may depend on the door card, which comes later.
struct Item {
  RankMask first = kAnyRank;
  RankMask second = kAnyRank;
  std::optional<Token> percent;
  int no_pair_at = 0;  // the position of its '!'
  double weight = 1;
  std::string_view text;
};

class Parser {
 public:
  Parser(std::string_view text, Parsing reading)
      : text_(text), reading_(reading), scanner_(text), tokens_(read_tokens(scanner_)) {}

  HandSpec parse() {
    refuse_x_for_suit();
    // A list of hands is soon too many cards for one, and brackets have errors of their own.
    const auto is_bracket = [](const Token& token) {
      return token.kind == '(' || token.kind == '[';
    };
    const bool has_brackets = std::ranges::any_of(tokens_, is_bracket);
    if (as_meant() && !has_brackets) refuse_bare_range(text_, tokens_);
    while (peek().kind != kEnd) peek().kind == '(' ? down_cards() : item();
    if (as_meant() && has_brackets) refuse_bare_range(text_, tokens_);
    if (as_meant()) put_in_dealing_order();
    const Card door = hand_.cards.size() > 2 ? hand_.cards[2] : kUnseen;
    if (!items_.empty()) hand_.range = std::make_shared<HoleMatrix>(weigh(door));
    return hand_;
  }

  HoleMatrix parse_range(Card door) {
    const bool wrapped = skip('(');
    range();
    if ((wrapped && !skip(')')) || peek().kind != kEnd) {
      refuse(std::string("expected ',' or the end") + kShapeOfAnItem);
    }
    return weigh(door);
  }

 private:
  // What one pair of parentheses holds, among the hand's cards.
  struct Group {
    int position;
    std::size_t first;
    std::size_t count;
  };

  [[nodiscard]] bool as_meant() const { return reading_ == Parsing::as_meant; }

  [[noreturn]] void refuse(int position, const std::string& why) const {
    refuse_at(scanner_, position, why);
  }
  [[noreturn]] void refuse(const std::string& why) const { refuse(peek().position, why); }

  // "Ax2x3x": every card has a suit or an x, and the x's are not merely in the hole.
  void refuse_x_for_suit() const {
    int ranks = 0;
    int position = 0;
    bool in_hole = false;
    for (std::size_t i = 0; tokens_[i].kind != kEnd; ++i) {
      in_hole = tokens_[i].kind == '(' || (in_hole && tokens_[i].kind != ')');
      if (tokens_[i].kind != kCard) continue;
      ++ranks;
      if (tokens_[i].is_suited()) continue;
      if (!tokens_[i + 1].after_rank) return;
      if (!in_hole && position == 0) position = tokens_[i + 1].position;
    }
    if (ranks > 1 && position != 0) {
      refuse(position,
             "x is ambiguous, as it could be any suit or an unseen card: leave out "
             "unknown suits, as in 'A23', or put a space before an unseen card");
    }
  }

  [[nodiscard]] const Token& peek() const { return tokens_[next_]; }
  const Token& take() { return tokens_[next_++]; }
  bool skip(char kind) {
    if (peek().kind != kind) return false;
    ++next_;
    return true;
  }

  void add(Card card) {
    if (hand_.cards.size() == 7) refuse("there is an eighth card");
    hand_.cards.push_back(card);
  }

  // NOLINTBEGIN(misc-no-recursion): two levels at most, as brackets never hold brackets
  void item() {
    const char kind = peek().kind;
    if (kind == '[') {
      group(']');
      return;
    }
    if (kind == kCard || kind == 'x') {
      add(peek().card);
    } else if (kind == '!' || kind == '@' || kind == '%') {
      refuse(kMisplacedRange);
    } else if (kind != ',' && kind != '-') {
      refuse(std::string("'") + kind + "' is out of place");
    }
    ++next_;
  }

  // Parentheses or brackets that only wrap cards.
  void group(char close) {
    const Token& open = take();
    while (!skip(close)) {
      if (peek().kind == kEnd)
        refuse(open.position, std::string("'") + open.kind + "' is not closed");
      if (close == ']' && (peek().kind == '[' || (peek().kind == kCard && !peek().is_suited()))) {
        refuse(open.position,
               "brackets hold suited cards, as in '[As 2d]', or else go with a range "
               "in the first parentheses, as in '([A-8][A-8])5'");
      }
      item();
    }
  }
  // NOLINTEND(misc-no-recursion)

  void down_cards() {
    const int position = peek().position;
    const std::size_t first = hand_.cards.size();
    if (starts_a_range()) {
      const auto has_holes = [](const Group& group) { return group.count > 1; };
      if (std::ranges::any_of(groups_, has_holes) || (next_ > 0 && !as_meant()))
        refuse(kMisplacedRange);
      ++next_;
      range();
      if (!skip(')')) refuse(std::string("expected ',' or ')'") + kShapeOfAnItem);
      add(kUnseen);
      add(kUnseen);
    } else {
      if (as_meant() || next_ == 0) refuse_bare_span();
      group(')');
    }
    groups_.push_back({position, first, hand_.cards.size() - first});
  }

  // Parentheses mark the down cards wherever they stand: the two hole cards, the last card of
  // seven, or all three.
  void put_in_dealing_order() {
    if (groups_.empty()) return;
    const std::size_t size = hand_.cards.size();
    Holding hole;
    Holding last;
    Holding up;
    std::size_t next = 0;
    for (const auto& [position, first, count] : groups_) {
      const bool has_hole = count == 2 || count == 3;
      const bool has_last = count == 1 || count == 3;
      if ((!has_hole && !has_last) || (has_hole && !hole.empty()) ||
          (has_last && (!last.empty() || size != 7))) {
        refuse(
            position,
            "parentheses hold two hole cards, or the last card of seven, as in '(A2)3 7 Q 9 (x)'");
      }
      while (next < first) up.push_back(hand_.cards[next++]);
      while (has_hole && hole.size() < 2) hole.push_back(hand_.cards[next++]);
      if (has_last) last.push_back(hand_.cards[next++]);
    }
    if (hole.empty() && next < size) {
      refuse(groups_.front().position,
             "parentheses hold two hole cards, or the last card of seven");
    }
    while (next < size) up.push_back(hand_.cards[next++]);
    hand_.cards = hole;
    for (const Holding& part : {up, last}) {
      for (const Card card : part) hand_.cards.push_back(card);
    }
  }

  void range() {
    do {
      const std::size_t start = peek().offset;
      Item item;
      if (peek().kind == '%') {
        item.percent = take();
      } else {
        if (is_bare_span(next_)) refuse(tokens_[next_ + 1].position, kAmbiguousDash);
        item.first = slot();
        item.second = slot();
      }
      if (peek().kind == '!') item.no_pair_at = take().position;
      if (peek().kind == '@') item.weight = take().weight;
      item.text = text_.substr(start, peek().offset - start);
      items_.push_back(item);
    } while (skip(','));
  }

  // Whether a rank and a dash are there, as in "8-".
  [[nodiscard]] bool is_or_lower(std::size_t at) const {
    return tokens_[at].is_bare_rank() && tokens_[at + 1].kind == '-' && tokens_[at + 1].gap == '\0';
  }

  // "A-8", "A- 8" and "8-7", but not "8-7-" or "8- 7".
  [[nodiscard]] bool is_bare_span(std::size_t at) const {
    return is_or_lower(at) && tokens_[at + 2].kind == kCard && !is_or_lower(at + 2) &&
           (tokens_[at + 2].gap == '\0' || tokens_[at].rank() == 0);
  }

  // In "(A-8)5" the dash could part two cards, or span eight ranks.
  void refuse_bare_span() const {
    for (std::size_t i = next_ + 1; tokens_[i].kind != ')' && tokens_[i].kind != kEnd; ++i) {
      if (tokens_[i].kind != '-' || tokens_[i - 1].is_suited()) continue;
      refuse(tokens_[i].position, kAmbiguousDash);
    }
  }

  // Commas and brackets make a range, unless they only punctuate a card or two with suits.
  [[nodiscard]] bool starts_a_range() const {
    std::string kinds;
    bool suited = false;
    bool or_lower = false;
    for (std::size_t i = next_ + 1; tokens_[i].kind != ')' && tokens_[i].kind != kEnd; ++i) {
      kinds += tokens_[i].kind;
      or_lower = or_lower || ((as_meant() || next_ == 0) && is_or_lower(i));
      suited = suited || tokens_[i].is_suited();
    }
    const auto count = [&](char kind) { return std::ranges::count(kinds, kind); };
    if (count('!') + count('@') + count('%') > 0 || (or_lower && !suited)) return true;
    return count(',') + count('[') > 0 && (!suited || count(kCard) + count('x') > 2);
  }

  RankMask slot() {
    if (skip('x')) return kAnyRank;
    if (!skip('[')) {
      const bool or_lower = peek().kind != kEnd && is_or_lower(next_);
      const int rank = bare_rank("expected a rank, x or '[': an alternative is two slots");
      return or_lower && skip('-') ? (2U << rank) - 1 : 1U << rank;
    }
    RankMask ranks = 0;
    do {
      const int from = bare_rank("expected a rank, or ']' after one");
      const int to = skip('-') ? bare_rank("a span needs a rank at each end, as in [A-8]") : from;
      ranks |= (2U << std::max(from, to)) - (1U << std::min(from, to));
      skip(',');
    } while (!skip(']'));
    return ranks;
  }

  int bare_rank(const char* otherwise) {
    if (peek().kind != kCard) refuse(otherwise);
    if (peek().is_suited()) refuse("a range may not have suits: they make no difference in Razz");
    return take().rank();
  }

  [[nodiscard]] HoleSet holes_in(const Item& item, Card door) const {
    if (door == kUnseen && item.percent) {
      refuse(item.percent->position, "a percentage needs the first up-card to be known");
    }
    if (door == kUnseen && item.no_pair_at != 0)
      refuse(item.no_pair_at, "'!' needs the first up-card to be known");
    const int door_rank = low_rank(door % kNoSuit);
    HoleSet holes;
    for (std::size_t i = 0; i < kHoles; ++i) {
      const auto [a, b] = kHoleRanks[i];
      const bool fits =
          (((item.first >> a & item.second >> b) | (item.first >> b & item.second >> a)) & 1) != 0;
      holes[i] = fits && (item.no_pair_at == 0 || (a != b && a != door_rank && b != door_rank));
    }
    return item.percent ? holes & best_starts(door_rank, item.percent->weight) : holes;
  }

  HoleMatrix weigh(Card door) {
    HoleMatrix range{};
    std::vector<Alternative> alternatives;
    for (const Item& item : items_) {
      const HoleSet holes = holes_in(item, door);
      alternatives.push_back({holes, item.weight, item.text});
      for (std::size_t i = 0; i < kHoles; ++i) {
        const auto [a, b] = kHoleRanks[i];
        if (holes[i]) range[a][b] = range[b][a] = item.weight;
      }
    }
    if (as_meant() && items_.size() > 1) refuse_overridden(text_, alternatives);
    return range;
  }

  std::string_view text_;
  Parsing reading_;
  Scanner scanner_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  std::vector<Item> items_;
  std::vector<Group> groups_;
  HandSpec hand_;
};

}  // namespace

HandSpec parse_hand(std::string_view text, Parsing reading) {
  return Parser(text, reading).parse();
}

std::string spelt_plainly(std::string_view text, Parsing reading) {
  const HandSpec hand = parse_hand(text, reading);
  try {
    const Parsing other = reading == Parsing::literal ? Parsing::as_meant : Parsing::literal;
    if (parse_hand(text, other).cards == hand.cards) return std::string(text);
  } catch (const Error&) {  // NOLINT(*-empty-catch): it is spelt afresh
  }
  if (!hand.range) return names_of(hand.cards);
  return '(' + format_range(hole_weights(hand)) + ')' + names_of(std::span(hand.cards).subspan(2));
}

HoleWeights hole_weights(const HandSpec& hand) {
  const auto [first, second] = std::minmax(hand.cards[0], hand.cards[1]);
  HoleWeights weights{};
  for (std::size_t i = 0; i < kHoles; ++i) {
    const Hole hole = kHoleRanks[i];
    if (first == kUnseen) {
      weights[i] = hand.range ? (*hand.range)[hole.low][hole.high] : 1;
    } else if (second == kUnseen) {
      weights[i] =
          hole.count(low_rank(first % kNoSuit));  // either card of a pair may be the known one
    } else {
      weights[i] = i == hole_of(low_rank(first % kNoSuit), low_rank(second % kNoSuit)) ? 1 : 0;
    }
  }
  return weights;
}

HoleMatrix parse_bare_range(std::string_view text, Card door) {
  return Parser(text, Parsing::as_meant).parse_range(door);
}

}  // namespace razz::detail
