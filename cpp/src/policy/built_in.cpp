// `tight` and `loose`: one way of reading the table, with two sets of standards.
#include "policy/built_in.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "game/pending_decision.hpp"
#include "policy/standards.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

// Ranks as players say them: the ace is 1 and the king 13. A hand with too few ranks is `paired`.
constexpr int kPaired = 14;

int nth_lowest(RankMask ranks, int n) {
  for (int i = 1; i < 5; ++i) ranks &= ranks - (i < n ? 1 : 0);
  return std::countr_zero(ranks | 1U << kRanks) + 1;
}

// What the player to act makes of the table.
template <class AnyView>
class BoardReading {
 public:
  explicit BoardReading(const AnyView& view) : view_(&view), seen_(view.exposed()) {
    RankMask shared = 0;
    if (const std::optional<Card> card = view.community()) shared = 1U << low_rank(*card);
    hand_ = board_ = board_ranks(view, view.seat()) | shared;
    for (const Card card : view.hole()) {
      seen_ |= card_bit(card);
      hand_ |= 1U << low_rank(card);
    }
    for (const int seat : view.live().without(view.seat())) {
      RankMask board = board_ranks(view, seat) | shared;
      for (RankMask& threat : threats_) {
        threat |= board;
        board = without_lowest(board);
      }
    }
  }

  // The top card of the best `cards`-card low: its own, and the one that its board suggests.
  [[nodiscard]] int mine(int cards) const { return nth_lowest(hand_, cards); }
  [[nodiscard]] int shown(int cards) const { return nth_lowest(board_, cards - 2); }

  // The same for the best opponent, given two good cards in the hole. Even a board of 2-3-4 seldom
  // hides better than a seven.
  [[nodiscard]] int theirs(int cards) const {
    return std::max(nth_lowest(threats_[cards - 3], 1), 7);
  }

  // The unseen cards that would give it a new rank up to `top`. Dead cards count against this.
  [[nodiscard]] int outs(int top) const {
    constexpr std::uint64_t kDeck = (std::uint64_t{1} << kDeckSize) - 1;
    const std::uint64_t aces_first = (seen_ << 4 | seen_ >> 48) & kDeck;
    int count = 0;
    for (RankMask wanted = ~hand_ & ((1U << std::min(top, kRanks)) - 1); wanted != 0;
         wanted = without_lowest(wanted)) {
      constexpr std::uint64_t kUnseenBySuits = 0x0112'1223'1223'2334;
      const std::uint64_t suits = aces_first >> 4 * std::countr_zero(wanted) & 15;
      count += static_cast<int>(kUnseenBySuits >> 4 * suits & 15);
    }
    return count;
  }

  // Whether the pot pays for one more card, with an allowance for the bets won after a hit.
  [[nodiscard]] bool has_odds_for(int top) const {
    const int unseen = kDeckSize - std::popcount(seen_);
    const int chances = outs(top) * (7 - view_->street());
    return chances * (view_->pot() + 2 * view_->to_call()) >= unseen * view_->to_call();
  }

 private:
  const AnyView* view_;
  std::uint64_t seen_;
  RankMask hand_ = 0;
  RankMask board_ = 0;
  std::array<RankMask, 3> threats_{};  // the opponents' ranks, each less its 0, 1 and 2 lowest
};

template <class AnyView>
Action start(const Standards& standards, const AnyView& view, const BoardReading<AnyView>& table,
             bool bluff) {
  const int low = table.mine(3);
  const int wagers = view.wagers();
  if (low <= standards.raise && wagers < (low <= 6 ? 3 : 1)) return Action::raise;

  // Against nothing but high cards, a nine or ten is the best hand and a low door card can steal.
  const bool weak_field = table.theirs(3) >= 9;
  const bool best_board = table.shown(3) < table.theirs(3);
  if (weak_field && wagers == 0 && (low < table.theirs(3) || (best_board && bluff))) {
    return Action::raise;
  }
  if (low < standards.start || low < table.theirs(3)) return Action::call;
  const bool playable =
      low == standards.start && wagers < 2 && table.outs(8) >= standards.fewest_outs;
  return playable ? Action::call : Action::fold;
}

