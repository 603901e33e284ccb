// A range as weights, and back as text.
#include "razz/ranges.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <locale>
#include <map>
#include <sstream>

#include "equity/notation.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz {
namespace {

using namespace detail;

// The fewest digits that read back as the same number.
std::string digits_of(double weight) {
  for (int digits = weight < 1 ? 1 : 6;; ++digits) {
    std::stringstream text;
    text.imbue(std::locale::classic());
    text.precision(digits);
    text << weight;
    double back = 0;
    if ((text >> back && back == weight) || digits == 17) return text.str();
  }
}

// "5", "8-" or "[A-46]".
std::string slot_of(RankMask ranks) {
  const char top = kLowRankNames[std::bit_width(ranks) - 1];
  if (std::has_single_bit(ranks)) return {top};
  if (std::has_single_bit(ranks + 1)) return {top, '-'};
  std::string text = "[";
  while (ranks != 0) {
    const int from = std::countr_zero(ranks);
    const int count = std::countr_one(ranks >> from);
    text += kLowRankNames[from];
    if (count > 2) text += '-';
    if (count > 1) text += kLowRankNames[from + count - 1];
    ranks &= ranks + lowest(ranks);  // the carry clears that span
  }
  return text + ']';
}

// `partners` has, for each higher card, the lower ones that go with it.
std::vector<std::string> items_of(const std::array<RankMask, kRanks>& partners) {
  int whole = 0;  // all pairs of the ranks below this are in
  while (whole < kRanks && partners[whole] == (2U << whole) - 1) ++whole;
  if (whole == kRanks) return {"xx"};
  std::vector<std::string> items;
  if (whole > 0) items.push_back(slot_of((1U << whole) - 1) + slot_of((1U << whole) - 1));
  for (int high = whole; high < kRanks; ++high) {
    if (partners[high] == 0) continue;
    // A dash between two ranks would be ambiguous.
    const std::string slot = slot_of(partners[high]);
    items.push_back(slot.size() == 1 ? slot + kLowRankNames[high] : kLowRankNames[high] + slot);
  }
  return items;
}

}  // namespace

HoleWeights parse_range(std::string_view text, std::string_view door) {
  const Cards cards = parse_cards(door, Suits::optional);
  if (cards.size() > 1) throw Error("door is one card, not " + quote(door));
  const HoleMatrix range = parse_bare_range(text, cards.empty() ? kUnseen : cards[0]);
  HoleWeights weights{};
  std::ranges::transform(kHoleRanks, weights.begin(),
                         [&](Hole hole) { return range[hole.low][hole.high]; });
  return weights;
}

std::string format_range(const HoleWeights& weights) {
  std::map<double, std::array<RankMask, kRanks>, std::greater<>> by_weight;
  for (std::size_t i = 0; i < kHoles; ++i) {
    const Hole hole = kHoleRanks[i];
    if (!std::isfinite(weights[i]) || weights[i] < 0) {
      throw Error("the weight of " + hole.name() + " must be finite and not negative");
    }
    if (weights[i] > 0) by_weight[weights[i]][hole.high] |= 1U << hole.low;
  }
  std::string text;
  for (const auto& [weight, partners] : by_weight) {
    const std::string suffix = weight == 1 ? "" : '@' + digits_of(weight);
    for (const std::string& item : items_of(partners))
      text.append(text.empty() ? "" : ",").append(item).append(suffix);
  }
  return text.empty() ? "xx@0" : text;
}

}  // namespace razz
