#include "sim/guests.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "razz/simulate.hpp"
#include "sim/lanes/floor.hpp"
#include "sim/lanes/guests.hpp"

namespace razz::detail {
namespace {

constexpr std::int64_t kMostObservations = 4096;  // in a batch, as the manual promises
constexpr std::int64_t kMostColumns = 32'768;
constexpr std::int64_t kMostOnState = 4096;
constexpr int kMostPercentHandedBack = 50;

// Has a player fill in a batch's actions.
void ask(const Entrant& entrant, Batch& batch) {
  batch.actions.resize(batch.size());
  batch.at_fault = 0;
  std::get<AskBatch>(entrant).ask(batch);
}

// Plays some tables on State to the end of their betting, gathering the batch players' decisions.
class OnState {
 public:
  OnState(const Match& match, std::span<const Entrant> entrants)
      : match_(&match), entrants_(entrants) {}

  void play(std::span<PendingHand> tables) {
    for (PendingHand& table : tables) play_on(table);
    while (waiting_count_ > 0) {
      asked_.clear();
      std::swap(asked_, *std::ranges::max_element(waiting_, {}, &Queue::size));
      waiting_count_ -= asked_.size();
      ask_batch();
      for (std::size_t i = 0; i < asked_.size(); ++i) {
        asked_[i]->act(batch_.actions[i]);
        play_on(*asked_[i]);
      }
    }
  }

 private:
  using Queue = std::vector<PendingHand*>;

  void play_on(PendingHand& table) {
    while (!table.betting_is_over()) {
      const int player = table.player();
      if (const auto* guest = std::get_if<AskBatch>(&entrants_[player])) {
        const int street = guest->reads_columns ? table.state().betting().street() - 3 : 0;
        waiting_[player * lanes::kStreets + street].push_back(&table);
        ++waiting_count_;
        return;
      }
      table.act(table.ask(entrants_[player]));
    }
  }

  void ask_batch() {
    const int player = asked_.front()->player();
    batch_.clear();
    for (const PendingHand* table : asked_) batch_.add(table->view(), table->betting());
    try {
      ask(entrants_[player], batch_);
      for (std::size_t& i = batch_.at_fault = 0; i < asked_.size(); ++i) {
        asked_[i]->state().betting().check_legal(batch_.actions[i]);
      }
    } catch (const std::exception& cause) {
      blame(*match_, player, asked_.at(batch_.at_fault)->number(), cause);
    }
  }

  const Match* match_;
  std::span<const Entrant> entrants_;
  std::array<Queue, std::size_t{kMaxSeats} * lanes::kStreets> waiting_;  // by player and street
  std::size_t waiting_count_ = 0;
  Queue asked_;
  ViewBatch batch_;
};

// Plays deals in lanes. A hand that is handed back goes on from where it was, since a guest might
// not decide alike if asked again.
class InLanes : public lanes::Host {
 public:
  InLanes(const Match& match, const Run& run, const lanes::Plan& plan,
          std::span<const Entrant> entrants)
      : match_(&match),
        run_(&run),
        entrants_(entrants),
        floor_(match, run, plan),
        batch_(match.rules()),
        on_state_(match, entrants) {}

  std::int64_t play(std::int64_t first_deal, std::int64_t deals, Totals& totals) {
    const std::int64_t handed_back = floor_.play(first_deal, deals, *this);
    finish_on_state();
    floor_.ledger().close(totals);
    return handed_back;
  }

  bool ask_guests(std::span<lanes::Pit> pits, int street, int shift,
                  const Numbers& number) override {
    bool asked = false;
    for (int seat = 0; seat < match_->players(); ++seat) {
      const int player = match_->player_in(seat, shift);
      if (is_native(entrants_[player]) || !batch_.gather(pits, street, seat)) continue;
      asked = true;
      const auto at_fault = [&] {
        const auto [pit, table] = batch_.place_of(batch_.at_fault);
        return lanes::resume(*match_, number(pit, table), pits[pit], table);
      };
      try {
        ask(entrants_[player], batch_);
        if (batch_.answer()) continue;
        at_fault().state().betting().check_legal(batch_.actions[batch_.at_fault]);
        throw std::logic_error("the lanes refused a legal action");
      } catch (const std::exception& cause) {
        blame(*match_, player, at_fault().number(), cause);
      }
    }
    return asked;
  }

