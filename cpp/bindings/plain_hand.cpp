// The common case of python/razz/history/rooms, restated for speed. It hands back every hand that
// has a quirk or a fault, and tests/history/test_plain_hands.py holds the two to identical results.
#include <algorithm>
#include <array>
#include <functional>
#include <vector>

#include "areas.hpp"
#include "from_python.hpp"
#include "plain_words.hpp"
#include "replay/record.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

using detail::Step;
using Kind = Step::Kind;
using Text = std::string_view;

bool has(Text text, Text part) { return text.find(part) != Text::npos; }
bool has(const Holding& cards, Card card) { return std::ranges::count(cards, card) > 0; }

bool is_stripped(Text name) {
  const auto is_plain = [](char letter) { return letter > ' ' && letter <= '~'; };
  if (is_plain(name.front()) && is_plain(name.back())) return true;
  const py::str text(name);
  return text.equal(text.attr("strip")());
}

// Amounts are in hundredths.
struct Seated {
  Text name;
  int number = 0;
  Chips stack = 0;
  Chips ante = 0;
  Chips put_in = 0;  // less what came back uncalled
  Chips collected = 0;
  Chips bet = 0;
  detail::InlineVector<std::size_t, 5> deals;  // among the steps
  bool is_out = false;
  bool has_anted = false;
};

// Each of its tests is false for what is to be handed back.
class PlainHand {
 public:
  PlainHand(bool colons, Chips small_bet, Chips big_bet)
      : colons_(colons), small_bet_(small_bet), big_bet_(big_bet) {}

  bool read(Text text) {
    while (!text.empty()) {
      const Text line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      if (!line.empty() && !(in_summary_ ? summary(line) : in_play(line))) return false;
    }
    return rake_.has_value() && is_third_dealt_;
  }

  // The players, their seats' numbers, the currency's sign and the transcript; or None.
  [[nodiscard]] py::object body() const;

 private:
  bool in_play(Text line) {
    PlainWords words(line);
    if (line[0] == '*') return marker(line);
    if (street_ == 0 && !has_antes_ && words.take("Seat ")) return seat(words);
    if (words.take_any({"Ante ", "Hand "})) return false;
    if (seats_.empty()) return !has(line, "ante") && !has(line, "Dealt");
    if (words.take("Dealt to ")) return deal(words.rest());
    if (words.take("Uncalled ")) return uncalled(words);
    for (const std::size_t player : longest_first_) {
      PlainWords after(line);
      if (after.take(seats_[player].name) && may_be_a_deed(after)) return deed(player, after);
    }
    return true;
  }

  bool seat(PlainWords words) {
    constexpr std::size_t kLongestName = 100;
    const std::optional<Chips> number = words.number(1, 2);
    if (!number || !words.take(": ") || seats_.size() == kMaxSeats) return false;
    const Text name = words.rest().substr(0, words.rest().rfind(" ("));
    if (name.empty() || name.size() > kLongestName || !words.take(name) || !words.take(" ("))
      return false;
    const std::optional<Chips> stack = words.amount();
    if (!stack || !words.take_any({" in chips)", ")"})) return false;
    words.take_any({" is sitting out", ", is sitting out"});
    if (sign_.empty()) sign_ = words.sign();
    for (const Seated& other : seats_) {
      if (other.name == name || other.number >= number) return false;
    }
    const auto size_of = [this](std::size_t player) { return seats_[player].name.size(); };
    seats_.push_back({name, static_cast<int>(*number), *stack});
    longest_first_.insert(
        std::ranges::upper_bound(longest_first_, name.size(), std::greater(), size_of),
        seats_.size() - 1);
    return words.done() && is_stripped(name);
  }

  bool marker(Text line) {
    constexpr std::array<Text, 5> kStreets{"3rd street", "4th street", "5th street", "6th street",
                                           "7th street"};
    if (line.size() < 9 || !line.starts_with("*** ") || !line.ends_with(" ***")) return false;
    std::string name(line.substr(4, line.size() - 8));
    for (char& letter : name)
      letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
    if (street_ == 3 && !finish_third_streets_deal()) return false;
    in_summary_ = name == "summary";
    if (in_summary_ || name == "show down" || name == "ante/blinds") return true;

    street_ = std::max(3, street_ + 1);
    if (street_ > 7) return false;
    if (name != kStreets[street_ - 3] && (street_ != 7 || name != "river")) return false;
    for (std::size_t player = 0; player < seats_.size(); ++player) {
      seats_[player].bet = 0;
      // Most rooms print no line for a down card that the reader may not see.
      if (street_ == 7 && !seats_[player].deals.empty() && !seats_[player].is_out)
        give(player, std::array{kUnseen});
    }
    return true;
  }

