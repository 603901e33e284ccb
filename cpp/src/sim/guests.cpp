#include "sim/guests.hpp"

#include <algorithm>
#include <utility>

namespace razz::detail {
namespace {

// Plays some tables to the end of their betting, gathering each batch player's decisions.
class Floor {
 public:
  Floor(const Match& match, std::span<const Entrant> entrants)
      : match_(&match), entrants_(entrants) {}

  void play(std::span<PendingHand> tables) {
    for (PendingHand& table : tables) play_on(table);
    for (;;) {
      int player = 0;
      for (int other = 1; other < kMaxSeats; ++other) {
        if (waiting_[other].size() > waiting_[player].size()) player = other;
      }
      if (waiting_[player].empty()) return;
      batch_.tables.clear();
      std::swap(batch_.tables, waiting_[player]);
      ask_batch(player);
      for (std::size_t i = 0; i < batch_.tables.size(); ++i) {
        batch_.tables[i]->act(batch_.actions[i]);
        play_on(*batch_.tables[i]);
      }
    }
  }

 private:
  void play_on(PendingHand& table) {
    while (!table.betting_is_over()) {
      const Entrant& entrant = entrants_[table.player()];
      if (const auto* built_in = std::get_if<Player>(&entrant)) {
        table.act(decide_unchecked(*built_in, table.view()));
      } else if (const auto* guest = std::get_if<AskOne>(&entrant)) {
        table.act(ask_one(*guest, table));
      } else {
        waiting_[table.player()].push_back(&table);
        return;
      }
    }
  }

  [[nodiscard]] Action ask_one(const AskOne& guest, const PendingHand& table) const {
    try {
      const Action action = guest(table.snapshot());
      table.state().betting().check_legal(action);
      return action;
    } catch (const std::exception& cause) {
      blame(*match_, table.player(), table.number(), cause);
    }
  }

  void ask_batch(int player) {
    batch_.actions.resize(batch_.tables.size());
    batch_.at_fault = 0;
    try {
      std::get<AskBatch>(entrants_[player])(batch_);
      for (std::size_t& i = batch_.at_fault = 0; i < batch_.tables.size(); ++i) {
        batch_.tables[i]->state().betting().check_legal(batch_.actions[i]);
      }
    } catch (const std::exception& cause) {
      blame(*match_, player, batch_.tables.at(batch_.at_fault)->number(), cause);
    }
  }

  const Match* match_;
  std::span<const Entrant> entrants_;
  BySeat<std::vector<PendingHand*>> waiting_;  // by player
  Batch batch_;
};

template <class Kind>
bool any(std::span<const Entrant> entrants) {
  return std::ranges::any_of(entrants, [](auto& one) { return std::holds_alternative<Kind>(one); });
}

}  // namespace

Totals play_with_guests(const Match& match, const Run& run, std::span<const Entrant> entrants,
                        std::vector<Hand>* kept) {
  const bool logs = kept != nullptr || any<AskOne>(entrants);
  // Without a batch to fill, a player meets its hands one after another.
  const std::int64_t at_once = any<AskBatch>(entrants) ? 4096 / match.hands_per_deal() * match.hands_per_deal() : match.hands_per_deal();
  Floor floor(match, entrants);
  std::vector<PendingHand> tables;
  Totals totals;
  for (std::int64_t done = 0; done < run.hands;) {
    tables.clear();
    const std::int64_t begin = run.first + done;
    for (const std::int64_t last = std::min(run.hands, done + at_once); done < last; ++done) {
      tables.emplace_back(match, run.first + done, logs);
    }
    floor.play(tables);
    play_deals(match, run, begin, run.first + done, totals, [&](std::int64_t number, Tally& tally) {
      if (kept != nullptr) kept->push_back(tables[number - begin].hand());
      tables[number - begin].settle(run, tally);
    });
    if (run.watch) run.watch(done);
  }
  return totals;
}

}  // namespace razz::detail