  void take_back(const lanes::Pit& pit, std::size_t table, std::int64_t number) override {
    taken_back_.push_back(lanes::resume(*match_, number, pit, table));
    if (std::ssize(taken_back_) == kMostOnState) finish_on_state();
  }

 private:
  void finish_on_state() {
    on_state_.play(taken_back_);
    for (PendingHand& table : taken_back_) {
      table.settle(*run_, floor_.ledger().tally());
      floor_.ledger().enter(table.number());
    }
    taken_back_.clear();
  }

  const Match* match_;
  const Run* run_;
  std::span<const Entrant> entrants_;
  lanes::Floor floor_;
  lanes::SeatBatch batch_;
  OnState on_state_;
  std::vector<PendingHand> taken_back_;
};

template <class Kind>
bool any(std::span<const Entrant> entrants) {
  return std::ranges::any_of(entrants, [](auto& one) { return std::holds_alternative<Kind>(one); });
}

// Plays as much of the run in lanes as is worth it, and returns how many hands that was.
std::int64_t begin_in_lanes(const Match& match, const Run& run, std::span<const Entrant> entrants,
                            Totals& totals) {
  const std::int64_t per_deal = match.hands_per_deal();
  if (run.hands < lanes::kFewestDeals * per_deal) return 0;
  std::vector<lanes::Seated> seated;
  std::int64_t most = kMostColumns;
  for (const Entrant& entrant : entrants) {
    const auto* const built_in = std::get_if<Player>(&entrant);
    seated.push_back(built_in != nullptr ? lanes::Seated(*built_in) : std::nullopt);
    if (built_in == nullptr && !std::get<AskBatch>(entrant).reads_columns) most = kMostObservations;
  }
  const std::optional<lanes::Plan> plan = lanes::plan_for(match, seated);
  if (!plan) return 0;

  InLanes in_lanes(match, run, *plan, entrants);
  lanes::Yield yield(kMostPercentHandedBack);
  std::int64_t done = 0;
  while (done < run.hands && yield.is_worth_it()) {
    const std::int64_t deals = std::min(most, (run.hands - done) / per_deal);
    yield.add(deals * per_deal, in_lanes.play((run.first + done) / per_deal, deals, totals));
    done += deals * per_deal;
    if (run.watch) run.watch(done);
  }
  return done;
}

}  // namespace

Totals play_natively(const Match& match, const Run& run, std::span<const Entrant> entrants) {
  if (any<AskNative>(entrants)) {
    return play_run(match, run, kHandsPerOwnJob,
                    [entrants](int player, const View& view, const State& state) {
                      return ask_native(entrants[player], view, state);
                    });
  }
  std::vector<Player> built_in;
  for (const Entrant& entrant : entrants) built_in.push_back(std::get<Player>(entrant));
  return play_run(match, run, built_in);
}

Totals play_with_guests(const Match& match, const Run& run, std::span<const Entrant> entrants,
                        std::vector<Hand>* kept) {
  using Keeps = PendingHand::Keeps;
  Keeps keeps = any<AskNative>(entrants) ? Keeps::decisions : Keeps::nothing;
  if (kept != nullptr || any<AskOne>(entrants)) keeps = Keeps::events;
  Totals totals;
  std::int64_t done = keeps == Keeps::nothing ? begin_in_lanes(match, run, entrants, totals) : 0;

  // Without a batch to fill, a player meets its hands one after another.
  const std::int64_t per_deal = match.hands_per_deal();
  const std::int64_t at_once = any<AskBatch>(entrants) ? kMostOnState / per_deal * per_deal : 1;
  const std::int64_t per_tally = Moments::kMost * per_deal;
  OnState on_state(match, entrants);
  std::vector<PendingHand> tables;
  const std::int64_t end = run.first + run.hands;
  for (std::int64_t begin = run.first + done; begin < end; begin += per_tally) {
    const std::int64_t last = std::min(end, begin + per_tally);
    play_deals(match, run, begin, last, totals, [&](std::int64_t number, Tally& tally) {
      if (tables.empty() || number > tables.back().number()) {
        if (run.watch && !tables.empty()) run.watch(number - run.first);
        tables.clear();
        for (std::int64_t next = number; next < std::min(end, number + at_once); ++next) {
          tables.emplace_back(match, next, keeps);
        }
        on_state.play(tables);
      }
      PendingHand& table = tables[number - tables.front().number()];
      if (kept != nullptr) kept->push_back(table.hand());
      table.settle(run, tally);
    });
  }
  return totals;
}

}  // namespace razz::detail
