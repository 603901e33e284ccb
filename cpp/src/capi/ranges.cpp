// Ranges, and the lows that one hand can make.
#include "razz/ranges.hpp"

#include <algorithm>

#include "capi/boundary.hpp"

using namespace razz;
using namespace razz::capi;

static_assert(RAZZ_HOLES == kHoles && RAZZ_WORST_LOW == kWorstLow);

razz_status razz_parse_range(const char* text, const char* door, double* weights) {
  return guard([&] {
    std::ranges::copy(parse_range(text_of(text, "text"), text_or_none(door)),
                      given(weights, "weights"));
  });
}

razz_status razz_format_range(const double* weights, char* text, size_t capacity, size_t* length) {
  return guard([&] {
    HoleWeights own{};
    std::copy_n(given(weights, "weights"), kHoles, own.begin());
    write_text(format_range(own), text, capacity, length);
  });
}

razz_status razz_lows(const char* hand, const char* dead, double* chances) {
  return guard([&] {
    std::ranges::copy(lows(text_of(hand, "hand"), text_or_none(dead)).chance,
                      given(chances, "chances"));
  });
}

razz_status razz_lows_at_most(const double* chances, const char* low, double* chance) {
  return guard([&] {
    const LowChances all{{given(chances, "chances"), given(chances, "chances") + kWorstLow + 1}};
    *given(chance, "chance") = all.at_most(text_of(low, "low"));
  });
}
