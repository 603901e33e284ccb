// Any bytes are an Error, or a solution that saves again and has a mix for each hand.
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <sstream>
#include <string>

#include "razz/razz.hpp"
#include "require.hpp"
#include "resealed.hpp"

namespace {

std::string saved(const razz::Solution& solution) {
  std::ostringstream out;
  solution.save(out);
  return out.str();
}

razz::Solution loaded(const std::string& bytes) {
  std::istringstream in(bytes);
  return razz::Solution::load(in);
}

void look(const razz::Solution& solution, const char* line, const char* cards) {
  try {
    for (const auto& [fold, call, raise] : solution.at(line, cards).strategy) {
      require(std::isnan(call) || std::abs(fold + call + raise - 1) < 1e-5,
              "a mix does not sum to 1");
    }
  } catch (const razz::Error& error) {
    require_plain(error.what());
  }
}

void check(const std::string& bytes) {
  std::optional<razz::Solution> solution;
  try {
    solution = loaded(bytes);
  } catch (const razz::Error& error) {
    require_plain(error.what());
    return;
  }
  require(saved(loaded(saved(*solution))) == saved(*solution), "saving changed it");
  for (const char* line : {"", "r", "c c", "r c r", "c c c c r"}) {
    for (const char* cards : {"", "3A"}) look(*solution, line, cards);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  check_as_it_is_and_resealed({reinterpret_cast<const char*>(data), size}, check);
  return 0;
}
