#include "analysis/sampled_values.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "analysis/deal_sampler.hpp"
#include "analysis/prize_model.hpp"
#include "razz/error.hpp"
#include "sim/win_rate.hpp"
#include "subgame/subgame.hpp"
#include "system/pool.hpp"
#include "system/threads.hpp"

namespace razz::detail {
namespace {

constexpr std::int64_t kDealsInAJob = 256;

// The sums for a weighted mean and its interval.
struct Mean {
  void add(double weight, double value) {
    *this += {weight, weight * value, weight * weight, weight * weight * value,
              weight * weight * value * value};
  }
  void operator+=(const Mean& other) {
    w += other.w;
    wx += other.wx;
    ww += other.ww;
    wwx += other.wwx;
    wwxx += other.wwxx;
  }
  [[nodiscard]] double value() const { return wx / w; }
  [[nodiscard]] double ci95() const {
    const double spread = wwxx - 2 * value() * wwx + value() * value() * ww;
    // Both are 0 if one deal has all the weight.
    const double pairs = w * w - ww;
    if (pairs <= 0) return std::numeric_limits<double>::infinity();
    return kZ95 * std::sqrt(std::max(spread, 0.0) / pairs);
  }

  double w = 0;
  double wx = 0;
  double ww = 0;
  double wwx = 0;
  double wwxx = 0;
};

// Of a call, of a raise, and of what a raise gains over a call. A fold gains nothing.
using Means = std::array<Mean, 3>;

// The actor's share of the pot, if every live hand stays to the end of this deal.
double share_in(const State& state, const Determinization& deal) {
  const Betting& betting = state.betting();
  const bool is_shared = state.community_is_coming();
  std::size_t drawn = is_shared ? 1 : 0;
  BySeat<Low> lows{};
  for (const int seat : betting.live()) {
    RankCounts counts;
    for (int index = 0; const Card card : state.boards().cards(seat)) {
      const bool is_known = seat == betting.actor() || is_up_card(index);
      counts.add(is_known ? card : deal.down[seat][std::min(index, 2)]);
      ++index;
    }
    counts.add(is_shared ? deal.deck[0] : state.boards().community());
    for (int street = betting.street(); street < (is_shared ? 6 : 7); ++street) {
      counts.add(deal.deck[drawn++]);
    }
    lows[seat] = low_of(counts);
  }
  const Seats winners = SidePots().winners_among(betting.live(), lows);
  return winners.has(betting.actor()) ? 1.0 / winners.size() : 0;
}

std::optional<ActionValues> values_from(std::span<const Means> parts, LegalActions legal) {
  Means all{};
  for (const Means& part : parts) {
    for (std::size_t i = 0; i < all.size(); ++i) all[i] += part[i];
  }
  if (all[0].w == 0) return std::nullopt;
  const auto& [call, raise, gap] = all;
  return ActionValues{legal,
                      {0, call.value(), raise.value()},
                      {0, call.ci95(), raise.ci95()},
                      {{{0, call.ci95(), raise.ci95()},
                        {call.ci95(), 0, gap.ci95()},
                        {raise.ci95(), gap.ci95(), 0}}},
                      call.w * call.w / call.ww};
}

// Some deals that are in play together, each once with a call and once with any raise. Where there
// are prizes, what giving up is worth depends on how the others fare, so that is played out too.
class PlayoutBatch {
 public:
  PlayoutBatch(const DecisionPoint& point, LegalActions legal, const OpponentModels& models,
               const Sampling& sampling)
      : root_(point, models.lineup->keeps()),
        deals_(std::min({models.lineup->hands_at_once(), kDealsInAJob, sampling.count})),
        scheduler_(models.scheduler()) {
    const Betting& betting = point.state.betting();
    actions_.push_back(Action::call);
    if (legal.has(Action::raise)) actions_.push_back(Action::raise);
    if (sampling.prizes != nullptr) {
      actions_.push_back(Action::fold);
      stacks_.resize(betting.players());
      stacks_.insert(stacks_.end(), sampling.prizes->other_stacks.begin(),
                     sampling.prizes->other_stacks.end());
      prizes_.emplace(sampling.prizes->amounts, static_cast<int>(stacks_.size()));
    } else {
      root_.horizon.viewer = betting.actor();
    }
    playouts_.assign(deals_.size() * actions_.size(), root_);
    for (int street = betting.street(); street <= 7; ++street) {
      const int made = street == betting.street() ? betting.wagers() : 0;
      root_.horizon.caps[street - 3] =
          static_cast<std::uint8_t>(cap_assumed(betting.rules(), made));
    }
  }

  [[nodiscard]] std::int64_t capacity() const { return std::ssize(deals_); }

