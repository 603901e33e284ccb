// Any text is an Error, or a hand or a table that saves again and plays on with every chip
// accounted for.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "razz/razz.hpp"
#include "require.hpp"

namespace {

template <class Cards>
void blank_like(const Cards& seen, Cards& drawn) {
  for (std::size_t index = 0; index < std::min(seen.size(), drawn.size()); ++index) {
    if (seen[index] == razz::kUnseen) drawn[index] = razz::kUnseen;
  }
}

void check(const razz::Hand& hand) {
  require(razz::Hand::from_json(hand.to_json()).events() == hand.events(), "saving changed it");
  razz::Chips sum = hand.rake();
  for (const razz::Chips payoff : hand.payoffs()) sum += payoff;
  require(sum == 0, "chips were made or lost");
  const razz::Snapshot view = hand.snapshot(0);
  require(!razz::to_json(view).empty(), "no view");
  try {
    const bool deals_on = view.actor == razz::kNoSeat && !hand.is_over();
    razz::Snapshot again = razz::sample(view, 1).snapshot(0);
    again.turn = view.turn;  // the events need not say when, in the first deal, a forfeit came
    // An outside dealer may leave the viewer's own cards unseen, or up-cards. Those are drawn too.
    blank_like(view.hole, again.hole);
    for (int seat = 0; seat < view.players; ++seat) {
      blank_like(view.boards[seat], again.boards[seat]);
    }
    for (std::size_t index = 0; index < std::min(view.events.size(), again.events.size());
         ++index) {
      blank_like(view.events[index].cards, again.events[index].cards);
    }
    require(again == view || deals_on, "a sample differs from its view");
  } catch (const razz::Error& error) {  // a record may state what no Rules can
    require_plain(error.what());
  }
}

void try_as_a_table(std::string_view text) {
  try {
    razz::Table table = razz::Table::from_json(text);
    for (int step = 0; step < 200; ++step) {
      require(razz::Table::from_json(table.to_json()).view(0) == table.view(0),
              "saving changed it");
      table.waiting_for() ? table.time_out() : table.start_hand();
    }
  } catch (const razz::Error& error) {
    require_plain(error.what());
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try_as_a_table({reinterpret_cast<const char*>(data), size});
  std::optional<razz::Hand> hand;
  try {
    hand = razz::Hand::from_json({reinterpret_cast<const char*>(data), size});
  } catch (const razz::Error& error) {
    require_plain(error.what());
    return 0;
  }
  check(*hand);
  for (int turn = 0; hand->view().actor() != razz::kNoSeat; ++turn) {
    const auto player = static_cast<razz::Player>(turn % 5);
    razz::Action action = razz::Action::call;
    try {
      action = razz::decide(player, hand->view(hand->view().actor()));
    } catch (const razz::Error& error) {  // a record may leave cards unseen
      require_plain(error.what());
    }
    hand->act(action);
  }
  check(*hand);
  return 0;
}
