#pragma once

// A book while it is being learned. Training goes in lessons: the leans stand still while many
// deals are played, each of which notes how they should move, and then they all take one step.
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "strategy/book.hpp"

namespace razz::detail {

template <class T>
using ChartOf = std::span<T, kLeansInAChart>;

/// One thread's notes on a lesson. They are whole numbers, which sum alike in any order.
class Notes {
 public:
  Notes() : sums_(all_charts() * kLeansInAChart * sizeof(std::uint32_t)), used_(all_charts()) {}

  /// `gain` is what a larger lean would have won. A lesson's must not sum to more than 2,000.
  static std::uint32_t note_of(float gain) {
    const float scaled = gain * 0x1p20F;
    const float capped = scaled < 0x1p30F ? scaled : 0x1p30F;
    return static_cast<std::uint32_t>(
        static_cast<std::int32_t>(capped > -0x1p30F ? capped : -0x1p30F));
  }

  ChartOf<std::uint32_t> on(std::size_t chart) {
    used_[chart] = 1;
    return ChartOf<std::uint32_t>(
        reinterpret_cast<std::uint32_t*>(sums_.data()) + chart * kLeansInAChart, kLeansInAChart);
  }
  /// Moves a chart's notes into `sums`, and returns whether it had any.
  bool hand_in(std::size_t chart, ChartOf<std::uint32_t> sums);

 private:
  Zeros sums_;
  std::vector<std::uint8_t> used_;
};

/// Gains are counted in the larger of the big bet and the ante.
inline float per_chip(const Rules& rules) {
  return 1 / static_cast<float>(std::max(rules.big_bet, rules.ante));
}

inline bool happens(float chance, Stream& dice) {
  return static_cast<float>(dice.next() >> 8) * 0x1p-24F < chance;
}

/// A pupil takes every action now and then, so that it learns what to do after any.
inline float with_slips(float chance, LegalActions choices) {
  constexpr float kSlip = 0.003F;
  const int actions =
      1 + (choices.has(Action::fold) ? 1 : 0) + (choices.has(Action::raise) ? 1 : 0);
  return chance * (1 - kSlip * static_cast<float>(actions)) + kSlip;
}

/// What more of each action is worth, as the slope of the leans to fold and to raise. A small bonus
/// for mixing damps the cycles of bluffing and calling, so that the leans settle.
inline std::array<float, 2> gains_of(const Mix& mix, const std::array<float, 3>& values, float fold,
                                     float raise, float bonus) {
  const float folding = values[0] - values[1] - bonus * fold;
  const float raising = values[2] - values[1] - bonus * raise;
  const float mean = mix[0] * folding + mix[2] * raising;
  return {mix[0] * (folding - mean), mix[2] * (raising - mean)};
}

class Pupil {
 public:
  explicit Pupil(const Schooling& schooling);

  [[nodiscard]] const Schooling& schooling() const { return schooling_; }
  [[nodiscard]] ChartOf<float> leans(std::size_t chart) const { return in(leans_, chart); }
  /// The recent notes on each lean, squared and summed: what its next is measured against.
  [[nodiscard]] ChartOf<float> squares(std::size_t chart) const { return in(squares_, chart); }

  [[nodiscard]] bool has_met(std::size_t chart) const { return squares(chart)[0] != 0; }
  /// Whether training could have left a chart's numbers so.
  [[nodiscard]] bool is_sound(std::size_t chart) const;

  /// Moves the leans of some charts by up to `pace`, and clears the notes on them. A lean also
  /// `fades` by a part of that, so that only what is noted again and again stays.
  void step(std::size_t begin, std::size_t end, std::span<const std::unique_ptr<Notes>> notes,
            float pace, float fades);

  [[nodiscard]] Book book() const;

 private:
  static ChartOf<float> in(const Zeros& numbers, std::size_t chart) {
    return ChartOf<float>(reinterpret_cast<float*>(numbers.data()) + chart * kLeansInAChart,
                          kLeansInAChart);
  }

  Schooling schooling_;
  Zeros leans_;
  Zeros squares_;
};

/// What the deals of one lesson are played with.
struct Lesson {
  const Pupil* pupil;
  float bonus;  // for mixing, as a part of the pot
  Notes* notes;
};

}  // namespace razz::detail
