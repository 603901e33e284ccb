#include "equity/reading.hpp"

#include <algorithm>
#include <functional>
#include <locale>
#include <map>
#include <optional>
#include <span>
#include <sstream>
#include <utility>

#include "cards/card_reader.hpp"
#include "equity/notation.hpp"
#include "equity/tokens.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

using Words = std::vector<std::string>;

std::string joined(std::span<const std::string> words, std::string_view between) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : between).append(word);
  return text;
}

std::string in_words(const Range& range) {
  constexpr std::size_t kMostToList = 6;
  std::map<double, Words, std::greater<>> by_weight;
  for (int a = 0; a < kRanks; ++a) {
    for (int b = a; b < kRanks; ++b) {
      if (range[a][b] > 0) by_weight[range[a][b]].push_back({kLowRankNames[a], kLowRankNames[b]});
    }
  }
  Words parts;
  for (const auto& [weight, holes] : by_weight) {
    std::ostringstream part;
    part.imbue(std::locale::classic());
    if (holes.size() <= kMostToList) {
      part << joined(holes, " or ");
    } else {
      part << "any of " << holes.size() << " holdings from " << holes.front() << " to "
           << holes.back();
    }
    if (by_weight.size() > 1) part << " at weight " << weight;
    parts.push_back(part.str());
  }
  return parts.empty() ? "an empty range" : joined(parts, ", or ");
}

// A card or an x, with what was typed round it.
struct Place {
  std::string name;
  bool spaced = false;   // from the place before
  bool parted = false;   // from it, by a comma or the like
  bool dashed = false;   // a dash follows a bare rank directly
  bool hanging = false;  // and no card follows that dash directly
};

std::vector<Place> places_in(std::span<const Token> tokens) {
  std::vector<Place> places;
  Place next;
  for (std::size_t i = 0; tokens[i].kind != Token::kEnd; ++i) {
    const Token& token = tokens[i];
    next.spaced = next.spaced || token.gap != '\0';
    next.parted = next.parted || token.kind == ',' || token.gap > ' ';
    if (token.kind != Token::kCard && token.kind != 'x') continue;
    next.name = name_of(token.card);
    next.dashed = token.is_bare_rank() && tokens[i + 1].kind == '-' && tokens[i + 1].gap == '\0';
    next.hanging =
        next.dashed && (tokens[i + 2].gap != '\0' ||
                        (tokens[i + 2].kind != Token::kCard && tokens[i + 2].kind != 'x'));
    places.push_back(std::exchange(next, {}));
  }
  return places;
}

std::string names_of(std::span<const Place> places) {
  std::string text;
  for (const Place& place : places) text += place.name;
  return text;
}

// "8- 8- 6" and "xx8-". Other programs write "8-" for an eight or lower, and braces for no pair.
std::optional<std::string> dashes_meant(std::span<const Place> places, bool braces) {
  if (places.size() < 3 || std::ranges::none_of(places, &Place::hanging)) return std::nullopt;
  const auto slot = [](const Place& place) {
    return place.dashed ? "[A-" + place.name + ']' : place.name;
  };
  const std::string board = names_of(places.subspan(2));
  if (places[0].dashed || places[1].dashed) {
    return "for hole cards of a rank or lower, write " +
           quote('(' + slot(places[0]) + slot(places[1]) + (braces ? "!)" : ")") + board);
  }
  const std::string top = slot(*std::ranges::find_if(places, &Place::dashed));
  return "only the two hole cards can be a range, as in " + quote('(' + top + top + ')' + board);
}

// "A-8 A-8 5".
std::optional<std::string> spans_meant(std::span<const Place> places) {
  const auto is_span = [&](std::size_t at) {
    return places[at].name == "A" && places[at].dashed && !places[at + 1].dashed;
  };
  if (places.size() < 5 || !is_span(0) || !is_span(2)) return std::nullopt;
  return "for spans of ranks, write " + quote("([A-" + places[1].name + "][A-" + places[3].name +
                                              "])" + names_of(places.subspan(4)));
}

