// Each player's hands come from their own half of the deck. Any two can then be held together, and
// over all the ways to halve it they meet exactly as often as they should: card removal is free.
#include "train/range_traversal.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "razz/detail/cards/deck.hpp"

namespace razz::detail {
namespace {

constexpr std::size_t kHands = 64;
using ByHand = std::array<float, kHands>;

float sum_of(const ByHand& numbers) {
  std::array<float, 8> parts{};
  for (std::size_t i = 0; i < kHands; i += parts.size()) {
    for (std::size_t j = 0; j < parts.size(); ++j) parts[j] += numbers[i + j];
  }
  return (parts[0] + parts[4] + (parts[1] + parts[5])) +
         (parts[2] + parts[6] + (parts[3] + parts[7]));
}

template <class Number>
void fetch_all(ChartOf<Number> chart) {
  for (std::size_t i = 0; i < chart.size(); i += 64 / sizeof(Number)) fetch(&chart[i]);
}

// The chance of each of a player's hands, and of their playing it this way.
struct Reach {
  ByHand chances;
  float all;
};
using Reaches = Both<const Reach*>;
// What each hand wins, times the chance of the opponent's play.
using Values = Both<ByHand>;

class RangeTraversal {
 public:
  RangeTraversal(const Match& match, std::int64_t deal, const ChartPolicy* opponent,
                 Minibatch minibatch)
      : minibatch_(minibatch),
        opponent_(opponent),
        fixed_seat_(opponent != nullptr ? static_cast<int>(deal % 2) : kNoSeat),
        rng_(Stream::of_run(match.seed()).of_hand(deal, Stream::Use::training)),
        per_chip_(per_chip(match.rules())) {
    deal_cards(match.rules());
  }

  void learn(const Betting& anted) {
    Reach every{.all = 1};
    every.chances.fill(1.0F / kHands);
    Values values{};
    walk(anted, PublicState(anted.rules(), 2), {&every, &every}, 1, values);
  }

 private:
  struct Player {
    std::array<std::uint8_t, 4> board;
    std::array<Down, kHands> hands;               // the best first
    std::array<std::uint8_t, kHands> beaten_by;   // so many of the opponent's
    std::array<std::uint8_t, kHands> matched_by;  // with those that tie
    std::array<std::array<Buckets, kHands>, 5> buckets;
  };

  // How each hand plays at one decision.
  struct Play {  // NOLINT(*-member-init): too large to clear at each decision
    LegalActions choices;
    std::array<ByHand, 3> chances;  // by action
    Charts charts;                  // this and the logits are only a pupil's
    ByHand folds;
    ByHand raises;

    void set(std::size_t hand, const ActionProbs& mix) {
      for (std::size_t action = 0; action < mix.size(); ++action)
        chances[action][hand] = mix[action];
    }
  };

  [[nodiscard]] const std::array<Buckets, kHands>& buckets_at(const Betting& betting) const {
    return players_[betting.actor()].buckets[betting.street() - 3];
  }
  void ask_pupil(const Betting& betting, const PublicState& scene, Play& play) const;
  void ask_opponent(const Betting& betting, const PublicState& scene, Play& play) const;
  void take_notes(const Betting& betting, const Play& play, const std::array<Values, 3>& after,
                  Reaches ranges, float weight) const;
  void deal_cards(const Rules& rules);
  void compare(const Both<std::array<std::uint32_t, kHands>>& lows);
  void sort_hands(const PublicState& scene);
  void showdown(Chips prize, Chips paid, Reaches ranges, Values& values) const;
  void pay(const Betting& betting, Reaches ranges, Values& values) const;
  void walk(Betting betting, PublicState scene, Reaches ranges, float sampled, Values& values);
  void sample(const Betting& betting, const PublicState& scene, Reaches ranges, float sampled,
              Values& values);
  void decide(const Betting& betting, const PublicState& scene, Reaches ranges, float sampled,
              Values& values);

