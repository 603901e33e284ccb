#include "razz/detail/sim/run.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <string>

#include "system/threads.hpp"

namespace razz::detail {

void Row::read_cards() {
  last_street = static_cast<std::uint8_t>(7 - std::ranges::count(cards, kUnseen));
  low = last_street < 5 ? Low{0} : low_of(RankCounts(cards));
}

void write_rows(const Match& match, int shift, const State& state, Row* rows) {
  const Pots pots = state.pots();
  for (int seat = 0; seat < state.betting().players(); ++seat) {
    const int player = match.player_in(seat, shift);
    Row& row = rows[player];
    row.put_in = match.stacks()[player] - state.betting().stack(seat);
    row.result = -row.put_in;
    for (const Pot& pot : pots) row.result += pot.winners.has(seat) ? pot.share_of(seat) : 0;

    row.cards.fill(kUnseen);
    std::ranges::copy(state.boards().cards(seat), row.cards.begin());
    if (state.boards().shares_community(seat)) row.cards[6] = state.boards().community();
    row.read_cards();
    row.seat = static_cast<std::uint8_t>(seat);
    row.showdown = state.at_showdown().has(seat);
  }
}

[[gnu::noinline]] void add_to_group(const Groups& groups, std::int64_t number, int shift,
                                    const State& state, Outcome before, const Tally& tally) {
  const Outcome after = tally.first_so_far();
  tally.groups->add(groups.code_of(number, state, shift),
                    {after.result - before.result, after.entered - before.entered,
                     after.reached_showdown - before.reached_showdown, after.won - before.won});
}

Totals run_in_jobs(const Match& match, const Run& run, std::int64_t hands_per_job,
                   const std::function<void(std::int64_t, std::int64_t, Totals&)>& job) {
  match.check_hands(run.first, run.hands);
  const std::int64_t size = hands_per_job - hands_per_job % match.hands_per_deal();
  Totals totals;
  std::mutex totals_mutex;
  std::atomic<std::int64_t> done = 0;
  const auto play_some = [&](std::uint64_t index) {
    const std::int64_t begin = run.first + static_cast<std::int64_t>(index) * size;
    const std::int64_t end = std::min(begin + size, run.first + run.hands);
    Totals own;
    job(begin, end, own);
    const std::scoped_lock lock(totals_mutex);
    totals += own;
    done += end - begin;
  };
  std::function<void()> watch;
  if (run.watch) watch = [&] { run.watch(done); };
  run_jobs((run.hands + size - 1) / size, run.threads, play_some, watch);
  return totals;
}

}  // namespace razz::detail
