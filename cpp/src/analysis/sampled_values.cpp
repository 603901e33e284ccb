#include "analysis/sampled_values.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "equity/holes.hpp"
#include "razz/error.hpp"
#include "sim/win_rate.hpp"
#include "subgame/subgame.hpp"
#include "system/threads.hpp"

namespace razz::detail {
namespace {

constexpr std::int64_t kDealsInAJob = 256;

// All that is hidden at a decision.
struct Determinization {
  BySeat<DownCards> down{};
  Cards deck;
  DecisionRng rng{Stream(0), 0};
};

// Deals each other seat's down cards in turn, by its range and the cards that are left. A deal's
// weight makes up for the order: it is high if earlier seats left later ones their likely cards.
class DealSampler {
 public:
  DealSampler(const DecisionPoint& point, const BySeat<Range>& ranges, bool with_folded = true)
      : ranges_(&ranges) {
    const View view = point.view(point.state.betting().actor());
    players_ = view.players();
    seen_ = view.exposed();
    for (const Card card : view.hole()) seen_ |= card_bit(card);
    to_come_ = view.live().size() * (7 - view.street());
    for (const Seats seats :
         {view.live(), with_folded ? Seats::first(players_) - view.live() : Seats()}) {
      for (const int seat : seats.without(view.seat())) {
        // One who forfeits in the first deal may have no cards to speak of.
        if (!view.board(seat).empty()) others_.push_back(seat);
      }
    }
    if (!others_.empty()) first_ = hole_chances(ranges[others_[0]], ranks_left(seen_));
  }

  // Returns its weight, which is 0 if the seats' cards cannot all be held.
  double deal(Stream source, Determinization& deal) const {
    deal.rng = {Stream(source.next_word()), players_};
    std::uint64_t gone = seen_;
    ByRank left = ranks_left(gone);
    const auto take = [&](std::size_t rank) {
      std::uint64_t suits = ~gone & std::uint64_t{15} << card_of_rank(static_cast<int>(rank));
      for (std::uint32_t skip = draw_below(left[rank]--, source); skip > 0; --skip)
        suits &= suits - 1;
      const auto card = static_cast<Card>(std::countr_zero(suits));
      gone |= card_bit(card);
      return card;
    };
    double weight = 1;
    for (const int seat : others_) {
      const Range& range = (*ranges_)[seat];
      ByHole holes = seat == others_[0] ? first_ : hole_chances(range, left);
      const auto [hole, sum] = pick(holes, source);
      weight *= sum;
      if (sum == 0) return 0;
      deal.down[seat] = {take(kHoleRanks[hole].low), take(kHoleRanks[hole].high), kUnseen};
      if (!range.has_last_card()) continue;
      std::array<double, kRanks> lasts{};
      for (int rank = 0; rank < kRanks; ++rank) {
        lasts[rank] = left[rank] * range.weights[hole * kRanks + rank];
      }
      deal.down[seat][2] = take(pick(lasts, source).first);
    }
    shuffle(gone, source, deal.deck);
    return weight;
  }

 private:
  using ByHole = std::array<double, kHoles>;

  // In proportion. With a last card, each is summed over those that the hole cards leave.
  static ByHole hole_chances(const Range& range, const ByRank& left) {
    std::array<double, kRanks> outs{};
    std::ranges::copy(left, outs.begin());
    ByHole chances{};
    for (std::size_t index = 0; index < kHoles; ++index) {
      const Hole hole = kHoleRanks[index];
      const int ways = hole.ways(left);
      if (!range.has_last_card()) {
        chances[index] = ways * range.weights[index];
      } else if (ways > 0) {
        --outs[hole.low];
        --outs[hole.high];
        const double* weights = &range.weights[index * kRanks];
        chances[index] = ways * std::inner_product(outs.begin(), outs.end(), weights, 0.0);
        ++outs[hole.low];
        ++outs[hole.high];
      }
    }
    return chances;
  }

  // A place by its weight, and the sum of them all. It leaves running sums in `weights`.
  static std::pair<std::size_t, double> pick(std::span<double> weights, Stream& source) {
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    const double point = weights.back() * (static_cast<double>(source.next()) + 0.5) * 0x1p-32;
    return {std::ranges::lower_bound(weights, point) - weights.begin(), weights.back()};
  }

  void shuffle(std::uint64_t gone, Stream& source, Cards& deck) const {
    deck = {};
    for (Card card = 0; card < kDeckSize; ++card) {
      if ((gone & card_bit(card)) == 0) deck.push_back(card);
    }
    const auto size = static_cast<int>(deck.size());
    for (int place = 0; place < std::min(to_come_, size); ++place) {
      std::swap(deck[place], deck[place + draw_below(size - place, source)]);
    }
  }

