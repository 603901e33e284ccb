#include "analysis/analysis.hpp"

#include <algorithm>
#include <string>

#include "analysis/request.hpp"
#include "equity/at_table.hpp"
#include "equity/holes.hpp"
#include "razz/error.hpp"
#include "replay/determinize.hpp"
#include "subgame/grid.hpp"

namespace razz {
namespace detail {
namespace {

// Exact, against one opponent who has all seven cards.
double equity_on_seventh(const Analysis& analysis, int viewer, int rival) {
  const Boards& boards = analysis.point.state.boards();
  const Low own = boards.low(viewer);
  const RankCounts board(analysis.point.view(viewer).board(rival));
  const ByRank deck = analysis.deck_of(rival);
  double share = 0;
  double all = 0;
  for (std::size_t row = 0; const double in_range : analysis.ranges[rival].weights) {
    const double weight = in_range * ways_in_row(row, 7, deck);
    RankCounts counts = board;
    for (const int rank : ranks_in_row(row++, 7)) counts.add(card_of_rank(rank));
    if (weight <= 0) continue;
    const Low theirs = low_of(counts);
    if (own <= theirs) share += own == theirs ? weight / 2 : weight;
    all += weight;
  }
  return share / all;
}

double equity_against_holes(const Analysis& analysis, const EquitySettings& settings) {
  const int viewer = analysis.point.state.betting().actor();
  LiveHands live = live_hands_seen_by(analysis.hand, viewer);
  for (std::size_t place = 0; const int seat : live.live) {
    HandSpec& spec = live.query.hands[place++];
    if (seat == viewer) continue;
    const HoleWeights chances = analysis.range_of(seat);
    const ByRank deck = analysis.deck_of(seat);
    auto range = std::make_shared<HoleMatrix>();
    for (std::size_t i = 0; const Hole hole : kHoleRanks) {
      const double weight = chances[i++] / std::max(hole.ways(deck), 1);
      (*range)[hole.low][hole.high] = (*range)[hole.high][hole.low] = weight;
    }
    spec.range = std::move(range);
  }
  return equity(live.query, settings).equity[place_among(live.live, viewer)];
}

double equity_against(const Analysis& analysis) {
  const int viewer = analysis.point.state.betting().actor();
  const Seats rivals = analysis.point.state.betting().live().without(viewer);
  const OpponentModels& models = *analysis.models;
  const bool has_last_card = analysis.ranges[rivals.front()].has_last_card();
  if (has_last_card && !rivals.several())
    return equity_on_seventh(analysis, viewer, rivals.front());
  // The equity sampler knows nothing of a last card, and throws away most draws of many ranges.
  if (has_last_card || rivals.size() > 3) {
    return sampled_equity(analysis.point, analysis.ranges, models);
  }
  if (!rivals.several()) return equity_against_holes(analysis, {.seed = models.seed, .threads = 1});
  return equity_against_holes(analysis,
                              {EquityMethod::sample, 200'000, models.seed, 1, [&](auto...) {
                                 if (models.watch) models.watch();
                               }});
}

}  // namespace

Analysis::Analysis(const Snapshot& view, const OpponentModels& players, const Reads& reads,
                   bool may_solve, const NeedsNoise& needs_noise)
    : models(&players),
      decision(view),
      hand(determinize(decision)),
      point(decision_point_of(hand)) {
  const InfoState info = decision.info_state();
  refuse_read(take_reads(ranges, reads, info), hand);  // before any long work
  const PublicState& state = decision.public_state();
  if (may_solve) {
    const auto found =
        solved_values({state, hand, players, reads}, {&info.down, 1}, ranges, needs_noise);
    if (!found.empty()) solved = found.front();
  }
  if (!solved) ranges = ranges_after(state.decisions.size(), hand, players);
  take_reads(ranges, reads, info);
}

ActionValues Analysis::sample(LegalActions legal, const Sampling& sampling) const {
  const std::optional<ActionValues> found = sampled_values(point, legal, ranges, *models, sampling);
  if (!found) refuse_clashing_ranges();
  return *found;
}

Advice advise(const Snapshot& view, const AdviceOptions& options,
              const std::function<void(std::int64_t, std::int64_t)>& watch) {
  const AdviceRequest request(view, options);
  const Snapshot& own = request.view;
  if (std::ranges::count(own.hole, kUnseen) == 2 && own.street < 7) {
    throw Error("the hole cards of the hand that is to act, which shows " +
                format_cards(own.boards[own.seat]) +
                ", are not given: name them, or ask advise_range about all that it could hold");
  }
  const std::int64_t samples = options.samples != 0 ? options.samples : request.usual_samples();
  const OpponentModels models{&request.lineup, request.seed, [&] { watch(0, samples); }};

  const Analysis analysis(own, models, request.reads, !request.prizes);
  const double share = equity_against(analysis);
  const Sampling sampling{0, samples, request.threads,
                          [&](std::int64_t done) { watch(done, samples); },
                          request.prizes ? &*request.prizes : nullptr};
  ActionValues found =
      analysis.solved ? *analysis.solved : analysis.sample(own.legal_actions, sampling);
  found.legal = actions_to_value(own);
  if (!analysis.solved) request.widen_for_few_deals(found);
  Advice advice{.best = found.best(),
                .policy = policy_at(analysis.point, analysis.decision.info_state(), models),
                .equity = share,
                .method = analysis.solved ? AdviceMethod::solved : AdviceMethod::sampled,
                .samples = analysis.solved ? 0 : samples,
                .seed = models.seed};
  for (std::size_t i = 0; const Action action : {Action::fold, Action::call, Action::raise}) {
    if (own.legal_actions.has(action)) {
      advice.values[i] = found.values[i];
      advice.ci95[i] = found.ci95[i];
    }
    advice.close[i++] = found.is_close(action);
  }
  advice.ranges.resize(view.players);
  for (int place = 0; const int seat : seats_dealt_in(view)) {
    advice.ranges[seat] = analysis.range_of(place++);
  }
  watch(samples, samples);
  return advice;
}

}  // namespace detail

Advice advise(const Snapshot& view, const AdviceOptions& options) {
  return detail::advise(view, options, [&](std::int64_t done, std::int64_t total) {
    if (options.progress) options.progress(done, total);
  });
}

}  // namespace razz
