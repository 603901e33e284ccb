#include "analysis/analysis.hpp"

#include <algorithm>
#include <string>

#include "equity/at_table.hpp"
#include "equity/holes.hpp"
#include "game/moves.hpp"
#include "razz/error.hpp"
#include "replay/determinize.hpp"
#include "sim/win_rate.hpp"
#include "subgame/grid.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"
#include "system/weights.hpp"

namespace razz {
namespace detail {
namespace {

// A search solves each sampled hand that gets to sixth street.
std::int64_t usual_samples(const Lineup& lineup) {
  if (lineup.cost() == Cost::solve) return 200;
  return lineup.is_thread_safe() && lineup.cost() == Cost::microseconds ? 20'000 : 2'000;
}

Lineup by_seat(std::span<const AnyPlayer> players, const Snapshot& view) {
  if (players.size() != 1 && std::ssize(players) != view.players) {
    throw Error("there are " + std::to_string(view.players) + " seats but " +
                std::to_string(players.size()) +
                " players: give one for all, or one for each seat");
  }
  std::vector<AnyPlayer> seated;
  for (const int seat : seats_dealt_in(view))
    seated.push_back(players[players.size() == 1 ? 0 : seat]);
  return Lineup(seated);
}

Reads reads_of(const std::map<int, std::string>& texts, const Snapshot& view) {
  const Seats dealt_in = seats_dealt_in(view);
  Reads reads;
  for (const auto& [seat, text] : texts) {
    check_range("a range's seat", seat, 0, view.players - 1);
    if (!dealt_in.has(seat) || view.boards[seat].empty()) {
      throw Error(seat_name(seat) + " has no cards, and so can have no range");
    }
    if (view.boards[seat][0] == kUnseen) refuse_unseen();
    HoleWeights weights = parse_range(text, format_cards({view.boards[seat].data(), 1}));
    rescale(weights);
    reads[place_among(dealt_in, seat)] = weights;
  }
  return reads;
}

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
                              {EquityMethod::sample, 200'000, models.seed, 1, models.watch});
}

void widen_for_few_deals(ActionValues& found, const Snapshot& view) {
  const double allowance =
      allowance_for(view.rules, view.live.size()) + 3 * static_cast<double>(view.pot);
  for (std::size_t a = 0; a < 3; ++a) {
    if (a > 0) found.ci95[a] = at_least(found.ci95[a], allowance, found.deals);
    for (double& noise : found.noise[a]) noise = at_least(noise, allowance, found.deals);
  }
}

}  // namespace

Analysis::Analysis(const Snapshot& view, const OpponentModels& players, const Reads& reads)
    : models(&players),
      decision(view),
      hand(determinize(decision)),
      point(decision_point_of(hand)) {
  const View own = point.view(view.seat);
  for (int seat = 0; seat < view.players; ++seat) {
    const std::optional<HoleWeights>& read = reads[seat];
    if (!read) continue;
    const Range as_read{{read->begin(), read->end()}};
    if (std::ranges::max(as_read.hole_probs(deck_of(seat))) > 0) continue;
    throw Error("no deal fits the range of the hand that shows " + format_cards(own.board(seat)) +
                ": it is empty, or the cards that it needs are gone");
  }
  if (can_be_solved(decision.public_state(), *players.lineup)) {
    ranges = ranges_before(view.street, hand, players);
    solved = solved_values(decision.info_state(), ranges, reads, players.watch);
  }
  if (!solved) ranges = ranges_before(view.street + 1, hand, players);
  for (int seat = 0; seat < view.players; ++seat) {
    if (const auto& read = reads[seat]) ranges[seat].take_read(*read, deck_of(seat));
  }
}

// The viewer's own range is as the others see it.
ByRank Analysis::deck_of(int seat) const {
  const PublicState& state = decision.public_state();
  return ranks_left(seat == state.actor ? state.exposed : seen_in(decision.info_state()));
}

Advice advise(const Snapshot& view, const AdviceOptions& options,
              const std::function<void(std::int64_t, std::int64_t)>& watch) {
  check_is_to_act(view.seat, view.actor);
  check_range("players", view.players, 2, kMaxSeats);
  if (options.samples != 0) check_range("samples", options.samples, 2, kMostAdviceSamples);
  check_range("threads", options.threads, 0, kMaxThreads);
  const Snapshot own = in_hand_seats(view);
  check_is_to_act(own.seat, own.actor);
  const Lineup lineup = by_seat(options.players, view);
  const std::int64_t samples = options.samples != 0 ? options.samples : usual_samples(lineup);
  const int threads = lineup.is_thread_safe() ? options.threads : 1;
  const OpponentModels models{&lineup, options.seed ? *options.seed : new_seed(),
                              [&] { watch(0, samples); }};

  const Analysis analysis(own, models, reads_of(options.ranges, view));
  const double share = equity_against(analysis);
  const Sampling sampling{0, samples, threads, [&](std::int64_t done) { watch(done, samples); }};
  ActionValues found =
      analysis.solved ? *analysis.solved : analysis.sample(own.legal_actions, sampling);
  found.legal = actions_to_value(own);
  if (!analysis.solved) widen_for_few_deals(found, own);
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
