// New kinds of policy, which nothing else knows of, are simulated, advised with and measured.
#include <cmath>
#include <cstdio>
#include <memory>

#include "policy/policy.hpp"
#include "razz/razz.hpp"
#include "require.hpp"
#include "system/backend.hpp"

namespace {

using namespace razz;
using namespace razz::detail;

// Raises with two low cards in the hole, folds with a king, and otherwise calls.
Action by_hole_cards(Card first, Card second, LegalActions legal) {
  const int top = std::max(low_rank(first), low_rank(second));
  if (top < 5 && legal.has(Action::raise)) return Action::raise;
  return top == kRanks - 1 && legal.has(Action::fold) ? Action::fold : Action::call;
}

class HolePolicy final : public Policy {
 public:
  void probs(std::span<const InfoState> infos, std::span<ActionProbs> out) const override {
    for (std::size_t i = 0; i < infos.size(); ++i) {
      const auto [state, down] = infos[i];
      out[i] = {};
      out[i][static_cast<int>(by_hole_cards(down[0], down[1], state->legal))] = 1;
    }
  }
};

class CallingPolicy final : public Policy {
 public:
  void probs(std::span<const InfoState> /*infos*/, std::span<ActionProbs> out) const override {
    std::ranges::fill(out, ActionProbs{0, 1, 0});
  }
};

// Acts by a hash of all that it is given, so any difference in that changes its results.
class HashingPolicy final : public Policy {
 public:
  HashingPolicy() : Policy({.reads_decisions = false}) {}

  void probs(std::span<const InfoState> infos, std::span<ActionProbs> out) const override {
    for (std::size_t i = 0; i < infos.size(); ++i) {
      const auto wanted =
          static_cast<Action>(std::array{0, 1, 1, 1, 1, 1, 2, 2}[hash(infos[i]) % 8]);
      out[i] = {};
      out[i][static_cast<int>(infos[i].public_state->legal.has(wanted) ? wanted : Action::call)] =
          1;
    }
  }

 private:
  static std::uint64_t hash(const InfoState& info) {
    const PublicState& s = *info.public_state;
    std::uint64_t sum = 0;
    const auto mix = [&sum](auto... numbers) {
      ((sum = Stream(sum).word(static_cast<std::uint64_t>(numbers))), ...);
    };
    mix(info.down[0], info.down[1], info.down[2], s.rules->ante, s.players, s.street, s.actor);
    mix(s.legal.bits(), s.wagers, s.pot, s.to_call, s.raise_to, s.community, s.exposed, s.bring_in);
    for (const int left : s.unseen) mix(left);
    for (int seat = 0; seat < s.players; ++seat) {
      mix(s.live.has(seat), s.to_act.has(seat), s.stacks[seat], s.bets[seat], s.board_ranks[seat]);
      for (const Card card : s.boards[seat]) mix(card);
      for (int past = 0; past <= s.street - 3; ++past) {
        const StreetActions& own = s.actions[past][seat];
        mix(s.raises_on[past], own.chips, own.raised_at, own.turns, own.raises, own.level,
            own.leads);
      }
    }
    return sum;
  }
};

// The same player as HolePolicy, by the way that users have.
Action on_a_view(const View& view) {
  return by_hole_cards(view.hole()[0], view.hole()[1], view.legal_actions());
}

void check_simulation(const AnyPlayer& policy) {
  const SimulationOptions options{.hands = 20'000, .stacks = {60, 500, 500}, .seed = 1};
  require(simulate(options, policy, AnyPlayer(Player::tight), policy) ==
              simulate(options, on_a_view, Player::tight, on_a_view),
          "the policy and the function play differently");
}

void check_advice(const AnyPlayer& policy) {
  const Snapshot view = spot({"(A4)3", "(xx)Q"}, "r");
  const Advice advice = advise(view, {.players = {policy}, .samples = 2000, .seed = 1});
  require(advice == advise(view, {.players = {on_a_view}, .samples = 2000, .seed = 1}),
          "the policy and the function are advised on differently");
  require(advice.ranges[1][1] > 1000 * advice.ranges[1][12],
          "a raise does not say A2 rather than AK");
}

void check_exploitability(const AnyPlayer& policy) {
  const ExploitOptions options{.street = 7, .hands = 300, .seed = 1};
  require(exploitability(AnyPlayer(std::make_shared<CallingPolicy>()), options) ==
              exploitability(Player::caller, options),
          "always calling is not as exploitable as the caller");
  const ExploitabilityResult found = exploitability(policy, options);
  require(found.big_bets_per_100 > found.ci95, "betting on hole cards alone is not exploited");
}

void check_tournaments_and_training(const AnyPlayer& policy) {
  const auto places = [](const AnyPlayer& player) {
    return tournament({{player, Player::tight, player}, 20, 100, {Rules()}, 10, {}, 1});
  };
  require(places(policy) == places(on_a_view), "a tournament differs");
  const auto counter = [](const AnyPlayer& player) {
    const Strategy strategy = train({.deals = 2000, .against = player, .seed = 1});
    return simulate({.hands = 1000, .seed = 1}, strategy, Player::loose);
  };
  require(counter(policy) == counter(on_a_view), "a counter-strategy differs");
}

void check_lanes_give_the_same_public_state() {
  const AnyPlayer hashing(std::make_shared<HashingPolicy>());
  for (const int players : {2, 5, 8}) {
    // Callers keep enough players in for a community card.
    std::vector<AnyPlayer> table(players, Player::caller);
    table[0] = table[players / 2] = hashing;
    SimulationOptions options{.hands = 4000, .rules = {.free_fold = players == 5}, .seed = 2};
    if (players == 5) options.stacks = {100, 130, 900, 900, 900};
    const Backend fastest = current_backend();
    const SimulationResult in_lanes = simulate(options, table);
    use_backend(Backend::scalar);
    require(in_lanes == simulate(options, table), "the lanes give another public state");
    use_backend(fastest);
  }
}

}  // namespace

int main() {
  const AnyPlayer policy(std::make_shared<HolePolicy>());
  check_simulation(policy);
  check_advice(policy);
  check_exploitability(policy);
  check_tournaments_and_training(policy);
  check_lanes_give_the_same_public_state();
  std::puts("simulated, advised with and measured");
}
