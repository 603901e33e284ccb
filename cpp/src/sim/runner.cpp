#include "sim/runner.hpp"

#include <algorithm>
#include <optional>

#include "game/hand_access.hpp"
#include "game/log.hpp"
#include "razz/simulate.hpp"
#include "sim/built_in_run.hpp"
#include "sim/lane_runner.hpp"
#include "system/pool.hpp"

namespace razz::detail {
namespace {

constexpr auto kDealsInABlock = static_cast<std::int64_t>(lanes::kTables);

// The episode has kept its events.
Hand hand_of(const Match& match, const Episode& episode) {
  const std::int64_t number = episode.number;
  // Where seats have cards set aside, their order is known only now that the folds are.
  const bool sets_aside = match.duplicate() || match.fixed_cards() != nullptr;
  const Cards first = sets_aside ? dealing_order(episode.events()) : Cards();
  Hand hand = HandAccess::undealt(match.rules(), match.stacks_by_seat(match.shift(number)),
                                  match.choices(number));
  HandAccess::add_cards(hand, Deck::shuffled(first, match.cards(number)));
  for (const Action action : actions_in(episode.events())) hand.act(action);
  return hand;
}

// One thread's part of a run.
class Runner {
 public:
  // `run.watch` is called here, so a run on threads must come without one.
  Runner(const Match& match, const Run& run, const Lineup& lineup, const lanes::Plan* plan)
      : match_(&match), run_(&run), lineup_(&lineup), scheduler_(lineup, error_handler_for(match)) {
    if (plan != nullptr) in_lanes_.emplace(match, run, *plan, lineup);
  }

  // Whole deals.
  void play(std::int64_t begin, std::int64_t end, Totals& totals) {
    constexpr std::int64_t kFirstProbe = 32;
    constexpr std::int64_t kLongestProbe = 1 << 20;
    if (!in_lanes_) {
      play_on_state(begin, end, totals);
      return;
    }
    auto& [runner, rate] = *in_lanes_;
    const std::int64_t per_deal = match_->hands_per_deal();
    for (std::int64_t probe = std::max(kFirstProbe, lineup_->hands_at_once() / per_deal);
         begin < end;) {
      const std::int64_t left = (end - begin) / per_deal;
      const bool in_lanes = rate.favours_lanes() && left >= lanes::kFewestDeals;
      const std::int64_t deals = std::min(in_lanes ? deals_in_lanes() : probe, left);
      const std::int64_t hands = deals * per_deal;
      if (in_lanes) {
        rate.add_from_lanes(hands, runner.play(begin / per_deal, deals, totals));
      } else {
        const std::int64_t before = totals.all_ins;
        play_on_state(begin, begin + hands, totals);
        rate.add_from_state(hands, totals.all_ins - before);
        probe = std::min(8 * probe, kLongestProbe);
      }
      begin += hands;
      if (run_->watch) run_->watch(begin - run_->first);
    }
  }

  void play_in_batches(std::int64_t begin, std::int64_t end, Totals& totals,
                       std::vector<Hand>* kept) {
    Episode::Keeps keeps = lineup_->keeps();
    keeps.events = keeps.events || kept != nullptr;
    const std::int64_t at_once = lineup_->hands_at_once();
    hands_.clear();
    hands_.reserve(std::min(at_once, end - begin));
    play_deals(*match_, *run_, begin, end, totals, [&](std::int64_t number, Tally& tally) {
      if (hands_.empty() || number > hands_.back().number) {
        if (run_->watch && !hands_.empty()) run_->watch(number - run_->first);
        hands_.clear();
        for (std::int64_t next = number; next < std::min(end, number + at_once); ++next) {
          hands_.emplace_back(*match_, next, keeps);
        }
        scheduler_.play(hands_);
      }
      const Episode& hand = hands_[number - hands_.front().number];
      if (kept != nullptr) kept->push_back(hand_of(*match_, hand));
      settle(*match_, *run_, number, match_->shift(number), hand.state(), hand.counts(), tally);
    });
  }

