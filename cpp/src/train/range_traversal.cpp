// Each player's hands come from their own half of the deck. Any two can then be held together, and
// over all the ways to halve it they meet exactly as often as they should: card removal is free.
#include "train/range_traversal.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

#include "equity/holes.hpp"
#include "razz/detail/cards/deck.hpp"
#include "system/memory.hpp"
#include "tree/tree.hpp"

namespace razz::detail {
namespace {

constexpr std::size_t kHands = kTraversedHands;
using ByHand = std::array<float, kHands>;
using RangeBuckets =
    std::array<std::uint8_t, kGroupings * kHands>;  // by grouping, and then by hand

float sum_of(const ByHand& numbers) {
  std::array<float, 8> parts{};
  for (std::size_t i = 0; i < kHands; i += parts.size()) {
    for (std::size_t j = 0; j < parts.size(); ++j) parts[j] += numbers[i + j];
  }
  return (parts[0] + parts[4] + (parts[1] + parts[5])) +
         (parts[2] + parts[6] + (parts[3] + parts[7]));
}

// The reach probability of each of a player's hands, and their sum.
struct Reach {
  ByHand probs;
  float all;
};
using Reaches = Both<const Reach*>;
// Counterfactual values: what each hand wins, times the opponent's reach.
using Values = Both<ByHand>;

class RangeTraversal {
 public:
  RangeTraversal(const Match& match, std::int64_t deal, const Policy* opponent, Minibatch minibatch)
      : minibatch_(minibatch),
        opponent_(opponent),
        fixed_seat_(opponent != nullptr ? static_cast<int>(deal % 2) : kNoSeat),
        rng_(Stream::of_run(match.seed()).of_hand(deal, Stream::Use::training)),
        per_chip_(per_chip(match.rules())),
        state_(match.rules(), 2) {
    deal_cards(match.rules());
  }

  void learn(Betting anted) {
    Reach every{.all = 1};
    every.probs.fill(1.0F / kHands);
    Values values{};
    if (!anted.is_over()) traverse(anted, {&every, &every}, 1, values);
  }

 private:
  struct Player {
    std::array<Card, 4> board;
    std::array<DownRanks, kHands> hands;          // the best first
    std::array<std::uint16_t, kHands> holes;      // the same as rows of a grid,
    std::array<std::uint16_t, kHands> rows;       // before seventh street and on it
    std::array<std::uint8_t, kHands> beaten_by;   // so many of the opponent's
    std::array<std::uint8_t, kHands> matched_by;  // with those that tie
    std::array<RangeBuckets, 5> buckets;
  };

  // How each hand plays at one decision.
  struct RangePolicy {  // NOLINT(*-member-init): too large to clear at each decision
    LegalActions choices;
    std::array<ByHand, 3> probs;  // by action
    Charts charts;                // this and the logits are only the learner's
    ByHand folds;
    ByHand raises;

    void set(std::size_t hand, const ActionProbs& own) {
      for (std::size_t action = 0; action < own.size(); ++action) probs[action][hand] = own[action];
    }
  };

  [[nodiscard]] const std::uint8_t* buckets_at(const Betting& betting) const {
    return players_[betting.actor()].buckets[betting.street() - 3].data();
  }
  void ask_learner(const Betting& betting, RangePolicy& played) const;
  void ask_opponent(const Betting& betting, RangePolicy& played) const;
  void add_gradients(const Betting& betting, const RangePolicy& played,
                     const std::array<Values, 3>& after, Reaches reaches, float weight) const;
  void deal_cards(const Rules& rules);
  void compare(const Both<std::array<std::uint32_t, kHands>>& lows);
  void bucket_hands();
  void showdown(Chips prize, Chips paid, Reaches reaches, Values& values) const;
  void pay(Betting& betting, Reaches reaches, Values& values) const;
  void traverse(Betting& betting, Reaches reaches, float sampled, Values& values);
  void sample(Betting& betting, Reaches reaches, float sampled, Values& values);
  void decide(const Betting& betting, Reaches reaches, float sampled, Values& values);

