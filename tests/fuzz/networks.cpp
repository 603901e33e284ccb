// Any bytes are an Error, or networks that save again and with which a search gives a strategy.
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "razz/razz.hpp"
#include "require.hpp"
#include "resealed.hpp"
#include "subgame/subgame.hpp"
#include "value/network_file.hpp"

namespace {

using namespace razz;
using namespace razz::detail;

void check(const std::string& bytes) {
  std::optional<value::ValueNetworks> networks;
  try {
    networks = value::read_networks(source_from(bytes));
  } catch (const Error& error) {
    require_plain(error.what());
    return;
  }
  require(value::write_networks(*networks) == bytes, "saving changed it");
  const std::array<std::string, 2> hands{"(A2,34,KK)5 K 7", "(A3,99)6 8 Q"};
  const Spot spot = spot_of(hands, {.pot = 84, .rules = {.max_bets = 1}});
  for (const value::ValueNetwork& network : *networks) {
    Subgame subgame(spot, Depth::street, &network);
    subgame.solve(1);
    for (const auto& [fold, call, raise] : subgame.solver().strategy_at({{}, {0}}))
      require(std::abs(fold + call + raise - 1) < 1e-5, "a mix does not sum to 1");
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  check_as_it_is_and_resealed({reinterpret_cast<const char*>(data), size}, check);
  return 0;
}
