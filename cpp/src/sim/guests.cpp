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
constexpr std::int64_t kMostInAProbe = 1 << 20;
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

// Plays hands on State in order. With no batch to fill, a player meets them one after another.
void play_on_state(const Match& match, const Run& run, std::int64_t begin, std::int64_t end,
                   PendingHand::Keeps keeps, std::span<const Entrant> entrants, Totals& totals,
                   std::vector<Hand>* kept) {
  const std::int64_t at_once = any<AskBatch>(entrants) ? kMostOnState : 1;
  OnState on_state(match, entrants);
  std::vector<PendingHand> tables;
  tables.reserve(std::min(at_once, end - begin));
  play_deals(match, run, begin, end, totals, [&](std::int64_t number, Tally& tally) {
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

// Every entrant is built in, or decides in batches.
std::optional<lanes::Plan> plan_for(const Match& match, std::span<const Entrant> entrants) {
  std::vector<lanes::Seated> seated;
  for (const Entrant& entrant : entrants) {
    const auto* const built_in = std::get_if<Player>(&entrant);
    seated.push_back(built_in != nullptr ? lanes::Seated(*built_in) : std::nullopt);
  }
  return lanes::plan_for(match, seated);
}

bool reads_observations(const Entrant& entrant) {
  const auto* const guest = std::get_if<AskBatch>(&entrant);
  return guest != nullptr && !guest->reads_columns;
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
  const PendingHand::Keeps keeps{any<AskNative>(entrants),
                                 kept != nullptr || any<AskOne>(entrants)};
  const std::int64_t per_deal = match.hands_per_deal();
  const std::int64_t end = run.first + run.hands;
  std::optional<lanes::Plan> plan;
  if (!keeps.decisions && !keeps.events && run.hands >= lanes::kFewestDeals * per_deal) {
    plan = plan_for(match, entrants);
  }
  Totals totals;
  if (!plan) {
    play_on_state(match, run, run.first, end, keeps, entrants, totals, kept);
    return totals;
  }

  const bool observes = std::ranges::any_of(entrants, reads_observations);
  const std::int64_t most = observes ? kMostObservations : kMostColumns;
  InLanes in_lanes(match, run, *plan, entrants);
  lanes::Yield yield(plan->short_stacks(), kMostPercentHandedBack);
  for (std::int64_t begin = run.first, probe = kMostOnState / per_deal; begin < end;) {
    const std::int64_t deals =
        std::min(yield.is_worth_it() ? most : probe, (end - begin) / per_deal);
    const std::int64_t hands = deals * per_deal;
    if (yield.is_worth_it()) {
      yield.add_from_lanes(hands, in_lanes.play(begin / per_deal, deals, totals));
    } else {
      const std::int64_t before = totals.all_ins;
      play_on_state(match, run, begin, begin + hands, keeps, entrants, totals, nullptr);
      yield.add_from_state(hands, totals.all_ins - before);
      probe = std::min(8 * probe, kMostInAProbe);
    }
    begin += hands;
    if (run.watch) run.watch(begin - run.first);
  }
  return totals;
}

}  // namespace razz::detail
