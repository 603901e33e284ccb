#pragma once

// Values each action by playing the same imagined deals to the end.
#include <cstdint>
#include <functional>

#include "advice/inference.hpp"
#include "advice/worth.hpp"

namespace razz::detail {

struct Sampling {
  std::int64_t first = 0;  // deals with other numbers are independent
  std::int64_t count = 0;
  int threads = 1;
  /// Told now and then how many are done, on the calling thread. It may throw to stop the work.
  std::function<void(std::int64_t)> watch;
};

/// For the actor, among the `legal` actions. No other seat's down cards are taken from the moment.
Worth sampled_worth(const Moment& moment, LegalActions legal, const BySeat<Belief>& beliefs,
                    const Company& company, const Sampling& sampling);

/// The actor's share if all the live hands stay. Its time is bounded however hard the beliefs
/// compete.
double sampled_equity(const Moment& moment, const BySeat<Belief>& beliefs, const Company& company);

}  // namespace razz::detail
