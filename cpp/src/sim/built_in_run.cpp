// A run of built-in players alone: in lanes where that pays, and otherwise on State.
#include <algorithm>

#include "sim/lane_runner.hpp"
#include "system/pool.hpp"

namespace razz::detail {
namespace {

constexpr auto kAtOnce = static_cast<std::int64_t>(lanes::kTables);
constexpr std::int64_t kHandsPerStateJob = 2048;
constexpr std::int64_t kHandsInALongRun = 1 << 20;
constexpr std::int64_t kDealsInAProbe = 32;
constexpr int kMostPercent = 60;

// Flattened, so that the whole of a hand compiles into one loop.
[[gnu::flatten, gnu::noinline]] void play_on_state(const Match& match, const Run& run,
                                                   std::int64_t number,
                                                   std::span<const Player> players, Tally& tally) {
  const auto decide = [players](int player, const View& view, const State& /*state*/) {
    return decide_unchecked(players[player], view);
  };
  play<NoLog>(match, run, number, decide, tally);
}

void play_on_state(const Match& match, const Run& run, std::int64_t begin, std::int64_t end,
                   std::span<const Player> players, Totals& totals) {
  play_deals(match, run, begin, end, totals, [&](std::int64_t number, Tally& tally) {
    play_on_state(match, run, number, players, tally);
  });
}

// Built-in players decide alike when asked again, so State plays a hand from its start.
class Replayer : public lanes::Fallback {
 public:
  Replayer(const Match& match, const Run& run, const lanes::Plan& plan,
           std::span<const Player> players)
      : match_(&match),
        run_(&run),
        players_(players),
        floor_(match, run, plan),
        fallback_rate_(plan.short_stacks(), kMostPercent) {}

  void play(std::int64_t begin, std::int64_t end, Totals& totals) {
    const std::int64_t per_deal = match_->hands_per_deal();
    for (std::int64_t probe = kDealsInAProbe; begin < end;) {
      const std::int64_t left = (end - begin) / per_deal;
      const bool in_lanes = fallback_rate_.is_worth_it() && left >= lanes::kFewestDeals;
      const std::int64_t deals = std::min(in_lanes ? kAtOnce : probe, left);
      if (in_lanes) {
        fallback_rate_.add_from_lanes(deals * per_deal,
                                      floor_.play(begin / per_deal, deals, *this));
        floor_.ledger().close(totals);
      } else {
        const std::int64_t before = totals.all_ins;
        play_on_state(*match_, *run_, begin, begin + deals * per_deal, players_, totals);
        fallback_rate_.add_from_state(deals * per_deal, totals.all_ins - before);
        probe *= 8;
      }
      begin += deals * per_deal;
    }
  }

  void take_back(const lanes::TableBlock& /*block*/, std::size_t /*table*/,
                 std::int64_t number) override {
    play_on_state(*match_, *run_, number, players_, floor_.ledger().tally());
    floor_.ledger().enter(number);
  }

 private:
  const Match* match_;
  const Run* run_;
  std::span<const Player> players_;
  lanes::LaneRunner floor_;
  lanes::FallbackRate fallback_rate_;
};

}  // namespace

Totals play_run(const Match& match, const Run& run, std::span<const Player> players) {
  const std::int64_t per_deal = match.hands_per_deal();
  std::optional<lanes::Plan> plan;
  if (run.hands >= lanes::kFewestDeals * per_deal) {
    plan = lanes::plan_for(match, std::vector<lanes::Seated>(players.begin(), players.end()));
  }
  if (!plan) {
    const bool slow = std::ranges::count(players, Player::equity) > 0;
    return run_in_jobs(match, run, slow ? 16 : kHandsPerStateJob,
                       [&](std::int64_t begin, std::int64_t end, Totals& totals) {
                         play_on_state(match, run, begin, end, players, totals);
                       });
  }

  Pool<Replayer> pool;
  const auto job = [&](std::int64_t begin, std::int64_t end, Totals& totals) {
    pool.lend([&](Replayer& replayer) { replayer.play(begin, end, totals); }, match, run, *plan,
              players);
  };
  // A short run that may fall to State is shared out as finely as one that must.
  const std::int64_t size = plan->short_stacks() && run.hands < kHandsInALongRun
                                ? kHandsPerStateJob
                                : (match.duplicate() ? per_deal : 4) * kAtOnce;
  return run_in_jobs(match, run, size, job);
}

}  // namespace razz::detail
