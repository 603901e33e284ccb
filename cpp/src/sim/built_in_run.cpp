// A run of built-in players alone: in lanes where that pays, and otherwise on State.
#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>

#include "sim/lanes/floor.hpp"

namespace razz::detail {
namespace {

constexpr auto kAtOnce = static_cast<std::int64_t>(lanes::kTables);
constexpr int kMostPercentHandedBack = 70;

// Not inlined, so that every caller shares one copy of the hot loop.
[[gnu::noinline]] void play_on_state(const Match& match, const Run& run, std::int64_t number,
                                     std::span<const Player> players, Tally& tally) {
  const auto decide = [players](int player, const View& view, const State& /*state*/) {
    return decide_unchecked(players[player], view);
  };
  play<NoLog>(match, run, number, decide, tally);
}

// Built-in players decide alike when asked again, so State plays a hand from its start.
class Replayer : public lanes::Host {
 public:
  Replayer(const Match& match, const Run& run, const lanes::Plan& plan,
           std::span<const Player> players)
      : match_(&match), run_(&run), players_(players), floor_(match, run, plan) {}

  /// Plays as many of these hands as is worth it, and returns the number of the next.
  std::int64_t play(std::int64_t begin, std::int64_t end, Totals& totals) {
    const std::int64_t per_deal = match_->hands_per_deal();
    while (begin < end && yield_.is_worth_it()) {
      const std::int64_t deals = std::min(kAtOnce, (end - begin) / per_deal);
      yield_.add(deals * per_deal, floor_.play(begin / per_deal, deals, *this));
      floor_.ledger().close(totals);
      begin += deals * per_deal;
    }
    return begin;
  }

  void take_back(const lanes::Pit& /*pit*/, std::size_t /*table*/, std::int64_t number) override {
    play_on_state(*match_, *run_, number, players_, floor_.ledger().tally());
    floor_.ledger().enter(number);
  }

 private:
  const Match* match_;
  const Run* run_;
  std::span<const Player> players_;
  lanes::Floor floor_;
  lanes::Yield yield_{kMostPercentHandedBack};
};

// A pit is too large to make for each job, so a job leaves its own for the next.
class Spares {
 public:
  std::unique_ptr<Replayer> take() {
    const std::scoped_lock lock(mutex_);
    if (spares_.empty()) return nullptr;
    std::unique_ptr<Replayer> spare = std::move(spares_.back());
    spares_.pop_back();
    return spare;
  }

  void leave(std::unique_ptr<Replayer> spare) {
    const std::scoped_lock lock(mutex_);
    spares_.push_back(std::move(spare));
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Replayer>> spares_;
};

}  // namespace

Totals play_run(const Match& match, const Run& run, std::span<const Player> players) {
  const auto on_state = [&](std::int64_t begin, std::int64_t end, Totals& totals) {
    play_deals(match, run, begin, end, totals, [&](std::int64_t number, Tally& tally) {
      play_on_state(match, run, number, players, tally);
    });
  };
  const std::vector<lanes::Seated> seated(players.begin(), players.end());
  const std::optional<lanes::Plan> plan = lanes::plan_for(match, seated);
  const std::int64_t per_deal = match.hands_per_deal();
  if (!plan || run.hands < lanes::kFewestDeals * per_deal) {
    const bool slow = std::ranges::count(players, Player::equity) > 0;
    return run_in_jobs(match, run, slow ? 16 : 2048, on_state);
  }

  Spares spares;
  const auto job = [&](std::int64_t begin, std::int64_t end, Totals& totals) {
    std::unique_ptr<Replayer> replayer = spares.take();
    if (!replayer) replayer = std::make_unique<Replayer>(match, run, *plan, players);
    on_state(replayer->play(begin, end, totals), end, totals);
    spares.leave(std::move(replayer));
  };
  return run_in_jobs(match, run, (match.duplicate() ? per_deal : 4) * kAtOnce, job);
}

}  // namespace razz::detail