// Fourth street compares four-card lows, and the later streets five-card ones.
template <class AnyView>
Action carry_on(const Standards& standards, const AnyView& view, const BoardReading<AnyView>& table,
                bool bluff) {
  const int street = view.street();
  const int cards = std::min(street, 5);
  const int low = table.mine(cards);
  const int theirs = table.theirs(cards);
  const int draw = table.mine(cards - 1);
  const int wagers = view.wagers();

  // A made ten is an underdog to a good draw with cards to come.
  const bool outdrawn = street >= 5 && street < 7 && low >= 10 && table.theirs(4) < draw;
  const int lead = outdrawn ? 0 : theirs - low;
  if (low <= 6 ? wagers < 4 : low < kPaired && lead >= (outdrawn ? 1 : 2 * wagers)) {
    return Action::raise;
  }
  if (view.to_call() == 0) {
    const bool drawing_best = street < 7 && draw <= 7 && theirs >= 10;
    return drawing_best || (bluff && table.shown(cards) < theirs) ? Action::raise : Action::call;
  }

  if (low < kPaired && low <= theirs + standards.call_down - (street == 7 ? 0 : 1))
    return Action::call;
  if (street == 7) return theirs == kPaired ? Action::call : Action::fold;
  const bool live_draw = draw <= std::max(standards.chase, theirs - 1);
  return live_draw && table.has_odds_for(std::max(draw, theirs)) ? Action::call : Action::fold;
}

template <class AnyView>
Action play(const Standards& standards, const AnyView& view) {
  const BoardReading table(view);
  const bool bluff = chance(view, standards.bluff_percent);
  return view.street() == 3 ? start(standards, view, table, bluff)
                            : carry_on(standards, view, table, bluff);
}

class BuiltInPolicy final : public Policy {
 public:
  explicit BuiltInPolicy(Player player) : Policy({.reads_decisions = false}), player_(player) {}

  // It takes each action over one unbroken run of its rolls, whose end is found by bisection.
  void probs(std::span<const InfoState> infos, std::span<ActionProbs> out) const override {
    constexpr std::uint32_t kRolls = 1U << DecisionRng::kBits;
    for (std::size_t i = 0; i < infos.size(); ++i) {
      const auto action_at = [&](std::uint32_t roll) {
        return decide_unchecked(player_, InfoView(infos[i], roll));
      };
      const Action last = action_at(kRolls - 1);
      out[i] = {};
      for (std::uint32_t begin = 0, end = 0; begin < kRolls; begin = end) {
        const Action action = action_at(begin);
        end = kRolls;
        for (std::uint32_t same = begin; action != last && same + 1 < end;) {
          const std::uint32_t middle = std::midpoint(same, end);
          (action_at(middle) == action ? same : end) = middle;
        }
        out[i][static_cast<int>(action)] = static_cast<float>(end - begin) / kRolls;
      }
    }
  }

 private:
  Player player_;
};

}  // namespace

const Policy* policy_of(Player player) {
  // Never freed, so that a thread that outlives `main` can go on using them.
  static const std::array<const Policy*, kPlayerNames.size()> all{
      new BuiltInPolicy(Player::caller), new BuiltInPolicy(Player::random),
      new BuiltInPolicy(Player::tight), new BuiltInPolicy(Player::loose), nullptr};
  return all[static_cast<std::size_t>(player)];
}

Player player_numbered(int number) {
  check_range("a built-in player", number, 0, static_cast<int>(Player::equity));
  return static_cast<Player>(number);
}

Action play_tight(const View& view) { return play(kTight, view); }
Action play_loose(const View& view) { return play(kLoose, view); }
Action play_tight(const InfoView& view) { return play(kTight, view); }
Action play_loose(const InfoView& view) { return play(kLoose, view); }

}  // namespace razz::detail

razz::Action razz::decide(Player player, const View& view) {
  detail::check_is_to_act(view.seat(), view.actor());
  detail::check_seen(view, true);
  return detail::decide_unchecked(player, view);
}

razz::Action razz::decide(Player player, const Snapshot& view, std::optional<double> random) {
  Snapshot own = view;
  detail::settle_random(own, random);
  const detail::PendingDecision decision(own);
  return decide_unchecked(player, detail::InfoView(decision.info_state(), decision.roll()));
}
