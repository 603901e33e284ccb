#pragma once

// The simulator's hot loop. It is a template, so that a caller's own players compile into it.
#include <algorithm>
#include <array>
#include <cstdint>
#include <exception>
#include <functional>
#include <type_traits>

#include "razz/detail/game/dealers.hpp"
#include "razz/detail/sim/groups.hpp"
#include "razz/error.hpp"
#include "razz/players.hpp"

namespace razz::detail {

/// One player's part in one hand.
struct Row {
  Chips put_in;
  Chips result;
  Low low;                    // 0 with fewer than five cards
  std::array<Card, 7> cards;  // with any community card that played; then kUnseen
  std::uint8_t seat;
  std::uint8_t last_street;
  bool showdown;

  /// Sets what follows from `cards`.
  void read_cards();
};

/// Which hands to play, and how.
struct Run {
  std::int64_t first = 0;
  std::int64_t hands = 0;
  int threads = 0;
  /// Told now and then, on the calling thread, how many are done. It may throw to stop the run.
  std::function<void(std::int64_t)> watch;
  Row* rows = nullptr;       // if wanted: by hand, and then by player
  Chips* results = nullptr;  // if wanted: by deal, and then by player
  Groups* groups = nullptr;  // if wanted
};

void write_rows(const Match& match, int shift, const State& state, Row* rows);
/// The tally has just counted the hand.
void add_to_group(const Groups& groups, std::int64_t number, int shift, const State& state,
                  Outcome before, const Tally& tally);

/// Counts a hand whose betting is over.
inline void settle(const Match& match, const Run& run, std::int64_t number, int shift,
                   const State& state, ActionCounts counts, Tally& tally) {
  const Outcome before = tally.first_so_far();
  tally.add_hand(match, shift, state, counts);
  if (tally.groups != nullptr) add_to_group(*run.groups, number, shift, state, before, tally);
  if (run.rows != nullptr) {
    write_rows(match, shift, state, run.rows + (number - run.first) * match.players());
  }
}

inline Action ask(Player player, const View& view, const State& /*state*/) {
  return decide_unchecked(player, view);
}

template <class Own>
Action ask(const Own& player, const View& view, const State& state) {
  const Action action = player(view);
  if (!state.betting().legal_actions().has(action)) state.betting().check_legal(action);
  return action;
}

/// A hand's betting so far, for users' own players.
class DecisionLog {  // NOLINT(*-member-init): it counts what it holds
 public:
  void add(Decision decision) { decisions_[size_++] = decision; }
  [[nodiscard]] std::span<const Decision> all() const { return {decisions_.data(), size_}; }

 private:
  std::size_t size_ = 0;
  std::array<Decision, kMostDecisions> decisions_;  // too large to clear for each hand
};

inline std::span<const Decision> decisions_in(const DecisionLog& log) { return log.all(); }
inline std::span<const Decision> decisions_in(NoLog /*log*/) { return {}; }

/// Deals and plays up to where the pots are paid. `decide(seat, view)` gives a legal action.
template <class Cards, class Decisions, class Decide>
void play_betting(State& state, Cards& dealer, DecisionRng& rng, Decisions& log,
                  const Decide& decide) {
  NoLog no_log;
  while (state.phase() != Phase::pay) {
    state.deal_street(dealer, no_log);
    while (state.phase() == Phase::act) {
      const int seat = state.betting().actor();
      const Action action = decide(seat, View(state, seat, rng.roll(seat), decisions_in(log)));
      if constexpr (kLogs<Decisions>) log.add(decision_of(state.betting(), action));
      state.act(action, no_log);
    }
  }
}

template <class Cards, class Decisions, class Decide>
void play_with(const Match& match, const Run& run, std::int64_t number, const Decide& decide,
               Tally& tally) {
  const int shift = std::is_same_v<Cards, DuplicateDealer> ? match.shift(number) : 0;
  State state = match.anted(shift);
  Cards dealer(match, number);
  DecisionRng rng = match.rng(number);
  ActionCounts counts;
  [[maybe_unused]] Decisions log;  // NOLINT(*-member-init)
  try {
    play_betting(state, dealer, rng, log, [&](int seat, const View& view) {
      const Action action = decide(match.player_in(seat, shift), view, state);
      counts.count(state.betting(), action);
      return action;
    });
  } catch (const std::exception& cause) {
    blame(match, match.player_in(state.betting().actor(), shift), number, cause);
  }
  settle(match, run, number, shift, state, counts, tally);
}

/// `decide(player, view, state)` asks the right player. `Decisions` is DecisionLog or NoLog.
template <class Decisions, class Decide>
void play(const Match& match, const Run& run, std::int64_t number, const Decide& decide,
          Tally& tally) {
  if (match.duplicate()) {
    play_with<DuplicateDealer, Decisions>(match, run, number, decide, tally);
  } else if (match.fixed_cards() != nullptr) {
    play_with<FixedDealer, Decisions>(match, run, number, decide, tally);
  } else {
    play_with<Dealer, Decisions>(match, run, number, decide, tally);
  }
}

/// Totals hands `begin` to `end`, in order. `play(number, tally)` settles one. A deal that they
/// hold only part of counts as whole.
template <class Play>
void play_deals(const Match& match, const Run& run, std::int64_t begin, std::int64_t end,
                Totals& totals, const Play& play) {
  const int per_deal = match.hands_per_deal();
  Chips* results = run.results;
  if (results != nullptr) results += (begin - run.first) / per_deal * match.players();
  const Groups::Loan groups = Groups::borrow(run.groups);
  while (begin < end) {
    Tally tally;
    tally.groups = groups.get();
    for (const std::int64_t last = std::min(end, begin + Moments::kMost * per_deal);
         begin < last;) {
      const std::int64_t next = std::min(last, begin + per_deal);
      while (begin < next) play(begin++, tally);
      tally.end_deal(match.players(), results);
      if (results != nullptr) results += match.players();
    }
    tally.add_to(totals);
  }
}

/// Shares a run out among threads. A job is not interrupted, so slow players need short ones.
Totals run_in_jobs(const Match& match, const Run& run, std::int64_t hands_per_job,
                   const std::function<void(std::int64_t, std::int64_t, Totals&)>& job);

template <class Decide>
Totals play_run(const Match& match, const Run& run, std::int64_t hands_per_job,
                const Decide& decide) {
  const auto job = [&](std::int64_t begin, std::int64_t end, Totals& totals) {
    play_deals(match, run, begin, end, totals, [&](std::int64_t number, Tally& tally) {
      play<DecisionLog>(match, run, number, decide, tally);
    });
  };
  return run_in_jobs(match, run, hands_per_job, job);
}

}  // namespace razz::detail