  const TrainingKernel* kernel_ = &training_kernel();
  Minibatch minibatch_;
  const Policy* opponent_;
  int fixed_seat_;
  Stream rng_;
  float per_chip_;
  PublicState state_;  // where the traversal is
  Both<Player> players_{};
  std::array<int, 5> openers_{};
  int bucketed_to_ = 2;  // a street
};

void RangeTraversal::deal_cards(const Rules& rules) {
  Deck deck;
  Boards boards(rules);
  const auto draw = [&](int /*seat*/, int index) {
    return is_up_card(index) ? deck.draw(rng_) : Card{0};
  };
  NoLog no_log;
  for (int street = 3; street <= 7; ++street) {
    boards.deal_street(draw, street, Seats::first(2), no_log);
    openers_[street - 3] = boards.opener(street, Seats::first(2));
  }

  constexpr std::size_t kHalf = (kDeckSize - 8) / 2;
  Both<std::array<std::uint32_t, kHands>> lows{};
  for (const int seat : {0, 1}) {
    Player& player = players_[seat];
    std::copy_n(boards.cards(seat).begin() + 2, 4, player.board.begin());
    std::array<Card, kHalf> half{};
    for (Card& card : half) card = deck.draw(rng_);
    std::array<DownRanks, kHands> hands{};
    for (std::size_t hand = 0; hand < kHands; ++hand) {
      const std::size_t gap = 1 + hand / kHalf;
      RankCounts counts = boards.board(seat);
      for (std::size_t i = 0; const std::size_t offset : {std::size_t{0}, gap, 4 + 4 * gap}) {
        const Card card = half[(hand + offset) % kHalf];
        counts.add(card);
        hands[hand][i++] = static_cast<std::uint8_t>(low_rank(card));
      }
      lows[seat][hand] = static_cast<std::uint32_t>(low_of(counts) * kHands + hand);
    }
    std::ranges::sort(lows[seat]);
    for (std::size_t hand = 0; hand < kHands; ++hand) {
      player.hands[hand] = hands[lows[seat][hand] % kHands];
      lows[seat][hand] /= kHands;
      const auto [first, second, last] = player.hands[hand];
      player.holes[hand] = static_cast<std::uint16_t>(hole_of(first, second));
      player.rows[hand] = static_cast<std::uint16_t>(player.holes[hand] * kRanks + last);
    }
  }
  compare(lows);
}

void RangeTraversal::compare(const Both<std::array<std::uint32_t, kHands>>& lows) {
  for (const int seat : {0, 1}) {
    std::uint8_t better = 0;
    std::uint8_t as_good = 0;
    for (std::size_t hand = 0; hand < kHands; ++hand) {
      while (better < kHands && lows[1 - seat][better] < lows[seat][hand]) ++better;
      while (as_good < kHands && lows[1 - seat][as_good] <= lows[seat][hand]) ++as_good;
      players_[seat].beaten_by[hand] = better;
      players_[seat].matched_by[hand] = as_good;
    }
  }
}

void RangeTraversal::bucket_hands() {
  for (const int seat :
       Seats::first(2) - (opponent_ != nullptr ? Seats::of(fixed_seat_) : Seats())) {
    Player& player = players_[seat];
    const Bucketer bucketer(state_, seat, 1 - seat);
    for (std::size_t hand = 0; hand < kHands; ++hand) {
      for (std::size_t grouping = 0; const std::uint8_t bucket : bucketer(player.hands[hand]))
        player.buckets[state_.street - 3][grouping++ * kHands + hand] = bucket;
    }
  }
  bucketed_to_ = state_.street;
}

void RangeTraversal::showdown(Chips prize, Chips paid, Reaches reaches, Values& values) const {
  const float half = static_cast<float>(prize) * per_chip_ / 2;
  // Each player's running sum is taken while the other's waits for its last addition.
  Both<std::array<float, kHands + 1>> running;  // NOLINT(*-member-init): set at once
  Both<float> sums{running[0][0] = 0, running[1][0] = 0};
  for (std::size_t hand = 0; hand < kHands; ++hand) {
    for (const int seat : {0, 1})
      running[seat][hand + 1] = sums[seat] += reaches[seat]->probs[hand];
  }
  for (const int seat : {0, 1}) {
    const auto& better = running[1 - seat];
    const float if_best = static_cast<float>(prize - paid) * per_chip_ * reaches[1 - seat]->all;
    const Player& own = players_[seat];
    for (std::size_t hand = 0; hand < kHands; ++hand) {
      values[seat][hand] =
          if_best - half * (better[own.beaten_by[hand]] + better[own.matched_by[hand]]);
    }
  }
}

void RangeTraversal::pay(Betting& betting, Reaches reaches, Values& values) const {
  while (betting.phase() == Phase::deal) betting.open([] { return 0; });  // someone is all-in
  Chips prize = 0;
  SidePots().slice(betting, [&prize](const Pot& pot) { prize += pot.amount - pot.rake; });
  if (betting.live().several()) {
    showdown(prize, betting.paid(0), reaches, values);
    return;
  }
  for (const int seat : {0, 1}) {
    const Chips won = (betting.live().has(seat) ? prize : 0) - betting.paid(seat);
    values[seat].fill(static_cast<float>(won) * per_chip_ * reaches[1 - seat]->all);
  }
}

// NOLINTBEGIN(misc-no-recursion): no deeper than five streets of five bets

// `sampled` is the chance that the traversal came this far.
void RangeTraversal::traverse(Betting& betting, Reaches reaches, float sampled, Values& values) {
  if (betting.phase() != Phase::deal) {
    decide(betting, reaches, sampled, values);
    return;
  }
  const int street = betting.street();
  const auto before = std::tuple(state_.boards, state_.board_ranks, state_.exposed, state_.unseen);
  for (const int seat : {0, 1}) {
    if (street < 7) state_.turn_up(seat, street - 3, players_[seat].board[street - 3]);
  }
  state_.street = street;
  if (street > bucketed_to_) bucket_hands();
  betting.open([&] { return openers_[street - 3]; });
  decide(betting, reaches, sampled, values);
  std::tie(state_.boards, state_.board_ranks, state_.exposed, state_.unseen) = before;
}

// A rare line is followed only now and then. Otherwise it is valued as if it were called down with
// no more bets, and the times that it is followed make up for the error.
void RangeTraversal::sample(Betting& betting, Reaches reaches, float sampled, Values& values) {
  if (betting.is_over()) {
    pay(betting, reaches, values);
    return;
  }
  const float wanted = std::sqrt(reaches[0]->all * reaches[1]->all);
  if (wanted >= sampled) {
    traverse(betting, reaches, sampled, values);
    return;
  }
  const Chips paid = std::max(betting.paid(0), betting.paid(1));
  showdown(2 * paid, paid, reaches, values);
  const float chance = wanted / sampled;
  if (!bernoulli(chance, rng_)) return;
  Values found;  // NOLINT(*-member-init): set at once
  traverse(betting, reaches, wanted, found);
  const float weight = 1 / chance;
  for (const int seat : {0, 1}) {
    for (std::size_t hand = 0; hand < kHands; ++hand) {
      values[seat][hand] += (found[seat][hand] - values[seat][hand]) * weight;
    }
  }
}

void RangeTraversal::decide(const Betting& betting, Reaches reaches, float sampled,
                            Values& values) {
  const int seat = betting.actor();
  const bool learns = seat != fixed_seat_;
  RangePolicy played;  // NOLINT(*-member-init): set at once
  state_.update(betting);
  learns ? ask_learner(betting, played) : ask_opponent(betting, played);
  StreetActions& own = state_.actions[betting.street() - 3][seat];
  std::uint8_t& raises = state_.raises_on[betting.street() - 3];
  const auto before = std::tuple(own, raises, state_.bring_in);

  const LegalActions legal = betting.legal_actions();
  const bool calls_instead = played.choices.has(Action::raise) && !legal.has(Action::raise);
  ByHand stays;  // NOLINT(*-member-init): likewise
  if (calls_instead)
    std::ranges::transform(played.probs[1], played.probs[2], stays.begin(), std::plus());

  std::array<Values, 3> after;  // NOLINT(*-member-init): likewise
  values = {};
  for (const Action action : {Action::fold, Action::call, Action::raise}) {
    const ByHand& probs = calls_instead && action == Action::call
                              ? stays
                              : played.probs[static_cast<std::size_t>(action)];
    Values& found = after[static_cast<std::size_t>(action)];
    if (!played.choices.has(action) || !legal.has(action)) {
      found[seat] = {};
      continue;
    }
    Reach reach = *reaches[seat];
    for (std::size_t hand = 0; hand < kHands; ++hand) {
      reach.probs[hand] *= learns ? with_exploration(probs[hand], played.choices) : probs[hand];
    }
    reach.all = sum_of(reach.probs);
    Reaches next = reaches;
    next[seat] = &reach;
    Betting later = betting;
    NoLog no_log;
    state_.record(betting, action);
    later.act(action, no_log);
    sample(later, next, sampled, found);
    std::tie(own, raises, state_.bring_in) = before;
    for (std::size_t hand = 0; hand < kHands; ++hand) {
      values[seat][hand] += probs[hand] * found[seat][hand];
      values[1 - seat][hand] += found[1 - seat][hand];
    }
  }
  if (calls_instead) after[2][seat] = after[1][seat];
  if (learns) add_gradients(betting, played, after, reaches, 1 / sampled);
}

// NOLINTEND(misc-no-recursion)

void RangeTraversal::ask_learner(const Betting& betting, RangePolicy& played) const {
  const Parameters& parameters = *minibatch_.parameters;
  played.choices = parameters.coverage().choices(state_);
  played.charts = charts_for(state_, betting.actor(), 1 - betting.actor(), parameters.coverage());
  // The charts lie far apart, and waiting for them is most of a decision's time.
  for_each_logit(played.charts, {},
                 [&](std::size_t chart, std::size_t) { fetch_all(parameters.logits(chart)); });
  std::array<float, kGroupings * kLogitsInAChart> sums;  // NOLINT(*-member-init): set at once
  for (std::size_t grouping = 0; const auto& charts : played.charts) {
    kernel_->sum_charts(parameters.logits(0).data(), charts.data(), charts.size(),
                        &sums[grouping++ * kLogitsInAChart]);
  }
  for_each_logit(played.charts, {}, [&](std::size_t chart, std::size_t) {
    fetch_all(minibatch_.gradients->on(chart));
  });
  kernel_->look_up(sums.data(), buckets_at(betting), played.folds.data(), played.raises.data());
  if (!played.choices.has(Action::fold)) played.folds.fill(kMaskedLogit);
  if (!played.choices.has(Action::raise)) played.raises.fill(kMaskedLogit);
  auto& [folds, calls, raises] = played.probs;
  kernel_->softmax(played.folds.data(), played.raises.data(),
                   std::array{folds.data(), calls.data(), raises.data()}.data());
}

void RangeTraversal::ask_opponent(const Betting& betting, RangePolicy& played) const {
  played.choices = betting.legal_actions();
  const Player& player = players_[betting.actor()];
  std::array<ActionProbs, kHands> probs;  // NOLINT(*-member-init): set at once
  opponent_->range_probs(state_, betting.street() == 7 ? player.rows : player.holes, probs);
  for (std::size_t hand = 0; hand < kHands; ++hand) played.set(hand, probs[hand]);
}

void RangeTraversal::add_gradients(const Betting& betting, const RangePolicy& played,
                                   const std::array<Values, 3>& after, Reaches reaches,
                                   float weight) const {
  const int seat = betting.actor();
  const float entropy_bonus = minibatch_.entropy_bonus * static_cast<float>(betting.pot()) *
                              per_chip_ * reaches[1 - seat]->all;
  std::array<std::uint32_t, kGroupings * kLogitsInAChart> by_bucket;  // NOLINT(*-member-init)
  kernel_->gradients({buckets_at(betting),
                      played.folds.data(),
                      played.raises.data(),
                      {played.probs[0].data(), played.probs[1].data(), played.probs[2].data()},
                      {after[0][seat].data(), after[1][seat].data(), after[2][seat].data()},
                      reaches[seat]->probs.data(),
                      weight,
                      entropy_bonus},
                     by_bucket.data());
  for (std::size_t grouping = 0; const auto& charts : played.charts) {
    kernel_->add_to_charts(&by_bucket[grouping++ * kLogitsInAChart], charts.data(), charts.size(),
                           minibatch_.gradients->on_each(charts));
  }
}

}  // namespace

void traverse_ranges(const Match& match, std::int64_t deal, const Policy* opponent,
                     Minibatch minibatch) {
  const int learners_seat = 1 - static_cast<int>(deal % 2);
  RangeTraversal(match, deal, opponent, minibatch).learn(match.anted(learners_seat).betting());
}

}  // namespace razz::detail