  bool finish_third_streets_deal() {
    if (is_third_dealt_) return true;
    is_third_dealt_ = true;
    return steps_.size() > 1 && std::ranges::all_of(seats_, [](const Seated& one) {
             return !one.has_anted || !one.deals.empty();
           });
  }

  bool deal(Text rest) {
    const auto named = std::ranges::find_if(
        longest_first_, [&](std::size_t player) { return rest.starts_with(seats_[player].name); });
    if (named == longest_first_.end() || street_ == 0) return false;
    const Seated& player = seats_[*named];
    PlainWords words(rest.substr(player.name.size()));
    Holding cards;
    if (!words.take(" ") || !words.cards_into(cards)) return false;
    if ((words.take(" ") && !words.cards_into(cards)) || !words.done()) return false;

    const std::array first{kUnseen, kUnseen, cards[0]};
    if (street_ == 3) {
      if (is_third_dealt_ || !player.deals.empty() || (cards.size() != 1 && cards.size() != 3))
        return false;
      give(*named, cards.size() == 1 ? std::span<const Card>(first) : cards);
      return true;
    }
    // The line repeats what could be seen of the earlier cards.
    const Holding held = cards_of(player);
    if (player.is_out || std::ssize(held) != (street_ == 7 ? 7 : street_ - 1)) return false;
    const std::span<const Card> listed =
        std::span(held).first(street_ - 1).subspan(std::ssize(cards) == street_ ? 0 : 2);
    if (cards.size() > 1 && !std::ranges::equal(listed, std::span(cards).first(cards.size() - 1)))
      return false;
    if (street_ < 7) give(*named, std::span(cards).last(1));
    if (street_ == 7)
      steps_[player.deals[player.deals.size() - 1]].cards[0] = cards[cards.size() - 1];
    return true;
  }

  void give(std::size_t player, std::span<const Card> cards) {
    seats_[player].deals.push_back(steps_.size());
    add(Kind::deal, player);
    for (const Card card : cards) steps_.back().cards.push_back(card);
  }

  [[nodiscard]] Holding cards_of(const Seated& player) const {
    Holding cards;
    for (const std::size_t step : player.deals) {
      for (const Card card : steps_[step].cards) cards.push_back(card);
    }
    return cards;
  }

  bool uncalled(PlainWords words) {
    const bool in_brackets = words.take("bet (");
    if (!in_brackets && !words.take("bet of ")) return false;
    const std::optional<Chips> amount = words.amount();
    if (!amount || !words.take(in_brackets ? ") returned to " : " returned to ")) return false;
    const auto player = std::ranges::find(seats_, words.rest(), &Seated::name);
    if (street_ == 0 || player == seats_.end()) return false;
    player->put_in -= *amount;
    return true;
  }

  // If not, it is chat or a notice.
  static bool may_be_a_deed(PlainWords words) {
    bool is_apart = false;
    while (words.take_any({" ", ":"})) is_apart = true;
    return is_apart &&
           words.take_any({"ante", "post", "bring", "call", "bet", "raise", "complete", "check",
                           "fold", "muck", "show", "collect", "win", "tie", "cash"});
  }

  bool deed(std::size_t player, PlainWords words) {
    Seated& own = seats_[player];
    if (PlainWords after = words; after.take_any({" collected ", " wins ", " ties for "})) {
      return is_third_dealt_ && !own.deals.empty() &&
             collect(own, after, words.take(" collected "));
    }
    if (!words.take(colons_ ? ": " : " ")) return false;
    if (words.take_any({"posts the ante ", "posts ante ", "antes "})) {
      const std::optional<Chips> ante = last_amount(words);
      own.has_anted = has_antes_ = true;
      own.ante += ante.value_or(0);
      own.put_in += ante.value_or(0);
      return ante && street_ == 0;
    }
    if (own.deals.empty() || (!is_third_dealt_ && words.rest().starts_with("fold")) ||
        !finish_third_streets_deal())
      return false;
    if (words.take("shows ")) {
      add(Kind::show, player);
      return words.cards_into(steps_.back().cards) && (words.done() || words.take(" "));
    }
    if (words.take("checks")) {
      add(Kind::call, player, 0);
    } else if (const bool folds = words.take("folds");
               folds || words.take_any({"mucks hand", "mucks"})) {
      own.is_out = true;
      add(folds ? Kind::fold : Kind::muck, player);
    } else {
      return pay(player, words);
    }
    return words.done();
  }