  // The deals of a run from number `first` on.
  void play(const DealSampler& sampler, Stream run, std::int64_t first, std::int64_t count,
            Means& means) {
    const std::span<Determinization> deals = std::span(deals_).first(count);
    sampler.deal(run, first, deals);
    std::size_t used = 0;
    for (std::int64_t i = 0; i < count; ++i) {
      if (deals[i].weight == 0) continue;
      for (const Action action : actions_) begin(playouts_[used++], first + i, deals[i], action);
    }
    scheduler_.play(std::span(playouts_).first(used));
    const bool can_raise = std::ranges::count(actions_, Action::raise) > 0;
    for (std::size_t next = 0; const Determinization& deal : deals) {
      if (deal.weight == 0) continue;
      std::array<double, 3> worth{};
      for (const Action action : actions_)
        worth[static_cast<int>(action)] = worth_of(playouts_[next++].state());
      const double call = worth[1] - worth[0];
      const double raise = can_raise ? worth[2] - worth[0] : call;
      for (std::size_t which = 0; const double value : {call, raise, raise - call})
        means[which++].add(deal.weight, value);
    }
  }

 private:
  void begin(Episode& playout, std::int64_t number, const Determinization& deal, Action action) {
    playout.restart_from(root_);
    playout.number = number;
    playout.set_chance(deal.deck, deal.rng);
    for (const int seat : root_.state().betting().live().without(root_.actor()))
      playout.set_down_cards(seat, deal.down[seat]);
    action == Action::fold ? playout.give_up() : playout.act(action);
  }

  [[nodiscard]] double worth_of(const State& end) {
    if (!prizes_) return gain_in(end);
    for (int seat = 0; seat < end.betting().players(); ++seat)
      stacks_[seat] = end.betting().stack(seat);
    end.for_each_pot([this](const Pot& pot) {
      for (const int seat : pot.winners) stacks_[seat] += pot.share_of(seat);
    });
    return prizes_->expected_prize(stacks_, root_.actor());
  }

  // The viewer's chips at the end, less those that it has at the root.
  [[nodiscard]] double gain_in(const State& end) const {
    const int viewer = root_.actor();
    Chips chips = end.betting().stack(viewer) - root_.state().betting().stack(viewer);
    if (end.betting().live().has(viewer)) {
      end.for_each_pot([&](const Pot& pot) {
        if (pot.winners.has(viewer)) chips += pot.share_of(viewer);
      });
    }
    return static_cast<double>(chips);
  }

  Episode root_;
  InlineVector<Action, 3> actions_;
  std::vector<Determinization> deals_;
  std::vector<Episode> playouts_;
  Scheduler scheduler_;
  std::optional<PrizeModel> prizes_;
  std::vector<Chips> stacks_;  // for that: by seat, and then the others'
};

}  // namespace

void refuse_clashing_ranges() {
  throw Error("these ranges cannot all be held: together they need more of some rank than is left");
}

std::optional<ActionValues> sampled_values(const DecisionPoint& point, LegalActions legal,
                                           const BySeat<Range>& ranges,
                                           const OpponentModels& models, const Sampling& sampling) {
  const DealSampler sampler(point, ranges);
  const Stream run = Stream::of_run(models.seed);
  const bool on_one_thread = sampling.threads == 1;
  // Each job has sums of its own, which are added in order whatever the threads.
  std::vector<Means> parts((sampling.count + kDealsInAJob - 1) / kDealsInAJob);
  std::atomic<std::int64_t> done = 0;
  Pool<PlayoutBatch> batches;

  const auto job = [&](std::uint64_t index, const Stop& stop) {
    const std::int64_t begin = static_cast<std::int64_t>(index) * kDealsInAJob;
    const std::int64_t end = std::min(begin + kDealsInAJob, sampling.count);
    const auto play = [&](PlayoutBatch& playouts) {
      for (std::int64_t next = begin; next < end; next += playouts.capacity()) {
        const std::int64_t count = std::min(playouts.capacity(), end - next);
        on_one_thread ? sampling.watch(done) : stop.check();
        playouts.play(sampler, run, sampling.first + next, count, parts[index]);
        done += count;
      }
    };
    batches.lend(play, point, legal, models, sampling);
  };
  std::function<void()> watch;
  if (!on_one_thread) watch = [&] { sampling.watch(done); };
  run_long_jobs(parts.size(), sampling.threads, job, watch);
  return values_from(parts, legal);
}

double sampled_equity(const DecisionPoint& point, const BySeat<Range>& ranges,
                      const OpponentModels& models) {
  constexpr std::int64_t kDeals = 20'000;
  const DealSampler sampler(point, ranges, false);
  const Stream run = Stream::of_run(models.seed);
  std::vector<Determinization> deals(250);
  Mean share;
  for (std::int64_t first = 0; first < kDeals; first += std::ssize(deals)) {
    models.watch();
    sampler.deal(run, first, deals);
    for (const Determinization& deal : deals) {
      if (deal.weight > 0) share.add(deal.weight, share_in(point.state, deal));
    }
  }
  if (share.w == 0) refuse_clashing_ranges();
  return share.value();
}

}  // namespace razz::detail
