#pragma once

// What one seat's play of one hand says of its style.
#include <array>
#include <cstdint>
#include <vector>

#include "policy/chart_policy.hpp"
#include "razz/hand.hpp"

namespace razz::detail {

/// A style as one vector: by street, its looseness, aggression and noise.
using StyleVector = std::array<double, 15>;

/// A hand, and the seats whose play in it is to be explained.
struct ObservedHand {
  const Hand* hand = nullptr;
  Seats seats;
  bool sorted = false;   // as for `hindsight`
  int viewer = kNoSeat;  // unless it is kNoSeat, no card counts that this seat never saw
};

class StyleEvidence {
 public:
  /// One for each of the seats that made a decision with every up-card known.
  static std::vector<StyleEvidence> in(const ObservedHand& observed, const ChartPolicy& charts);

  /// Of the actions, summed over the holdings that the seat might have had. `score` gets its
  /// gradient.
  double log_likelihood(const StyleVector& style, StyleVector& score) const;

 private:
  struct Turn {
    int street;
    LegalActions choices;
    LegalActions legal;
    Action action;
    std::vector<ChartSums> sums;  // by hole, or on seventh street by holding
  };

  /// Two hole cards, with a last card if the seat decided on seventh street.
  struct Holding {
    std::uint8_t hole;  // its place among the distinct ones
    float weight;
  };

  class Reader;

  std::vector<Holding> holdings_;
  std::vector<Turn> turns_;
};

}  // namespace razz::detail
