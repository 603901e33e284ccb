#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace razz {

/// `automatic` is exact unless that would take more than about a second, and heads-up it always is.
enum class EquityMethod : std::uint8_t { automatic, exact, sample };

struct EquityOptions {
  std::string dead = {};       // ranks alone will do
  std::string community = {};  // with six cards in each hand
  EquityMethod method = EquityMethod::automatic;
  std::optional<std::int64_t> samples = std::nullopt;
  std::optional<std::uint64_t> seed = std::nullopt;  // with none, one below 2^53 is drawn
  int threads = 0;                                   // 0: every CPU that the process may use
  /// Called now and then on the calling thread, with the samples done and in all. Both are 0 while
  /// it counts exactly. It may throw to stop the work.
  std::function<void(std::int64_t, std::int64_t)> progress = {};
};

/// Each vector has one entry a player.
struct EquityResult {
  std::vector<double> equity;
  std::vector<double> win;
  std::vector<double> tie;
  std::vector<double> standard_error;
  bool exact = false;
  std::int64_t samples = 0;  // this and the seed are 0 if it is exact
  std::uint64_t seed = 0;
};

/// The equity of 2 to 8 hands that all stay to the end, each written as "A23", "(xx)8" or
/// "([A-8][A-8]!)5".
EquityResult equity(const std::vector<std::string>& hands, const EquityOptions& options = {});

}  // namespace razz
