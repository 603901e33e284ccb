// Advice for every holding. What the betting says of the other hands is worked out once, and every
// holding's deals come from the same random numbers.
#include "analysis/range_advice.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <vector>

#include "analysis/request.hpp"
#include "equity/holes.hpp"
#include "game/log.hpp"
#include "game/pending_decision.hpp"
#include "razz/error.hpp"
#include "replay/determinize.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"

namespace razz {
namespace detail {
namespace {

// So that all the holdings together take well under ten times one `advise`.
constexpr std::int64_t kPercentOfUsualSamples = 8;

void put_hole(Log& events, int seat, const DownCards& down) {
  for (Event& event : events) {
    const bool is_first = event.kind == EventKind::deal && event.street == 3;
    if (is_first && event.seat == seat && event.cards.size() >= 2)
      std::copy_n(down.begin(), 2, event.cards.begin());
  }
}

class RangeAnalysis {
 public:
  RangeAnalysis(const AdviceRequest& request, const OpponentModels& models)
      : request_(&request),
        decision_(request.view, false),
        hand_(determinize(decision_)),
        point_(decision_point_of(hand_)) {
    const PublicState& state = decision_.public_state();
    for (std::size_t hole = 0; hole < kHoles; ++hole) {
      if (ways_in_row(hole, 6, state.unseen) > 0)
        holdings_.push_back(cards_in_row(hole, 6, state.exposed));
    }
    refuse_read(seat_whose_read_never_fits(), hand_);
    if (!request.prizes)
      solved_ = solved_values({state, hand_, models, request.reads}, holdings_, ranges_);
    if (solved_.empty()) ranges_ = ranges_after(state.decisions.size(), hand_, models);
  }

  [[nodiscard]] std::size_t size() const { return holdings_.size(); }
  [[nodiscard]] bool is_solved() const { return !solved_.empty(); }

  // Fills in one holding's row, unless the reads rule it out.
  void advise(std::size_t index, const OpponentModels& models, const Sampling& sampling,
              RangeAdvice& advice) const {
    const InfoState info{&decision_.public_state(), holdings_[index]};
    const int seat = info.public_state->actor;
    BySeat<Range> ranges = ranges_;
    if (take_reads(ranges, request_->reads, info) != kNoSeat) return;
    DecisionPoint point = point_;
    put_hole(point.events, seat, info.down);
    for (const int place : {0, 1}) point.state.reveal(seat, place, info.down[place]);

    const LegalActions legal = request_->view.legal_actions;
    std::optional<ActionValues> found =
        is_solved() ? solved_[index] : sampled_values(point, legal, ranges, models, sampling);
    if (!found) return;
    found->legal = actions_to_value(request_->view);
    if (!is_solved()) request_->widen_for_few_deals(*found);
    const std::size_t hole = row_of(info);
    const std::array<double, 3> policy = policy_at(point, info, models);
    advice.best[hole] = found->best();
    for (std::size_t action = 0; action < 3; ++action) {
      advice.policy[hole][action] = static_cast<float>(policy[action]);
      if (!legal.has(static_cast<Action>(action))) continue;
      advice.values[hole][action] = static_cast<float>(found->values[action]);
      advice.ci95[hole][action] = static_cast<float>(found->ci95[action]);
      advice.close[hole][action] = found->is_close(static_cast<Action>(action));
    }
  }

 private:
  [[nodiscard]] int seat_whose_read_never_fits() const {
    int seat = kNoSeat;
    for (const DownCards& down : holdings_) {
      BySeat<Range> ranges;
      const int unfit = take_reads(ranges, request_->reads, {&decision_.public_state(), down});
      // If it varies with the holding, no one read is to blame.
      if (unfit == kNoSeat || (seat != kNoSeat && unfit != seat)) return kNoSeat;
      seat = unfit;
    }
    return seat;
  }

  const AdviceRequest* request_;
  PendingDecision decision_;
  Hand hand_;
  DecisionPoint point_;
  std::vector<DownCards> holdings_;  // that the up-cards leave possible
  BySeat<Range> ranges_;             // before any read
  std::vector<std::optional<ActionValues>> solved_;
};

}  // namespace

RangeAdvice advise_range(const Snapshot& view, const AdviceOptions& options,
                         const std::function<void(std::int64_t, std::int64_t)>& watch) {
  if (view.actor == kNoSeat) throw Error("there is no advice, since nobody is to act");
  if (view.street == 7) {
    throw Error("a chart of hole cards goes no further than sixth street: name the down cards");
  }
  const AdviceRequest request(actors_view(view), options);
  const std::int64_t samples = options.samples != 0
                                   ? options.samples
                                   : request.usual_samples() * kPercentOfUsualSamples / 100;
  const std::int64_t total = samples * static_cast<std::int64_t>(kHoles);
  std::atomic<std::int64_t> done = 0;
  const std::function<void()> report = [&] { watch(done, total); };
  const OpponentModels models{&request.lineup, request.seed, report};
  const RangeAnalysis analysis(request, models);

  RangeAdvice advice{.method = analysis.is_solved() ? AdviceMethod::solved : AdviceMethod::sampled,
                     .samples = analysis.is_solved() ? 0 : samples,
                     .seed = request.seed};
  constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();
  for (auto* grid : {&advice.values, &advice.ci95, &advice.policy}) grid->fill({kNaN, kNaN, kNaN});
  const bool on_one_thread = request.threads == 1;
  const auto job = [&](std::uint64_t index, const Stop& stop) {
    const OpponentModels own{&request.lineup, request.seed,
                             [&] { on_one_thread ? report() : stop.check(); }};
    const Sampling sampling{0, samples, 1, [&own](std::int64_t) { own.watch(); },
                            request.prizes ? &*request.prizes : nullptr};
    analysis.advise(index, own, sampling, advice);
    done += samples;
  };
  run_long_jobs(analysis.size(), request.threads, job, on_one_thread ? nullptr : report);
  if (std::ranges::all_of(advice.best, [](std::optional<Action> best) { return !best; }))
    refuse_clashing_ranges();
  watch(total, total);
  return advice;
}

}  // namespace detail

RangeAdvice advise_range(const Snapshot& view, const AdviceOptions& options) {
  return detail::advise_range(view, options, [&](std::int64_t done, std::int64_t total) {
    if (options.progress) options.progress(done, total);
  });
}

}  // namespace razz
