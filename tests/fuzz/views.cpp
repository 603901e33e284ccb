// Any text is an Error, or a view that is written the same again and gets a legal action or an
// Error.
#include <cstddef>
#include <cstdint>
#include <memory>

#include "agent/decide.hpp"
#include "razz/razz.hpp"
#include "razz/train.hpp"
#include "require.hpp"

namespace {

using namespace razz;
using namespace razz::detail;

class ReadsColumns final : public Agent {
 public:
  ReadsColumns() : Agent({.input = Input::columns}) {}

 private:
  void fill_actions(DecisionBatch& batch) const override {
    batch.with_columns([](const std::shared_ptr<Columns>& columns) {
      Low low = 0;
      columns->value(&low);
      require(columns->low(1)[0] <= columns->shown(1)[0], "a board is lower than its hand");
      require(columns->opponents()[0] >= columns->to_act()[0], "a folded seat is to act");
    });
    batch.actions.front() = Action::call;
  }
};

const std::vector<AnyPlayer>& players() {
  static const Strategy strategy = train({.players = {3}, .deals = 1, .seed = 1, .threads = 1});
  static const std::vector<AnyPlayer> all{Player::tight, Player::equity, strategy,
                                          strategy.with_search(0.5),
                                          AnyPlayer(std::make_shared<ReadsColumns>())};
  return all;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const Snapshot view = Snapshot::from_json({reinterpret_cast<const char*>(data), size});
    require(Snapshot::from_json(to_json(view)) == view, "writing changed it");
    for (const AnyPlayer& player : players()) {
      require(view.legal_actions.has(decide(*agent_of(player), view, 0.5)), "an illegal action");
    }
  } catch (const Error& error) {
    require_plain(error.what());
  }
  return 0;
}
