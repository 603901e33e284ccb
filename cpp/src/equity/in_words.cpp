#include "equity/in_words.hpp"

#include <algorithm>
#include <functional>
#include <locale>
#include <map>
#include <span>
#include <sstream>
#include <vector>

#include "cards/card_reader.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

using Words = std::vector<std::string>;

std::string in_words(const HoleMatrix& range) {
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

}  // namespace

std::string in_words(const HandSpec& hand) {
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

}  // namespace razz::detail