  const BySeat<Range>* ranges_;
  InlineVector<int, kMaxSeats> others_;
  ByHole first_{};  // of the first seat to be dealt, which are alike in every deal
  std::uint64_t seen_ = 0;
  int players_ = 0;
  int to_come_ = 0;
};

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

[[noreturn]] void refuse_clashing_ranges() {
  throw Error("these ranges cannot all be held: together they need more of some rank than is left");
}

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

ActionValues values_from(std::span<const Means> parts, LegalActions legal) {
  Means all{};
  for (const Means& part : parts) {
    for (std::size_t i = 0; i < all.size(); ++i) all[i] += part[i];
  }
  if (all[0].w == 0) refuse_clashing_ranges();
  const auto& [call, raise, gap] = all;
  return {legal,
          {0, call.value(), raise.value()},
          {0, call.ci95(), raise.ci95()},
          {{{0, call.ci95(), raise.ci95()},
            {call.ci95(), 0, gap.ci95()},
            {raise.ci95(), gap.ci95(), 0}}},
          call.w * call.w / call.ww};
}

// Some deals that are in play together, each once with a call and once with any raise.
class PlayoutBatch {
 public:
  PlayoutBatch(const DecisionPoint& point, LegalActions legal, const OpponentModels& models)
      : root_(point, models.lineup->keeps()),
        actions_(legal.has(Action::raise) ? 2 : 1),
        deals_(std::min(models.lineup->hands_at_once(), kDealsInAJob)),
        playouts_(deals_.size() * actions_, root_),
        scheduler_(models.scheduler()) {
    const Betting& betting = point.state.betting();
    root_.horizon.viewer = betting.actor();
    for (int street = betting.street(); street <= 7; ++street) {
      const int made = street == betting.street() ? betting.wagers() : 0;
      root_.horizon.caps[street - 3] =
          static_cast<std::uint8_t>(cap_assumed(betting.rules(), made));
    }
  }

  [[nodiscard]] bool is_full() const { return weights_.size() == deals_.size(); }

  void add(const DealSampler& sampler, Stream run, std::int64_t number) {
    Determinization& deal = deals_[weights_.size()];
    const double weight = sampler.deal(run.of_hand(number, Stream::Use::advice), deal);
    if (weight == 0) return;
    for (std::size_t action = 0; action < actions_; ++action) {
      Episode& playout = playouts_[weights_.size() * actions_ + action];
      playout.restart_from(root_);
      playout.number = number;
      playout.set_chance(deal.deck, deal.rng);
      for (const int seat : root_.state().betting().live().without(root_.actor()))
        playout.set_down_cards(seat, deal.down[seat]);
      playout.act(action == 0 ? Action::call : Action::raise);
    }
    weights_.push_back(weight);
  }

  void play(Means& means) {
    scheduler_.play(std::span(playouts_).first(weights_.size() * actions_));
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      const double call = gain_in(playouts_[i * actions_].state());
      const double raise = gain_in(playouts_[(i + 1) * actions_ - 1].state());
      for (std::size_t which = 0; const double value : {call, raise, raise - call}) {
        means[which++].add(weights_[i], value);
      }
    }
    weights_.clear();
  }

 private:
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
  std::size_t actions_;
  std::vector<Determinization> deals_;
  std::vector<double> weights_;
  std::vector<Episode> playouts_;
  Scheduler scheduler_;
};

}  // namespace

ActionValues sampled_values(const DecisionPoint& point, LegalActions legal,
                            const BySeat<Range>& ranges, const OpponentModels& models,
                            const Sampling& sampling) {
  const DealSampler sampler(point, ranges);
  const Stream run = Stream::of_run(models.seed);
  const bool on_one_thread = sampling.threads == 1;
  // Each job has sums of its own, which are added in order whatever the threads.
  std::vector<Means> parts((sampling.count + kDealsInAJob - 1) / kDealsInAJob);
  std::atomic<std::int64_t> done = 0;

  const auto job = [&](std::uint64_t index, const Stop& stop) {
    PlayoutBatch playouts(point, legal, models);
    const std::int64_t begin = static_cast<std::int64_t>(index) * kDealsInAJob;
    const std::int64_t end = std::min(begin + kDealsInAJob, sampling.count);
    for (std::int64_t next = begin; next < end; ++next, ++done) {
      playouts.add(sampler, run, sampling.first + next);
      if (!playouts.is_full() && next + 1 < end) continue;
      on_one_thread ? sampling.watch(done) : stop.check();
      playouts.play(parts[index]);
    }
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
  Determinization deal;
  Mean share;
  for (std::int64_t number = 0; number < kDeals; ++number) {
    if (number % kDealsInAJob == 0) models.watch();
    const double weight = sampler.deal(run.of_hand(number, Stream::Use::advice), deal);
    if (weight > 0) share.add(weight, share_in(point.state, deal));
  }
  if (share.w == 0) refuse_clashing_ranges();
  return share.value();
}

}  // namespace razz::detail
