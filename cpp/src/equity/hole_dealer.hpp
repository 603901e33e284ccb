#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "equity/matchup.hpp"
#include "equity/runout_kernel.hpp"
#include "razz/detail/system/random.hpp"

namespace razz::detail {

/// Draws the hole cards of all the ranges together, with no bias however they compete.
///
/// Each range proposes two ranks by itself, and the whole proposal is accepted in proportion to the
/// ways in which the deck can supply it. Plain proposals could be accepted once in a million, so
/// they are tilted away from the ranks in demand, and the acceptance undoes the tilt.
class HoleDealer {
 public:
  explicit HoleDealer(const Matchup& matchup);

  /// About how many proposals in one are accepted; 0 if a million in a row were not.
  [[nodiscard]] double acceptance() const { return acceptance_; }

  /// Gives the first `count` deals their hole cards' ranks. The acceptance must be above 0.
  void deal(Stream& stream, std::size_t count, RunoutDeals& deals) const;
  /// The same for one deal: two ranks for each range, the lower first, from 1 for the ace.
  void deal_one(Stream& stream, std::uint8_t* ranks) const;

 private:
  static constexpr int kGuideBits = 11;
  // The cards proposed of each two ranks are two digits of this base, in a field of so many bits.
  static constexpr int kBase = 2 * kMaxSeats + 1;
  static constexpr int kFieldBits = 9;
  static constexpr int kFields = (kRanks + 1) / 2;

  using Tilts = std::array<double, kRanks>;

  struct Pair {
    double weight = 0;
    std::array<std::uint8_t, 2> ranks{};
    std::uint64_t limit = 0;  // the share of all up to this one, in 53 bits
    std::uint64_t used = 0;   // its cards, in those fields
  };

  struct Proposal {
    std::vector<Pair> pairs;
    std::array<std::uint8_t, 1 << kGuideBits>
        guide{};  // where to start looking, by the top bits of a draw
  };

  [[nodiscard]] std::vector<Pair> pairs_in(const HoleMatrix& range) const;
  [[nodiscard]] double best_tilt(int rank, const Tilts& tilts) const;
  static void apply_tilts(Proposal& proposal, const Tilts& tilts);
  void apply(const Tilts& tilts);
  /// Calls `put(card, rank)` on a proposal's ranks, and returns whether it is accepted.
  template <class Put>
  bool propose(Stream& stream, const Put& put) const;
  [[nodiscard, gnu::noinline]] double chance_to_accept(std::uint64_t used) const;

  ByRank left_;
  std::vector<Proposal> proposals_;
  std::array<std::array<double, kBase>, kRanks> accept_{};  // by rank and cards used
  std::vector<std::array<double, std::size_t{kBase} * kBase>>
      accept_two_;  // their products, by field and its value
  double acceptance_ = 1;
};

}  // namespace razz::detail