// "A26,A36" and "A2,A3 6".
std::optional<std::string> choice_meant(std::span<const Place> places) {
  std::vector<std::span<const Place>> hands;
  for (std::size_t start = 0, end = 1; end <= places.size(); ++end) {
    if (end < places.size() && !places[end].parted) continue;
    hands.push_back(places.subspan(start, end - start));
    start = end;
  }
  if (hands.size() < 2 || hands.back().size() < 3) return std::nullopt;
  const std::string board = names_of(hands.back().subspan(2));
  const std::size_t size = hands.back()[2].spaced && !hands.back()[1].spaced && hands[0].size() == 2
                               ? 2
                               : hands.back().size();
  Words holes;
  bool one_board = true;
  for (const std::span<const Place> hand : hands) {
    if (hand.size() != size && hand.data() != hands.back().data()) return std::nullopt;
    one_board = one_board && (size == 2 || names_of(hand.subspan(2)) == board);
    holes.push_back(names_of(hand.first(2)));
  }
  return std::string(one_board ? "for a choice of hole cards, write "
                               : "only the two hole cards can vary, as in ") +
         quote('(' + joined(holes, ",") + ')' + board);
}

// Whether later items take all of this one's holdings, and give any of them another weight.
bool is_overridden(std::span<const Alternative> items, std::size_t index) {
  bool changed = false;
  for (int a = 0; a < kRanks; ++a) {
    for (int b = a; b < kRanks; ++b) {
      if (!items[index].has(a, b)) continue;
      std::size_t last = items.size() - 1;
      while (!items[last].has(a, b)) --last;
      if (last == index) return false;
      changed = changed || items[last].weight != items[index].weight;
    }
  }
  return changed;
}

std::optional<std::string> lost_weights(std::string_view text, std::span<const Alternative> items) {
  std::vector<Alternative> kept;
  std::vector<Alternative> lost;
  for (std::size_t i = 0; i < items.size(); ++i) {
    (is_overridden(items, i) ? lost : kept).push_back(items[i]);
  }
  if (lost.empty()) return std::nullopt;

  const std::string cause = "in " + quote(text) + ", " + quote(lost.front().text) +
                            " has no effect, since a holding takes the last weight listed for it: ";
  kept.insert(kept.end(), lost.rbegin(), lost.rend());
  Words reordered;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (is_overridden(kept, i)) return cause + "list each holding once";
    reordered.emplace_back(kept[i].text);
  }
  const std::string_view last = items.back().text;
  const std::string_view rest = text.substr(last.data() + last.size() - text.data());
  return cause + "write " + quote('(' + joined(reordered, ",") + std::string(rest));
}

}  // namespace

std::string in_words(const Holdings& hand) {
  Words cards;
  for (const Card card : hand.cards) cards.push_back(name_of(card));
  const auto part = [&cards](std::size_t from, std::size_t to) {
    return joined(std::span(cards).first(std::min(to, cards.size())).subspan(from), " ");
  };
  std::string text = (hand.range ? in_words(*hand.range) : part(0, 2)) + " down";
  if (cards.size() > 2) text += ", " + part(2, 6) + " up";
  if (cards.size() > 6) text += ", " + part(6, 7) + " down";
  return text;
}

std::vector<std::string> doubts_about(std::string_view text) {
  std::vector<Token> tokens;
  std::vector<Alternative> items;
  try {
    Scanner scanner(text);
    tokens = read_tokens(scanner);
    parse_hand(text, &items);
  } catch (const Error&) {
    // A list of hands is soon too many cards for one. Other errors speak for themselves.
    if (tokens.empty() || tokens.front().kind == '(' || tokens.front().kind == '[') return {};
  }
  if (!items.empty()) {
    std::optional<std::string> doubt = lost_weights(text, items);
    const std::vector<Place> later =
        places_in({std::ranges::find(tokens, ')', &Token::kind), tokens.end()});
    if (const auto dashed = std::ranges::find_if(later, &Place::hanging); dashed != later.end()) {
      doubt = "in " + quote(text) + ", " + quote(dashed->name + '-') + " is read as the card " +
              dashed->name + ": only the two hole cards can be a range";
    }
    return doubt ? Words{*doubt} : Words{};
  }
  if (std::ranges::any_of(tokens, &Token::is_suited)) return {};

  const std::vector<Place> places = places_in(tokens);
  const bool braces = text.find('{') != std::string_view::npos;
  for (const auto& meant :
       {dashes_meant(places, braces), spans_meant(places), choice_meant(places)}) {
    if (!meant) continue;
    return {quote(text) + " looks like a range, but is read as the cards " +
            quote(names_of(places)) + ": " + *meant};
  }
  return {};
}

}  // namespace razz::detail
