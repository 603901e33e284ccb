#include "sim/runner.hpp"

#include <algorithm>

#include "agent/episode.hpp"
#include "agent/scheduler.hpp"
#include "lanes/decisions.hpp"
#include "razz/simulate.hpp"
#include "sim/lane_runner.hpp"
#include "system/pool.hpp"

namespace razz::detail {
namespace {

constexpr std::int64_t kMostObservations = 4096;  // in a batch, as the manual promises
constexpr std::int64_t kMostColumns = 32'768;
constexpr std::int64_t kMostInAProbe = 1 << 20;
constexpr std::int64_t kHandsPerSlowJob = 16;
constexpr int kMostPercentHandedBack = 50;

// Plays deals in lanes. A hand that is handed back goes on from where it was, since a guest might
// not decide alike if asked again.
class InLanes : public lanes::Fallback {
 public:
  InLanes(const Match& match, const Run& run, const lanes::Plan& plan,
          std::span<const Entrant> entrants)
      : match_(&match),
        run_(&run),
        entrants_(entrants),
        keeps_(keeps_for(entrants)),
        floor_(match, run, plan),
        batch_(match.rules()),
        scheduler_(entrants) {}

  std::int64_t play(std::int64_t first_deal, std::int64_t deals, Totals& totals) {
    const std::int64_t handed_back = floor_.play(first_deal, deals, *this);
    finish_on_state();
    floor_.ledger().close(totals);
    return handed_back;
  }

  bool ask_guests(std::span<lanes::TableBlock> blocks, int street, int shift,
                  const Numbers& number) override {
    bool asked = false;
    for (int seat = 0; seat < match_->players(); ++seat) {
      const int player = match_->player_in(seat, shift);
      if (const ChartPolicy* const book = book_of(entrants_[player])) {
        for (lanes::TableBlock& block : blocks) {
          asked =
              (!block.is_empty() && lanes::play_book(block, seat, *book, match_->rules())) || asked;
        }
      }
      if (is_native(entrants_[player]) || !batch_.gather(blocks, street, seat)) continue;
      asked = true;
      const auto at_fault = [&] {
        const auto [block, table] = batch_.place_of(batch_.at_fault);
        return lanes::resume(*match_, number(block, table), blocks[block], table);
      };
      try {
        ask_batch(entrants_[player], batch_);
        if (batch_.answer()) continue;
        at_fault().state().betting().check_legal(batch_.actions[batch_.at_fault]);
        throw std::logic_error("the lanes refused a legal action");
      } catch (const std::exception& cause) {
        blame(*match_, player, at_fault().number(), cause);
      }
    }
    return asked;
  }

  void take_back(const lanes::TableBlock& block, std::size_t table, std::int64_t number) override {
    taken_back_.push_back(lanes::resume(*match_, number, block, table, keeps_));
    if (std::ssize(taken_back_) == kMostOnState) finish_on_state();
  }

 private:
  void finish_on_state() {
    scheduler_.play(taken_back_);
    for (Episode& table : taken_back_) {
      table.settle(*run_, floor_.ledger().tally());
      floor_.ledger().enter(table.number());
    }
    taken_back_.clear();
  }

  const Match* match_;
  const Run* run_;
  std::span<const Entrant> entrants_;
  Episode::Keeps keeps_;
  lanes::LaneRunner floor_;
  lanes::SeatBatch batch_;
  Scheduler<Episode> scheduler_;
  std::vector<Episode> taken_back_;
};

// Plays hands on State in order. With no batch to fill, a player meets them one after another.
void play_on_state(const Match& match, const Run& run, std::int64_t begin, std::int64_t end,
                   Episode::Keeps keeps, std::span<const Entrant> entrants, Totals& totals,
                   std::vector<Hand>* kept) {
  const std::int64_t at_once = hands_at_once(entrants);
  Scheduler<Episode> on_state(entrants);
  std::vector<Episode> tables;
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
    Episode& table = tables[number - tables.front().number()];
    if (kept != nullptr) kept->push_back(table.hand());
    table.settle(run, tally);
  });
}

bool reads_observations(const Entrant& entrant) {
  const auto* const guest = std::get_if<AskBatch>(&entrant);
  return guest != nullptr && !guest->reads_columns;
}

