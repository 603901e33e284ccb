#include <algorithm>
#include <limits>
#include <span>

#include "capi/boundary.hpp"
#include "razz/batch.hpp"
#include "system/text.hpp"

using namespace razz;
using namespace razz::capi;

namespace {

std::span<const Card> cards_at(const uint8_t* cards, size_t count) {
  if (count > kDeckSize) throw Error("count is more than a deck");
  return {given(cards, "cards"), count};
}

razz_status parse_into(const char* text, Suits suits, uint8_t* cards, size_t capacity,
                       size_t* count) {
  return guard([&] {
    given(cards, "cards");
    const Cards parsed = parse_cards(text_of(text, "text"), suits);
    *given(count, "count") = parsed.size();
    if (parsed.size() > capacity)
      throw Failure(RAZZ_TOO_SMALL, "the text holds more cards than fit");
    std::ranges::copy(parsed, cards);
  });
}

}  // namespace

razz_status razz_backend(char* text, size_t capacity, size_t* length) {
  return guard([&] { write_text(backend(), text, capacity, length); });
}

razz_status razz_parse_cards(const char* text, uint8_t* cards, size_t capacity, size_t* count) {
  return parse_into(text, Suits::required, cards, capacity, count);
}

razz_status razz_parse_ranks(const char* text, uint8_t* cards, size_t capacity, size_t* count) {
  return parse_into(text, Suits::optional, cards, capacity, count);
}

razz_status razz_format_cards(const uint8_t* cards, size_t count, char* text, size_t capacity,
                              size_t* length) {
  return guard([&] { write_text(format_cards(cards_at(cards, count)), text, capacity, length); });
}

razz_status razz_evaluate(const uint8_t* cards, size_t count, uint16_t* low) {
  return guard([&] { *given(low, "low") = evaluate(cards_at(cards, count)); });
}

razz_status razz_evaluate_board(const uint8_t* cards, size_t count, uint32_t* value) {
  return guard([&] { *given(value, "value") = evaluate_board(cards_at(cards, count)); });
}

razz_status razz_describe(int32_t low, char* text, size_t capacity, size_t* length) {
  return guard([&] { write_text(describe(low), text, capacity, length); });
}

razz_status razz_evaluate_batch(const uint8_t* cards, size_t rows, int32_t width, uint16_t* lows,
                                int32_t threads) {
  return guard([&] {
    detail::check_range("width", width, 5, 7);
    if (rows > std::numeric_limits<size_t>::max() / 16) throw Error("rows is far out of range");
    evaluate_batch({given(cards, "cards"), rows * width}, width, {given(lows, "lows"), rows},
                   threads);
  });
}