  bool pay(std::size_t player, PlainWords words) {
    Kind kind = Kind::raise;
    bool is_total = false;
    if (words.take("calls ")) {
      kind = Kind::call;
    } else if (words.take_any({"brings in for ", "brings in "})) {
      kind = Kind::bring_in;
    } else if (!words.take("bets ")) {
      is_total = words.take_any({"raises to ", "completes it to ", "completes to "}) ||
                 (words.take("raises ") && words.amount() && words.take(" to "));
      if (!is_total) return false;
    }
    const std::optional<Chips> amount = last_amount(words);
    if (!amount) return false;
    Seated& own = seats_[player];
    const Chips chips = is_total ? *amount - own.bet : *amount;
    own.bet += chips;
    own.put_in += chips;
    if (kind == Kind::bring_in && *amount >= small_bet_) kind = Kind::raise;
    add(kind, player, kind == Kind::raise ? own.bet : *amount);
    return true;
  }

  static std::optional<Chips> last_amount(PlainWords words) {
    const std::optional<Chips> amount = words.amount();
    words.take_any({" and is all-in", ", and is all in"});
    return words.done() ? amount : std::nullopt;
  }

  // "$5 from side pot-1", or else "side pot #1 ($5) with 8,7,4,3,2".
  static bool collect(Seated& player, PlainWords words, bool amount_first) {
    std::optional<Chips> amount = amount_first ? words.amount() : std::nullopt;
    if (amount_first && !words.take(" from ")) return false;
    words.take("the ");
    words.take_any({"main ", "side "});
    if (!words.take("pot")) return false;
    const bool is_numbered = amount_first ? words.take_any({"-", " "}) : words.take(" #");
    if (is_numbered && !words.number(1, 2)) return false;
    if (!amount_first && words.take(" (")) amount = words.amount();
    if (!amount || (!amount_first && !words.take(")"))) return false;
    player.collected += *amount;
    return words.done() || (!amount_first && words.take(" with "));
  }

  bool summary(Text line) {
    PlainWords words(line);
    if (!rake_) return words.take("Total pot ") && total(words);
    if (!has(line, "[") || !words.take("Seat ")) return true;
    const std::optional<Chips> number = words.number(1, 2);
    const auto player = std::ranges::find(seats_, number.value_or(-1), &Seated::number);
    if (player == seats_.end() || !words.take(": ") || !words.take(player->name)) return false;
    const Text before = words.rest().substr(0, words.rest().find('['));
    const bool mucked = before.ends_with(" mucked ");
    Holding cards;
    if (!has(words.rest(), "[")) return true;
    if (!(mucked || before.ends_with(" showed ")) || !words.take(before) ||
        !words.cards_into(cards))
      return false;

    bool has_shown = false;
    for (const Step& step : steps_) {
      if (step.kind != Kind::show || step.seat != player - seats_.begin()) continue;
      has_shown = true;
      if (std::ranges::all_of(cards, [&](Card card) { return has(step.cards, card); })) return true;
    }
    return mucked && (has_shown || name_down_cards(*player, cards));
  }

  bool total(PlainWords words) {
    const std::optional<Chips> pot = words.amount();
    if (words.take(" Main pot")) words.take(words.rest().substr(0, words.rest().find('|') - 1));
    if (words.take(" | No rake"))
      rake_ = 0;
    else if (words.take(" | Rake "))
      rake_ = words.amount();
    Chips paid = 0;
    for (const Seated& player : seats_) paid += player.collected;
    return rake_ && words.done() && (pot == paid || pot == paid + *rake_);
  }

  // Mucked cards were never shown to the table, so they go in the deal, which views hide.
  bool name_down_cards(const Seated& player, const Holding& cards) {
    const Holding known = cards_of(player);
    const auto is_new = [&known](Card card) { return card != kUnseen && !has(known, card); };
    const Card* next = std::ranges::find_if(cards, is_new);
    for (const std::size_t step : player.deals) {
      for (Card& card : steps_[step].cards) {
        if (card != kUnseen || next == cards.end()) continue;
        card = *next;
        next = std::find_if(next + 1, cards.end(), is_new);
      }
    }
    return next == cards.end();
  }

