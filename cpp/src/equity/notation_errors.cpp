#include "equity/notation_errors.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cards/card_reader.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

using Words = std::vector<std::string>;

// A card or an x, with what was typed round it.
struct Place {
  std::string name;
  std::size_t offset = 0;
  bool suited = false;
  bool spaced = false;   // from the place before
  bool parted = false;   // from it, by a comma or the like
  bool dashed = false;   // a dash follows a bare rank directly
  bool hanging = false;  // and no card follows that dash directly
};

// Those outside any parentheses.
std::vector<Place> places_in(std::span<const Token> tokens) {
  std::vector<Place> places;
  Place next;
  bool is_inside = false;
  for (std::size_t i = 0; tokens[i].kind != Token::kEnd; ++i) {
    const Token& token = tokens[i];
    is_inside = token.kind == '(' || (is_inside && token.kind != ')');
    if (is_inside) continue;
    next.spaced = next.spaced || token.gap != '\0';
    next.parted = next.parted || token.kind == ',' || token.gap > ' ';
    if (token.kind != Token::kCard && token.kind != 'x') continue;
    next.name = name_of(token.card);
    next.offset = token.offset;
    next.suited = token.is_suited();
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
  const auto is_or_lower = braces ? &Place::dashed : &Place::hanging;
  if (places.size() < 3 || std::ranges::none_of(places, is_or_lower)) return std::nullopt;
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

// "A-8 A-8 5" and "2-8 2-8 5".
std::optional<std::string> spans_meant(std::span<const Place> places) {
  const auto is_span = [&](std::size_t at) { return places[at].dashed && !places[at + 1].dashed; };
  const auto span = [&](std::size_t at) {
    return '[' + places[at].name + '-' + places[at + 1].name + ']';
  };
  if (places.size() < 5 || !is_span(0) || !is_span(2)) return std::nullopt;
  if (span(0) != span(2) && (places[0].name != "A" || places[2].name != "A")) return std::nullopt;
  return "for spans of ranks, write " +
         quote('(' + span(0) + span(2) + ')' + names_of(places.subspan(4)));
}

// "{xx}6".
std::optional<std::string> no_pair_meant(std::span<const Place> places, bool braces) {
  if (!braces || places.size() < 3 || (places[0].name != "x" && places[1].name != "x")) {
    return std::nullopt;
  }
  return "for no pair, write " +
         quote('(' + names_of(places.first(2)) + "!)" + names_of(places.subspan(2)));
}

// "A26,A36" and "A2,A3 6".
std::optional<std::string> choice_meant(std::span<const Place> places) {
  std::vector<std::span<const Place>> hands;
  for (std::size_t start = 0, end = 1; end <= places.size(); ++end) {
    if (end < places.size() && !places[end].parted) continue;
    hands.push_back(places.subspan(start, end - start));
    start = end;
  }
  const bool door_is_apart = hands.size() > 2 && hands.back().size() == 1;  // "A2,A3,6"
  if (door_is_apart) {
    hands.pop_back();
    hands.back() = places.last(hands.back().size() + 1);
  }
  if (hands.size() < 2 || hands.back().size() < 3) return std::nullopt;
  const std::string board = names_of(hands.back().subspan(2));
  const bool board_is_apart = door_is_apart || (hands.back()[2].spaced && !hands.back()[1].spaced);
  const std::size_t size = board_is_apart && hands[0].size() == 2 ? 2 : hands.back().size();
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

// "8{A2}" and "8c [As 2d]".
void refuse_door_card_first(std::string_view text, std::span<const Place> places) {
  if (places.size() < 3) return;
  const auto follows = [&](std::size_t at, const char* marks) {
    const std::size_t end = at + 1 < places.size() ? places[at + 1].offset : text.size();
    return text.find_first_of(marks, places[at].offset) < end;
  };
  if (!follows(0, "[{<") || follows(1, "]}>") || !follows(2, "]}>")) return;
  const std::string board = places[0].name + names_of(places.subspan(3));
  throw Error(quote(text) + " is ambiguous: only parentheses mark the down cards, as in " +
              quote('(' + names_of(places.subspan(1, 2)) + ')' + board));
}

// By item.
std::vector<bool> overridden_among(std::span<const Alternative> items) {
  std::array<std::size_t, kHoles> last{};
  for (std::size_t index = 0; index < items.size(); ++index) {
    for (std::size_t hole = 0; hole < kHoles; ++hole) {
      if (items[index].holes[hole]) last[hole] = index;
    }
  }
  std::vector<bool> overridden;
  for (std::size_t index = 0; index < items.size(); ++index) {
    bool keeps_one = false;
    bool is_changed = false;
    for (std::size_t hole = 0; hole < kHoles; ++hole) {
      if (!items[index].holes[hole]) continue;
      keeps_one = keeps_one || last[hole] == index;
      is_changed = is_changed || items[last[hole]].weight != items[index].weight;
    }
    const auto repeats_it = [&item = items[index]](const Alternative& later) {
      return later.holes == item.holes && later.weight == item.weight;
    };
    overridden.push_back(is_changed && !keeps_one &&
                         std::ranges::none_of(items.subspan(index + 1), repeats_it));
  }
  return overridden;
}

}  // namespace

void refuse_bare_range(std::string_view text, std::span<const Token> tokens) {
  const auto has = [tokens](char kind) {
    return std::ranges::count(tokens, kind, &Token::kind) > 0;
  };
  const std::vector<Place> places = places_in(tokens);
  const bool braces = text.find('{') != std::string_view::npos;
  std::optional<std::string> meant;
  if (!has('(')) meant = dashes_meant(places, braces);
  if (!has('(') && !has('[')) {
    if (!meant) meant = no_pair_meant(places, braces);
    if (!meant && std::ranges::none_of(places, &Place::suited)) meant = spans_meant(places);
    if (!meant && places.size() > 1 && !places[0].suited && !places[1].suited) {
      meant = choice_meant(places);
    }
  }
  const auto dashed = std::ranges::find_if(places, &Place::hanging);
  if (!meant && dashed != places.end()) {
    meant = "only the two hole cards can be a range, in parentheses; for the card, write " +
            quote(dashed->name) + " with no dash";
  }
  if (meant) throw Error(quote(text) + " looks like a range: " + *meant);
  if (!has('(')) refuse_door_card_first(text, places);
}

void refuse_overridden(std::string_view text, std::span<const Alternative> items) {
  const std::vector<bool> overridden = overridden_among(items);
  if (std::ranges::count(overridden, true) == 0) return;
  std::vector<Alternative> kept;
  std::vector<Alternative> lost;
  for (std::size_t i = 0; i < items.size(); ++i) (overridden[i] ? lost : kept).push_back(items[i]);

  const std::string cause = "in " + quote(text) + ", " + quote(lost.front().text) +
                            " has no effect, since a holding takes the last weight listed for it: ";
  kept.insert(kept.end(), lost.rbegin(), lost.rend());
  if (std::ranges::count(overridden_among(kept), true) > 0) {
    throw Error(cause + "list each holding once");
  }
  Words reordered;
  for (const Alternative& item : kept) reordered.emplace_back(item.text);
  const std::string_view last = items.back().text;
  const std::string before(text.substr(0, items.front().text.data() - text.data()));
  const std::string after(text.substr(last.data() + last.size() - text.data()));
  throw Error(cause + "write " + quote(before + joined(reordered, ",") + after));
}

}  // namespace razz::detail
