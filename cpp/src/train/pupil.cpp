#include "train/pupil.hpp"

#include <algorithm>
#include <cmath>

namespace razz::detail {
namespace {

constexpr float kLargestLean = 127 / Book::kUnit;

}  // namespace

bool Notes::hand_in(std::size_t chart, ChartOf<std::uint32_t> sums) {
  if (used_[chart] == 0) return false;
  const ChartOf<std::uint32_t> own = on(chart);
  for (std::size_t i = 0; i < kLeansInAChart; ++i) sums[i] += own[i];
  std::ranges::fill(own, 0);
  used_[chart] = 0;
  return true;
}

Pupil::Pupil(const Schooling& schooling)
    : schooling_(schooling),
      leans_(all_charts() * kLeansInAChart * sizeof(float)),
      squares_(all_charts() * kLeansInAChart * sizeof(float)) {}

bool Pupil::is_sound(std::size_t chart) const {
  return std::ranges::all_of(leans(chart),
                             [](float lean) { return std::abs(lean) <= kLargestLean; }) &&
         std::ranges::all_of(squares(chart),
                             [](float square) { return square > 0 && square < 1e30F; });
}

// NOLINTNEXTLINE(readability-make-member-function-const): it writes through the spans
void Pupil::step(std::size_t begin, std::size_t end, std::span<const std::unique_ptr<Notes>> notes,
                 float pace, float fades) {
  constexpr float kKept = 0.99F;  // of the squares
  constexpr float kFaint = 100;   // a note of this size moves a lean only a little
  const float shrink = 1 - pace * fades;
  for (std::size_t chart = begin; chart < end; ++chart) {
    std::array<std::uint32_t, kLeansInAChart> sums{};
    bool is_noted = false;
    for (const std::unique_ptr<Notes>& each : notes)
      is_noted = each->hand_in(chart, sums) || is_noted;
    if (!is_noted) continue;
    float* const lean = leans(chart).data();
    float* const square = squares(chart).data();
    for (std::size_t i = 0; i < kLeansInAChart; ++i) {
      const auto gain = static_cast<float>(static_cast<std::int32_t>(sums[i]));
      square[i] = square[i] * kKept + gain * gain + kFaint;
      const float moved = lean[i] * shrink + pace * gain / std::sqrt(square[i] + kFaint * kFaint);
      const float capped = moved < kLargestLean ? moved : kLargestLean;
      lean[i] = capped > -kLargestLean ? capped : -kLargestLean;
    }
  }
}

Book Pupil::book() const {
  Book book(schooling_);
  for (std::size_t chart = 0; chart < all_charts(); ++chart) {
    if (!has_met(chart)) continue;
    std::ranges::transform(leans(chart), book.chart(chart).begin(), [](float lean) {
      return static_cast<std::int8_t>(std::lround(lean * Book::kUnit));
    });
  }
  return book;
}

}  // namespace razz::detail
