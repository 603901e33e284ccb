// invariants HANDS [SEED]: plays the simulator's own loop over random options, stacks, table sizes
// and styles. It checks every decision, and works out every hand's pots again from its rows. Build
// it without NDEBUG, so that the engine's assertions run too.
#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include "random_rules.hpp"
#include "razz/simulate.hpp"
#include "require.hpp"
#include "system/threads.hpp"

namespace {

using namespace razz;
using namespace razz::testing;
using detail::Row;

constexpr std::int64_t kHandsASetUp = 840;  // a multiple of every table size

detail::Match random_match(Stream& stream) {
  const Chips chip = one_in(4, stream) ? 2 + up_to(23, stream) : 1;
  const Rules rules = in_larger_chips(random_rules(stream), chip);
  std::vector<Chips> stacks(2 + up_to(6, stream));
  const Chips deepest = rules.small_bet << up_to(6, stream);
  for (Chips& stack : stacks) stack = one_in(16, stream) ? kMaxStack : 1 + up_to(deepest, stream);
  const std::uint64_t seed = stream.next_word();
  return {std::ssize(stacks), rules, stacks, seed, one_in(4, stream)};
}

void check_decision(const View& view, Chips on_the_table) {
  const int seat = view.seat();
  Chips most = 0;
  for (int other = 0; other < view.players(); ++other) {
    require(view.stack(other) >= 0 && view.bet(other) >= 0, "a negative amount");
    on_the_table -= view.stack(other);
    most = std::max(most, view.bet(other));
  }
  require(on_the_table == view.pot(), "chips were made or lost");
  require(view.live().has(seat) && view.live().several() && view.stack(seat) > 0, "a wrong actor");
  require(view.to_call() >= std::min(most - view.bet(seat), view.stack(seat)), "a cheap call");
  require(view.to_call() <= view.stack(seat), "a call beyond the stack");
  if (const std::optional<Chips> total = view.raise_to()) {
    require(*total > most && *total <= view.bet(seat) + view.stack(seat), "a wrong raise");
    const Rules& rules = view.rules();
    require(view.wagers() < (rules.uncapped_heads_up ? 100 : rules.max_bets), "over the cap");
  }
}

void check_cards(std::span<const Row> rows) {
  std::uint64_t seen = 0;
  int sevenths = 0;
  std::uint64_t seventh_cards = 0;
  for (const Row& row : rows) {
    require(row.last_street >= 3 && (row.last_street == 7 || !row.showdown), "too few cards");
    for (int index = 0; index < row.last_street; ++index) {
      require(row.cards[index] < kDeckSize, "not a card");
      const std::uint64_t bit = std::uint64_t{1} << row.cards[index];
      require((seen & bit) == 0, "a card was dealt twice");
      (index == 6 ? seventh_cards : seen) |= bit;
    }
    sevenths += row.last_street == 7 ? 1 : 0;
    require(row.last_street < 5 || row.low == evaluate(std::span(row.cards).first(row.last_street)),
            "a wrong low");
  }
  const int different = std::popcount(seventh_cards);
  require(
      (seen & seventh_cards) == 0 && (different == sevenths || (different == 1 && rows.size() > 6)),
      "a seventh card was dealt twice");
}

Chips pots_up_to(Chips level, std::span<const Row> rows) {
  Chips sum = 0;
  for (const Row& row : rows) sum += std::min(row.put_in, level);
  return sum;
}

// On the pot that brings the pots to `total`, after `raked` from those before it.
Chips rake_on(Chips pot, Chips total, Chips raked, std::span<const Row> rows, const Rules& rules) {
  if (std::ranges::all_of(rows, [](const Row& row) { return row.last_street == 3; })) return 0;
  const Chips due = std::min(total * rules.rake_bps / 10'000, rules.rake_cap.value_or(total));
  const Chips rake = std::min(due - raked, pot);
  return rake - rake % rules.chip;
}

// Who gets an odd chip is left to the tests that know the rule. Returns the rake.
Chips check_showdown(std::span<const Row> rows, const Rules& rules) {
  BySeat<Chips> least{};
  BySeat<Chips> most{};
  Chips raked = 0;
  for (Chips closed = 0;;) {
    Chips level = kMaxStack + 1;
    Low best = kWorstLow;
    const auto plays = [closed](const Row& row) { return row.showdown && row.put_in > closed; };
    for (const Row& row : rows) {
      if (!plays(row)) continue;
      level = std::min(level, row.put_in);
      best = std::min(best, row.low);
    }
    if (level > kMaxStack) break;
    const auto wins = [&](const Row& row) { return plays(row) && row.low == best; };
    const Chips winners = std::ranges::count_if(rows, wins);
    const Chips total = pots_up_to(level, rows);
    const Chips whole = total - pots_up_to(closed, rows);
    const Chips rake = rake_on(whole, total, raked, rows, rules);
    const Chips chips = (whole - rake) / rules.chip;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (!wins(rows[i])) continue;
      least[i] += chips / winners * rules.chip;
      most[i] += (chips + winners - 1) / winners * rules.chip + (whole - rake) % rules.chip;
    }
    closed = level;
    raked += rake;
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Chips won = rows[i].put_in + rows[i].result;
    require(least[i] <= won && won <= most[i], "a pot went to the wrong hand");
  }
  return raked;
}

// Returns the rake.
Chips check_pots(std::span<const Row> rows, const Rules& rules) {
  Chips rake = 0;
  if (std::ranges::any_of(rows, &Row::showdown)) {
    rake = check_showdown(rows, rules);
  } else {
    const Chips pot = pots_up_to(kMaxStack, rows);
    rake = rake_on(pot, pot, 0, rows, rules);
    const auto collects = [](const Row& row) { return row.put_in + row.result > 0; };
    require(std::ranges::count_if(rows, collects) <= 1, "a folded hand was paid");
  }
  Chips lost = 0;
  for (const Row& row : rows) lost -= row.result;
  require(lost == rake, "the pots do not add up");
  return lost;
}

// Returns the number of decisions.
std::int64_t play_a_set_up(Stream stream) {
  const detail::Match match = random_match(stream);
  const double folds = static_cast<double>(up_to(4, stream)) / 10;
  const double raises = static_cast<double>(up_to(5, stream)) / 10;
  const int built_in = static_cast<int>(up_to(15, stream));
  Chips on_the_table = 0;
  for (const Chips stack : match.stacks()) on_the_table += stack;

  std::int64_t decisions = 0;
  const auto decide = [&](int player, const View& view, const detail::State& /*state*/) {
    check_decision(view, on_the_table);
    require(++decisions < kHandsASetUp * 5 * 101 * kMaxSeats, "a hand does not end");
    if (player == built_in)
      return razz::decide(player % 2 == 0 ? Player::tight : Player::loose, view);
    if (view.random() < folds && view.can_fold()) return Action::fold;
    return view.random() >= 1 - raises && view.can_raise() ? Action::raise : Action::call;
  };
  std::vector<Row> rows(kHandsASetUp * match.players());
  const detail::Totals totals = detail::play_run(
      match, {.hands = kHandsASetUp, .threads = 1, .rows = rows.data()}, kHandsASetUp, decide);

  Chips rake = 0;
  BySeat<Chips> net{};
  for (std::size_t first = 0; first < rows.size(); first += match.players()) {
    const std::span<const Row> hand = std::span(rows).subspan(first, match.players());
    check_cards(hand);
    rake += check_pots(hand, match.rules());
    for (int player = 0; player < match.players(); ++player) {
      require(hand[player].put_in <= match.stacks()[player], "a player bet more than they had");
      net[player] += hand[player].result;
    }
  }
  const auto narrow = [](const detail::WideSum& sum) { return static_cast<Chips>(sum.words()[0]); };
  require(std::ranges::equal(totals.net, net, {}, narrow), "the totals are not the hands' results");
  require(narrow(totals.rake) == rake && narrow(totals.actions) == decisions, "a wrong total");
  return decisions;
}

}  // namespace

// NOLINTNEXTLINE(misc-const-correctness): the language fixes this signature
int main(int argc, char** argv) try {
  require(argc > 1, "usage: invariants HANDS [SEED]");
  const std::int64_t set_ups = (std::stoll(argv[1]) + kHandsASetUp - 1) / kHandsASetUp;
  const Stream run = Stream::of_run(argc > 2 ? std::stoull(argv[2]) : 1);
  std::atomic<std::int64_t> decisions = 0;
  detail::run_jobs(set_ups, 0,
                   [&](std::uint64_t job) { decisions += play_a_set_up(Stream(run.word(job))); });
  std::cout << set_ups * kHandsASetUp << " hands, " << set_ups << " set-ups and " << decisions
            << " decisions kept every invariant\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