 private:
  struct InLanes {
    InLanes(const Match& match, const Run& run, const lanes::Plan& plan, const Lineup& lineup)
        : runner(match, run, plan, lineup), rate(plan) {}

    LaneRunner runner;
    lanes::FallbackRate rate;
  };

  // The sizes of the batches are as the manual promises.
  [[nodiscard]] std::int64_t deals_in_lanes() const {
    if (lineup_->has(Agent::Input::observations)) return 4 * kDealsInABlock;
    return (lineup_->has(Agent::Input::columns) ? 32 : 1) * kDealsInABlock;
  }

  void play_on_state(std::int64_t begin, std::int64_t end, Totals& totals) {
    const Lineup& lineup = *lineup_;
    if (!lineup.takes_only_views()) {
      play_in_batches(begin, end, totals, nullptr);
      return;
    }
    const auto decide = [&lineup](int player, const View& view, const State& state) {
      return ask([&](const View& own) { return lineup[player]->act_on(own); }, view, state);
    };
    const std::span<const Player> built_ins = lineup.built_ins();
    play_deals(*match_, *run_, begin, end, totals, [&](std::int64_t number, Tally& tally) {
      built_ins.empty() ? detail::play<DecisionLog>(*match_, *run_, number, decide, tally)
                        : play_built_ins(*match_, *run_, number, built_ins, tally);
    });
  }

  const Match* match_;
  const Run* run_;
  const Lineup* lineup_;
  Scheduler scheduler_;
  std::vector<Episode> hands_;
  std::optional<InLanes> in_lanes_;
};

// A job is not interrupted, so slow players need short ones.
std::int64_t hands_per_job(const Match& match, const Run& run, const Lineup& lineup,
                           const lanes::Plan* plan) {
  constexpr std::int64_t kSlowHands = 16;
  constexpr std::int64_t kBuiltInHands = 2048;
  constexpr std::int64_t kHandsInALongRun = 1 << 20;
  if (lineup.cost() == Cost::networks) return match.hands_per_deal();
  if (lineup.cost() != Cost::microseconds) return kSlowHands;
  if (lineup.built_ins().empty())
    return plan == nullptr ? kHandsPerOwnJob : kDealsInABlock * match.hands_per_deal();
  // A short run that may fall to State is shared out as finely as one that must.
  if (plan == nullptr || (plan->short_stacks() && run.hands < kHandsInALongRun))
    return kBuiltInHands;
  return kDealsInABlock * (match.duplicate() ? match.hands_per_deal() : 4);
}

}  // namespace

Totals play_run(const Match& match, const Run& run, const Lineup& lineup) {
  match.check_hands(run.first, run.hands);
  const std::optional<lanes::Plan> if_any =
      lanes::plan_for(match, lineup, run.hands / match.hands_per_deal());
  const lanes::Plan* const plan = if_any ? &*if_any : nullptr;
  if (!lineup.is_thread_safe()) {
    Totals totals;
    Runner(match, run, lineup, plan).play(run.first, run.first + run.hands, totals);
    return totals;
  }
  Run unwatched = run;
  unwatched.watch = nullptr;
  Pool<Runner> runners;
  return run_in_jobs(match, run, hands_per_job(match, run, lineup, plan),
                     [&](std::int64_t begin, std::int64_t end, Totals& totals) {
                       runners.lend([&](Runner& runner) { runner.play(begin, end, totals); }, match,
                                    unwatched, lineup, plan);
                     });
}

Totals play_and_keep(const Match& match, const Run& run, const Lineup& lineup,
                     std::vector<Hand>& kept) {
  Totals totals;
  Runner(match, run, lineup, nullptr)
      .play_in_batches(run.first, run.first + run.hands, totals, &kept);
  return totals;
}

}  // namespace razz::detail