// Plays whole deals: in lanes, for as long as that pays.
class Session {
 public:
  Session(const Match& match, const Run& run, const lanes::Plan& plan,
          std::span<const Entrant> entrants)
      : match_(&match),
        run_(&run),
        entrants_(entrants),
        in_lanes_(match, run, plan, entrants),
        fallback_rate_(plan.short_stacks(), kMostPercentHandedBack) {}

  /// Up to `most` deals are in the lanes at a time.
  void play(std::int64_t begin, std::int64_t end, std::int64_t most, Totals& totals) {
    const std::int64_t per_deal = match_->hands_per_deal();
    for (std::int64_t probe = kMostOnState / per_deal; begin < end;) {
      const std::int64_t deals =
          std::min(fallback_rate_.is_worth_it() ? most : probe, (end - begin) / per_deal);
      const std::int64_t hands = deals * per_deal;
      if (fallback_rate_.is_worth_it()) {
        fallback_rate_.add_from_lanes(hands, in_lanes_.play(begin / per_deal, deals, totals));
      } else {
        const std::int64_t before = totals.all_ins;
        play_on_state(*match_, *run_, begin, begin + hands, keeps_for(entrants_), entrants_, totals,
                      nullptr);
        fallback_rate_.add_from_state(hands, totals.all_ins - before);
        probe = std::min(8 * probe, kMostInAProbe);
      }
      begin += hands;
      if (run_->watch) run_->watch(begin - run_->first);
    }
  }

 private:
  const Match* match_;
  const Run* run_;
  std::span<const Entrant> entrants_;
  InLanes in_lanes_;
  lanes::FallbackRate fallback_rate_;
};

std::optional<lanes::Plan> plan_for(const Match& match, const Run& run,
                                    std::span<const Entrant> entrants) {
  if (run.hands < lanes::kFewestDeals * match.hands_per_deal() ||
      std::ranges::any_of(entrants, needs_state)) {
    return std::nullopt;
  }
  std::vector<lanes::Seated> seated;
  for (const Entrant& entrant : entrants) seated.push_back(seated_as(entrant));
  return lanes::plan_for(match, seated);
}

}  // namespace

Totals play_natively(const Match& match, const Run& run, std::span<const Entrant> entrants) {
  if (std::ranges::none_of(entrants, reads_decisions)) {
    std::vector<Player> built_in;
    for (const Entrant& entrant : entrants) built_in.push_back(std::get<Player>(entrant));
    return play_run(match, run, built_in);
  }
  const std::optional<lanes::Plan> plan = plan_for(match, run, entrants);
  if (!plan) {
    return play_run(match, run,
                    std::ranges::any_of(entrants, is_slow) ? kHandsPerSlowJob : kHandsPerOwnJob,
                    [entrants](int player, const View& view, const State& state) {
                      return ask_native(entrants[player], view, state);
                    });
  }
  Run unwatched = run;
  unwatched.watch = nullptr;
  Pool<Session> pool;
  constexpr auto kAtOnce = static_cast<std::int64_t>(lanes::kTables);
  return run_in_jobs(match, run, kAtOnce * match.hands_per_deal(),
                     [&](std::int64_t begin, std::int64_t end, Totals& totals) {
                       pool.lend(
                           [&](Session& session) { session.play(begin, end, kAtOnce, totals); },
                           match, unwatched, *plan, entrants);
                     });
}

Totals play_with_guests(const Match& match, const Run& run, std::span<const Entrant> entrants,
                        std::vector<Hand>* kept) {
  Episode::Keeps keeps = keeps_for(entrants);
  keeps.events = keeps.events || kept != nullptr;
  const std::int64_t end = run.first + run.hands;
  const std::optional<lanes::Plan> plan =
      keeps.events ? std::nullopt : plan_for(match, run, entrants);
  Totals totals;
  if (plan) {
    const bool observes = std::ranges::any_of(entrants, reads_observations);
    Session(match, run, *plan, entrants)
        .play(run.first, end, observes ? kMostObservations : kMostColumns, totals);
  } else {
    play_on_state(match, run, run.first, end, keeps, entrants, totals, kept);
  }
  return totals;
}

}  // namespace razz::detail
