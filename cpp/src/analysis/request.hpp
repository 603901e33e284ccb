#pragma once

#include <cstdint>
#include <optional>

#include "analysis/sampled_values.hpp"
#include "analysis/solved_values.hpp"
#include "razz/advice.hpp"

namespace razz::detail {

inline constexpr std::int64_t kMostAdviceSamples = 10'000'000;

/// The view of the seat that is to act, with no down cards, whoever's it was.
Snapshot actors_view(Snapshot view);

/// A request for advice, checked. Its seats are numbered as in the hand, not as at a table.
struct AdviceRequest {
  /// The view's seat is to act.
  AdviceRequest(const Snapshot& at_table, const AdviceOptions& options);

  /// How many deals to play out for one holding, unless the options say.
  [[nodiscard]] std::int64_t usual_samples() const;
  /// Makes the intervals of sampled values no narrower than their few deals allow.
  void widen_for_few_deals(ActionValues& found) const;

  Snapshot view;
  Lineup lineup;
  Reads reads;
  std::optional<Prizes> prizes;
  std::uint64_t seed;
  int threads;
};

}  // namespace razz::detail