  void add(Kind kind, std::size_t player, std::optional<Chips> amount = std::nullopt) {
    steps_.push_back({kind, static_cast<int>(player), amount});
  }

  [[nodiscard]] bool is_in_money() const;
  [[nodiscard]] std::optional<Chips> bring_in(std::span<const Seated> players, Chips chip) const;

  bool colons_;
  Chips small_bet_;
  Chips big_bet_;
  std::vector<Seated> seats_;
  std::vector<std::size_t> longest_first_;  // since one name may begin another
  std::vector<Step> steps_;                 // whose seats are places in `seats_`
  Text sign_;
  std::optional<Chips> rake_;
  int street_ = 0;
  bool has_antes_ = false;
  bool is_third_dealt_ = false;
  bool in_summary_ = false;
};

bool PlainHand::is_in_money() const {
  const auto has_cents = [](std::initializer_list<Chips> amounts) {
    return std::ranges::any_of(amounts, [](Chips amount) { return amount % 100 != 0; });
  };
  return !sign_.empty() || has_cents({small_bet_, big_bet_, rake_.value_or(0)}) ||
         std::ranges::any_of(
             steps_, [&](const Step& step) { return has_cents({step.amount.value_or(0)}); }) ||
         std::ranges::any_of(seats_, [&](const Seated& one) {
           return has_cents({one.stack, one.ante, one.put_in, one.collected});
         });
}

// What was posted; or if nobody posted it, any amount that lets the opener bet.
std::optional<Chips> PlainHand::bring_in(std::span<const Seated> players, Chips chip) const {
  const auto first =
      std::ranges::find_if(steps_, [](const Step& step) { return step.amount.has_value(); });
  if (first != steps_.end() && first->kind == Kind::bring_in) {
    const Seated& poster = seats_[first->seat];
    const bool is_short = first->amount == 0 || first->amount == poster.stack - poster.ante;
    return is_short ? std::nullopt : first->amount;
  }
  Chips least = small_bet_ / 2;
  for (const Seated& player : players) {
    if (player.stack != player.ante) least = std::min(least, player.stack - player.ante - chip);
  }
  return std::max(chip, least);
}

py::object PlainHand::body() const {
  std::vector<Seated> players;
  BySeat<int> places{};
  Chips largest_ante = 0;
  Chips unpaid = -rake_.value_or(0);
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (seats_[seat].deals.empty()) continue;
    places[seat] = static_cast<int>(players.size());
    const Seated& player = players.emplace_back(seats_[seat]);
    largest_ante = std::max(largest_ante, player.ante);
    unpaid += player.put_in - player.collected;
  }
  const Chips chip = is_in_money() ? 1 : 100;
  const std::optional<Chips> posted = bring_in(players, chip);
  const auto antes_less = [largest_ante](const Seated& one) {
    return one.ante != largest_ante && one.ante != one.stack;
  };
  if (!posted || std::ranges::any_of(players, antes_less)) return py::none();

  const auto by_seat = [&](const std::function<Chips(const Seated&)>& amount) {
    return tuple_of(players, [&](const Seated& player) { return py::int_(amount(player) / chip); });
  };
  const py::tuple steps = tuple_of(steps_, [&](Step step) {
    step.seat = places[step.seat];
    if (step.amount) *step.amount /= chip;
    return step_tuple(step);
  });
  const py::tuple transcript = py::make_tuple(
      small_bet_ / chip, big_bet_ / chip, *posted / chip,
      by_seat([&](const Seated& one) { return one.ante == one.stack ? largest_ante : one.ante; }),
      "trimmed", by_seat(&Seated::stack), steps,
      unpaid == 0 ? by_seat([](const Seated& one) { return one.collected - one.put_in; })
                  : py::tuple(),
      unpaid == 0 ? py::tuple() : by_seat(&Seated::collected), rake_.value_or(0) / chip,
      chip == 1 ? 2 : 0);
  return py::make_tuple(tuple_of(players, [](const Seated& one) { return py::str(one.name); }),
                        tuple_of(players, [](const Seated& one) { return py::int_(one.number); }),
                        sign_, transcript);
}

}  // namespace

void bind_plain_hands(py::module_& module) {
  module.def("read_plain_hand",
             [](py::handle text, bool colons, py::handle small_bet, py::handle big_bet) {
               PlainHand hand(colons, as_int64(small_bet, "a stake"), as_int64(big_bet, "a stake"));
               return hand.read(as_text(text, "a hand")) ? hand.body() : py::none();
             });
}

}  // namespace razz::bindings
