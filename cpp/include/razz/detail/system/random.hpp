#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace razz::detail {

/// SplitMix64 (Steele, Lea and Flood, 2014). Any word of it can be had without the ones before.
/// A seed's cards rest on every constant here.
class Stream {
 public:
  enum class Use : std::uint8_t {
    cards,
    choices,
    equity,
    sample,
    training,
    tournament,
    advice,
    fixed_cards
  };

  constexpr explicit Stream(std::uint64_t start) : counter_(start) {}

  /// The stream of a run, whose words start the streams of its hands.
  static constexpr Stream of_run(std::uint64_t seed) { return Stream(Stream(seed).word(0)); }

  /// Called on a run's stream. Each hand has 16 words, to leave room for further uses.
  [[nodiscard]] constexpr Stream of_hand(std::uint64_t number, Use use) const {
    return Stream(word(number * 16 + static_cast<std::uint64_t>(use)));
  }

  [[nodiscard]] constexpr std::uint64_t word(std::uint64_t index) const {
    return mix(counter_ + (index + 1) * kStep);
  }

  /// The top bits of `word(index)`, up to 31 of them: the last step of mixing leaves those alone.
  [[nodiscard]] constexpr std::uint32_t top_bits(std::uint64_t index, int bits) const {
    return static_cast<std::uint32_t>(stir(counter_ + (index + 1) * kStep) >> (64 - bits));
  }

  /// Makes the same stream again, if nothing has been drawn.
  [[nodiscard]] constexpr std::uint64_t start() const { return counter_; }

  constexpr std::uint64_t next_word() { return mix(counter_ += kStep); }
  constexpr std::uint32_t next() { return static_cast<std::uint32_t>(next_word() >> 32); }

 private:
  static constexpr std::uint64_t kStep = 0x9E37'79B9'7F4A'7C15;

  static constexpr std::uint64_t stir(std::uint64_t z) {
    z = (z ^ z >> 30) * 0xBF58'476D'1CE4'E5B9;
    return (z ^ z >> 27) * 0x94D0'49BB'1331'11EB;
  }

  static constexpr std::uint64_t mix(std::uint64_t z) {
    z = stir(z);
    return z ^ z >> 31;
  }

  std::uint64_t counter_;
};

/// The operating system's secure generator. Make one for each shuffle: then no two hands, and no
/// two processes after a fork, can share its buffer.
class SecureStream {
 public:
  std::uint32_t next();
  std::uint64_t next_word();

 private:
  std::array<std::uint32_t, 64> words_{};
  std::size_t left_ = 0;
};

/// Below 2^53, so that it survives JSON readers that keep numbers as doubles.
inline std::uint64_t new_seed() { return SecureStream().next_word() >> 11; }

/// Uniform below `bound`, without bias (Lemire, 2019).
template <class Source>
constexpr std::uint32_t draw_below(std::uint32_t bound, Source& source) {
  std::uint64_t product = std::uint64_t{source.next()} * bound;
  if (static_cast<std::uint32_t>(product) < bound) [[unlikely]] {
    const std::uint32_t surplus = (0U - bound) % bound;
    while (static_cast<std::uint32_t>(product) < surplus) {
      product = std::uint64_t{source.next()} * bound;
    }
  }
  return static_cast<std::uint32_t>(product >> 32);
}

}  // namespace razz::detail
