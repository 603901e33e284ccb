// The first line is the dead cards, and each other line a hand. The answer is an Error, or shares
// that add up to 1 and that sampling does not contradict. Nor does the solver, with no chips to
// bet.
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

#include "razz/razz.hpp"
#include "require.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr int kSamples = 1000;
  razz::EquityOptions options{
      .method = razz::EquityMethod::sample, .samples = kSamples, .seed = 1, .threads = 1};
  std::istringstream lines(std::string(reinterpret_cast<const char*>(data), size));
  std::getline(lines, options.dead);
  std::vector<std::string> hands;
  for (std::string line; std::getline(lines, line);) hands.push_back(line);

  std::vector<double> sampled;
  try {
    sampled = razz::equity(hands, options).equity;
  } catch (const razz::Error& error) {
    require_plain(error.what());
    return 0;
  }
  require(std::abs(std::reduce(sampled.begin(), sampled.end()) - 1) < 1e-9, "the sum is not 1");
  if (hands.size() > 2) return 0;
  options.method = razz::EquityMethod::exact;
  const double exact = razz::equity(hands, options).equity[0];
  // Seven standard errors of a coin: chance would do this once in 10^11 tries.
  require(std::abs(exact - sampled[0]) < 3.5 / std::sqrt(kSamples), "the two methods disagree");
  try {
    const razz::SolveOptions all_in{
        .pot = 1, .dead = options.dead, .stacks = {{0, 0}}, .threads = 1};
    require(std::abs(razz::solve(hands, all_in).values()[0] - exact) < 1e-3,
            "the solver disagrees");
  } catch (const razz::Error& error) {
    require_plain(error.what());
  }
  return 0;
}