  Minibatch minibatch_;
  const ChartPolicy* opponent_;
  int fixed_seat_;
  Stream rng_;
  float per_chip_;
  Both<Player> players_{};
  std::array<int, 5> openers_{};
  int sorted_to_ = 2;  // a street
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
    for (std::size_t i = 0; i < 4; ++i)
      player.board[i] = static_cast<std::uint8_t>(low_rank(boards.cards(seat)[2 + i]));
    std::array<Card, kHalf> half{};
    for (Card& card : half) card = deck.draw(rng_);
    std::array<Down, kHands> hands{};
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

void RangeTraversal::sort_hands(const PublicState& scene) {
  for (const int seat : {0, 1}) {
    Player& player = players_[seat];
    std::ranges::transform(player.hands, player.buckets[scene.street - 3].begin(),
                           Bucketer(scene, seat, 1 - seat));
  }
  sorted_to_ = scene.street;
}

void RangeTraversal::showdown(Chips prize, Chips paid, Reaches ranges, Values& values) const {
  const float half = static_cast<float>(prize) * per_chip_ / 2;
  for (const int seat : {0, 1}) {
    const Reach& other = *ranges[1 - seat];
    std::array<float, kHands + 1> better;  // NOLINT(*-member-init): set at once
    better[0] = 0;
    std::partial_sum(other.chances.begin(), other.chances.end(), better.begin() + 1);
    const float if_best = static_cast<float>(prize - paid) * per_chip_ * other.all;
    const Player& own = players_[seat];
    for (std::size_t hand = 0; hand < kHands; ++hand) {
      values[seat][hand] =
          if_best - half * (better[own.beaten_by[hand]] + better[own.matched_by[hand]]);
    }
  }
}

void RangeTraversal::pay(const Betting& betting, Reaches ranges, Values& values) const {
  Chips prize = 0;
  SidePots().slice(betting, [&prize](const Pot& pot) { prize += pot.amount - pot.rake; });
  if (betting.live().several()) {
    showdown(prize, betting.paid(0), ranges, values);
    return;
  }
  for (const int seat : {0, 1}) {
    const Chips won = (betting.live().has(seat) ? prize : 0) - betting.paid(seat);
    values[seat].fill(static_cast<float>(won) * per_chip_ * ranges[1 - seat]->all);
  }
}

// NOLINTBEGIN(misc-no-recursion): no deeper than five streets of five bets

// `sampled` is the chance that the walk came this far.
void RangeTraversal::walk(Betting betting, PublicState scene, Reaches ranges, float sampled,
                          Values& values) {
  if (betting.phase() == Phase::deal) {
    const int street = betting.street();
    scene.begin(street);
    for (const int seat : {0, 1}) {
      if (street < 7) scene.turn_up(seat, street - 3, players_[seat].board[street - 3]);
    }
    if (street > sorted_to_) sort_hands(scene);
    betting.open([&] { return openers_[street - 3]; });
  }
  decide(betting, scene, ranges, sampled, values);
}

// A rare line is followed only now and then. Otherwise it is valued as if it were called down with
// no more bets, and the times that it is followed make up for the error.
void RangeTraversal::sample(const Betting& betting, const PublicState& scene, Reaches ranges,
                            float sampled, Values& values) {
  if (betting.phase() == Phase::pay) {
    pay(betting, ranges, values);
    return;
  }
  const float wanted = std::sqrt(ranges[0]->all * ranges[1]->all);
  if (wanted >= sampled) {
    walk(betting, scene, ranges, sampled, values);
    return;
  }
  const Chips paid = std::max(betting.paid(0), betting.paid(1));
  showdown(2 * paid, paid, ranges, values);
  const float chance = wanted / sampled;
  if (!happens(chance, rng_)) return;
  Values found;  // NOLINT(*-member-init): set at once
  walk(betting, scene, ranges, wanted, found);
  const float weight = 1 / chance;
  for (const int seat : {0, 1}) {
    for (std::size_t hand = 0; hand < kHands; ++hand) {
      values[seat][hand] += (found[seat][hand] - values[seat][hand]) * weight;
    }
  }
}

void RangeTraversal::decide(const Betting& betting, const PublicState& scene, Reaches ranges,
                            float sampled, Values& values) {
  const int seat = betting.actor();
  const bool learns = seat != fixed_seat_;
  Play play;  // NOLINT(*-member-init): set at once
  learns ? ask_pupil(betting, scene, play) : ask_opponent(betting, scene, play);

  std::array<Values, 3> after;  // NOLINT(*-member-init): likewise
  values = {};
  for (const Action action : {Action::fold, Action::call, Action::raise}) {
    const ByHand& chances = play.chances[static_cast<std::size_t>(action)];
    Values& found = after[static_cast<std::size_t>(action)];
    if (!play.choices.has(action)) {
      found[seat] = {};
      continue;
    }
    Reach range = *ranges[seat];
    for (std::size_t hand = 0; hand < kHands; ++hand) {
      range.chances[hand] *= learns ? with_exploration(chances[hand], play.choices) : chances[hand];
    }
    range.all = sum_of(range.chances);
    Reaches next = ranges;
    next[seat] = &range;
    Betting later = betting;
    PublicState seen = scene;
    NoLog no_log;
    later.act(action, no_log);
    seen.act(seat, action);
    sample(later, seen, next, sampled, found);
    for (std::size_t hand = 0; hand < kHands; ++hand) {
      values[seat][hand] += chances[hand] * found[seat][hand];
      values[1 - seat][hand] += found[1 - seat][hand];
    }
  }
  if (learns) take_notes(betting, play, after, ranges, 1 / sampled);
}

// NOLINTEND(misc-no-recursion)

void RangeTraversal::ask_pupil(const Betting& betting, const PublicState& scene, Play& play) const {
  const Parameters& parameters = *minibatch_.parameters;
  play.choices = parameters.config().choices(scene, betting.legal_actions());
  play.charts = charts_for(scene, betting.actor(), 1 - betting.actor(), parameters.config());
  // The charts lie far apart, and waiting for them is most of a decision's time.
  for_each_logit(play.charts, {},
                 [&](std::size_t chart, std::size_t) { fetch_all(parameters.logits(chart)); });
  Summed<float> sums;  // NOLINT(*-member-init): set at once
  sums.sum(play.charts, [&](std::size_t chart) {
    fetch_all(minibatch_.gradients->on(chart));
    return parameters.logits(chart);
  });
  for (std::size_t hand = 0; const Buckets buckets : buckets_at(betting)) {
    const auto [fold, raise] = sums.of(buckets);
    play.folds[hand] = fold;
    play.raises[hand++] = raise;
  }
  if (!play.choices.has(Action::fold)) play.folds.fill(kNever);
  if (!play.choices.has(Action::raise)) play.raises.fill(kNever);
  for (std::size_t hand = 0; hand < kHands; ++hand)
    play.set(hand, mix_of(play.folds[hand], play.raises[hand]));
}

void RangeTraversal::ask_opponent(const Betting& betting, const PublicState& scene,
                                  Play& play) const {
  play.choices = betting.legal_actions();
  const Page page(*opponent_, scene, betting.actor(), play.choices);
  for (std::size_t hand = 0; const Buckets buckets : buckets_at(betting))
    play.set(hand++, page.mix(buckets));
}

void RangeTraversal::take_notes(const Betting& betting, const Play& play,
                                const std::array<Values, 3>& after, Reaches ranges,
                                float weight) const {
  const int seat = betting.actor();
  const float entropy_bonus = minibatch_.entropy_bonus * static_cast<float>(betting.pot()) *
                              per_chip_ * ranges[1 - seat]->all;
  Both<std::array<std::uint32_t, kHands>> gradients;  // NOLINT(*-member-init): set at once
  for (std::size_t hand = 0; hand < kHands; ++hand) {
    const auto [fold, raise] =
        gains_of({play.chances[0][hand], play.chances[1][hand], play.chances[2][hand]},
                 {after[0][seat][hand], after[1][seat][hand], after[2][seat][hand]},
                 play.folds[hand], play.raises[hand], entropy_bonus);
    gradients[0][hand] = Gradients::note_of(fold * ranges[seat]->chances[hand] * weight);
    gradients[1][hand] = Gradients::note_of(raise * ranges[seat]->chances[hand] * weight);
  }
  for (std::size_t grouping = 0; grouping < kGroupings; ++grouping) {
    std::array<std::uint32_t, kLogitsInAChart> by_bucket{};
    for (std::size_t hand = 0; const Buckets& buckets : buckets_at(betting)) {
      const std::size_t place = std::size_t{2} * buckets[grouping];
      by_bucket[place] += gradients[0][hand];
      by_bucket[place + 1] += gradients[1][hand++];
    }
    for (const std::uint32_t chart : play.charts[grouping]) {
      const ChartOf<std::uint32_t> sums = minibatch_.gradients->on(chart);
      for (std::size_t i = 0; i < kLogitsInAChart; ++i) sums[i] += by_bucket[i];
    }
  }
}

}  // namespace

void traverse_ranges(const Match& match, std::int64_t deal, const ChartPolicy* opponent,
                     Minibatch minibatch) {
  RangeTraversal(match, deal, opponent, minibatch).learn(match.anted(0).betting());
}

}  // namespace razz::detail
