// Any bytes are an Error, or a strategy that saves again and plays legally. They are tried as a
// training checkpoint too, which must then give such a strategy.
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>

#include "formats/strategy.hpp"
#include "formats/training_checkpoint.hpp"
#include "razz/razz.hpp"
#include "require.hpp"
#include "resealed.hpp"

namespace {

using namespace razz;

Strategy loaded(const std::string& bytes) {
  return detail::read_strategy(detail::source_from(bytes));
}

Strategy resumed(const std::string& bytes) {
  detail::TrainingCheckpoint saved(detail::source_from(bytes));
  const detail::TrainingConfig config = saved.config();
  detail::Trainer trainer(
      config, config.is_counter ? std::optional<AnyPlayer>(Player::caller) : std::nullopt,
      std::nullopt);
  saved.restore(trainer);
  return trainer.strategy();
}

void play(const Strategy& strategy, std::uint64_t seed) {
  const std::string saved = detail::write_strategy(strategy);
  require(detail::write_strategy(loaded(saved)) == saved, "saving changed it");
  // A search to the finest accuracy would leave the fuzzer no time for anything else.
  const Strategy player =
      detail::parts_of(strategy).accuracy > 0 ? strategy.with_search(0.5) : strategy;
  Hand hand({}, std::vector<Chips>(2 + seed % 7, 150), seed);
  while (!hand.is_over()) {
    const View view = hand.view(hand.view().actor());
    const auto [fold, call, raise] = player.policy(view);
    require(std::abs(fold + call + raise - 1) < 1e-5, "a mix does not sum to 1");
    require(view.legal_actions().has(player(view)), "an illegal action");
    hand.act(player(view));
  }
}

void check(const std::string& bytes) {
  for (const auto open : {loaded, resumed}) {
    std::optional<Strategy> strategy;
    try {
      strategy = open(bytes);
    } catch (const Error& error) {
      require_plain(error.what());
    }
    if (strategy) play(*strategy, detail::crc32(0, bytes.substr(bytes.size() - 99, 90)));
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  check_as_it_is_and_resealed({reinterpret_cast<const char*>(data), size}, check);
  return 0;
}
