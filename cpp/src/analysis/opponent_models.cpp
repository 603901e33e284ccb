#include "analysis/opponent_models.hpp"

#include <algorithm>
#include <string>

#include "game/hand_access.hpp"
#include "razz/error.hpp"

namespace razz::detail {
namespace {

// How often an agent with no policy is asked about one hand.
constexpr std::size_t kRollsForHole = 32;
constexpr std::size_t kRollsWithLastCard = 4;
constexpr std::size_t kRollsForPolicy = 1000;

// Counts what the actor does. The rolls are evenly spread, from a start that differs by hand.
std::vector<ActionProbs> counted_probs(const DecisionPoint& point, std::span<const DownCards> hands,
                                       std::size_t rolls, const OpponentModels& models) {
  constexpr std::size_t kTurnsAtOnce = 256;
  const std::size_t turns = hands.size() * rolls;
  const Stream starts =
      Stream::of_run(models.seed).of_hand(point.decisions.size(), Stream::Use::choices);
  Episode::Keeps keeps = models.lineup->keeps();
  keeps.public_state = true;  // which a built-in player reads in a batch
  std::vector<Episode> episodes(std::min(turns, kTurnsAtOnce), {point, keeps});
  Scheduler scheduler = models.scheduler();
  std::vector<ActionProbs> probs(hands.size());
  for (std::size_t first = 0; first < turns; first += episodes.size()) {
    models.watch();
    const std::span<Episode> some =
        std::span(episodes).first(std::min(episodes.size(), turns - first));
    for (std::size_t turn = first; Episode& episode : some) {
      const std::size_t hand = turn / rolls;
      const std::uint64_t place =
          (turn++ % rolls << DecisionRng::kBits) + starts.top_bits(hand, DecisionRng::kBits);
      episode.set_down_cards(episode.actor(), hands[hand]);
      episode.set_roll(static_cast<std::uint32_t>(place / rolls));
    }
    for (std::size_t turn = first; const Action action : scheduler.ask(some)) {
      ++probs[turn++ / rolls][static_cast<int>(action)];
    }
  }
  for (ActionProbs& counts : probs) {
    for (float& count : counts) count /= static_cast<float>(rolls);
  }
  return probs;
}

}  // namespace

Scheduler OpponentModels::scheduler() const {
  return {
      *lineup, [of_advice = seed](const Episode& hand, const std::exception& cause) {
        std::throw_with_nested(PlayerError("the player in seat " + std::to_string(hand.actor()) +
                                               " failed while advising: " + cause.what(),
                                           hand.actor(), of_advice, hand.number));
      }};
}

int take_reads(BySeat<Range>& ranges, const Reads& reads, const InfoState& info) {
  for (int seat = 0; seat < info.public_state->players; ++seat) {
    const std::optional<HoleWeights>& read = reads[seat];
    if (!read) continue;
    const ByRank deck = deck_of(seat, info);
    if (std::ranges::max(Range{{read->begin(), read->end()}}.hole_probs(deck)) == 0) return seat;
    ranges[seat].take_read(*read, deck);
  }
  return kNoSeat;
}

void refuse_read(int seat, const Hand& hand) {
  if (seat == kNoSeat) return;
  throw Error("no deal fits the range of the hand that shows " +
              format_cards(hand.view().board(seat)) +
              ": it is empty, or the cards that it needs are gone");
}

BySeat<Range> ranges_after(std::size_t count, const Hand& hand, const OpponentModels& models) {
  const std::uint64_t exposed = hand.view().exposed();
  RangeTracker tracker(exposed);
  for_each_decision(hand, [&](const Hand& so_far, const State& state, Action action) {
    if (so_far.view().decisions().size() >= count) return;
    models.watch();
    const PublicState then = public_state_of(state, so_far.events(), so_far.view().decisions());
    if (const Policy* const policy = (*models.lineup)[then.actor]->traits().policy) {
      tracker.update(then, action, *policy);
      return;
    }
    tracker.update(then, action, [&](auto rows, int grid, std::span<ActionProbs> probs) {
      DecisionPoint point = decision_point_of(so_far);
      point.state = state;
      std::vector<DownCards> hands;
      for (const std::uint16_t row : rows) hands.push_back(cards_in_row(row, grid, exposed));
      const std::size_t rolls = grid == 7 ? kRollsWithLastCard : kRollsForHole;
      std::ranges::copy(counted_probs(point, hands, rolls, models), probs.begin());
    });
  });
  BySeat<Range> ranges = tracker.ranges();
  for (int seat = 0; seat < hand.view().players(); ++seat) {
    if (HandAccess::state(hand).boards().cards(seat).size() == 7) ranges[seat].deal_last_card();
  }
  return ranges;
}

std::array<double, 3> policy_at(const DecisionPoint& point, const InfoState& info,
                                const OpponentModels& models) {
  const Policy* const policy = (*models.lineup)[info.public_state->actor]->traits().policy;
  const ActionProbs probs =
      policy != nullptr ? policy->probs_at(info)
                        : counted_probs(point, {&info.down, 1}, kRollsForPolicy, models).front();
  return {probs[0], probs[1], probs[2]};
}

}  // namespace razz::detail
