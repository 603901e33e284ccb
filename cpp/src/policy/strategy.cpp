#include "razz/strategy.hpp"

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "cfr/convergence.hpp"
#include "game/pending_decision.hpp"
#include "policy/chart_policy.hpp"
#include "policy/search_policy.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz {
namespace detail {
namespace {

void check_someone_is_to_act(int actor) {
  if (actor == kNoSeat) throw Error("there is no grid, since nobody is to act");
}

Style::ByStreet checked_setting(const std::string& name, Style::ByStreet numbers, int least) {
  for (double& number : numbers) {
    if (std::isnan(number) || number < least || number > 1)
      throw Error(name + " must be from " + std::to_string(least) + " to 1");
    number += 0.0;  // so that -0 is saved as 0
  }
  return numbers;
}

// A View does not tell each street's chips or who is still to act, and no strategy reads those.
PublicState as_seen_in(const View& view) {
  PublicState state(view.rules(), view.players());
  for (const Decision decision : view.decisions()) state.record(decision, 0);
  for (int seat = 0; seat < view.players(); ++seat) {
    for (int index = 0; const Card card : view.board(seat)) state.turn_up(seat, index++, card);
    state.stacks[seat] = view.stack(seat);
    state.bets[seat] = view.bet(seat);
  }
  state.street = view.street();
  state.live = view.live();
  state.actor = view.actor();
  state.legal = view.legal_actions();
  state.wagers = view.wagers();
  state.pot = view.pot();
  state.to_call = view.to_call();
  state.community = view.community().value_or(kUnseen);
  state.exposed = view.exposed();
  state.decisions = view.decisions();
  return state;
}

ActionGrid grid_of(const Policy& policy, const PublicState& state) {
  std::vector<std::uint16_t> rows;
  for (std::size_t row = 0; row < rows_on(state.street); ++row) {
    const bool has_last = !state.has_community() || row % kRanks == rank_or_none(state.community);
    if (has_last && ways_in_row(row, state.street, state.unseen) > 0)
      rows.push_back(static_cast<std::uint16_t>(row));
  }
  std::vector<ActionProbs> probs(rows.size());
  policy.range_probs(state, rows, probs);
  constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();
  ActionGrid grid(rows_on(state.street), {kNaN, kNaN, kNaN});
  for (std::size_t i = 0; i < rows.size(); ++i) grid[rows[i]] = probs[i];
  return grid;
}

}  // namespace
}  // namespace detail

Strategy::Strategy(std::shared_ptr<const detail::ChartPolicy> charts)
    : parts_{charts, 0, 0, std::move(charts)} {}

Action Strategy::operator()(const View& view) const {
  return detail::sample_action(policy(view), detail::roll_of(view));
}

std::array<float, 3> Strategy::policy(const View& view) const {
  detail::check_is_to_act(view.seat(), view.actor());
  detail::check_seen(view, true);
  const detail::PublicState state = detail::as_seen_in(view);
  return parts_.policy->probs_at({&state, detail::down_cards(view.hole())});
}

std::array<float, 3> Strategy::policy(const Snapshot& view) const {
  return parts_.policy->probs_at(detail::PendingDecision(view).info_state());
}

ActionGrid Strategy::grid(const View& view) const {
  detail::check_someone_is_to_act(view.actor());
  detail::check_seen(view, false);
  return detail::grid_of(*parts_.policy, detail::as_seen_in(view));
}

ActionGrid Strategy::grid(const Snapshot& view) const {
  detail::check_someone_is_to_act(view.actor);
  return detail::grid_of(*parts_.policy, detail::PendingDecision(view, false).public_state());
}

Strategy Strategy::with_search(double accuracy, int street) const {
  detail::cfr::check_accuracy(accuracy);
  detail::check_range("street", street, 3, 7);
  Strategy searching = *this;
  searching.parts_.accuracy = accuracy;
  searching.parts_.street = street;
  searching.parts_.policy = std::make_shared<detail::SearchPolicy>(parts_.charts, accuracy, street);
  return searching;
}

Strategy Strategy::with_style(const Style& style) const {
  const Style checked{detail::checked_setting("looseness", style.looseness, -1),
                      detail::checked_setting("aggression", style.aggression, -1),
                      detail::checked_setting("noise", style.noise, 0)};
  const Strategy styled(std::make_shared<detail::ChartPolicy>(*parts_.charts, checked));
  return parts_.accuracy > 0 ? styled.with_search(parts_.accuracy, parts_.street) : styled;
}

const Style& Strategy::style() const { return parts_.charts->style(); }

std::string Strategy::gaps_at(const Snapshot& view) const {
  detail::check_someone_is_to_act(view.actor);
  return parts_.charts->coverage().gaps_at(detail::PendingDecision(view, false).public_state());
}

Action decide(const Strategy& strategy, const Snapshot& view, std::optional<double> random,
              const std::function<void(std::int64_t, std::int64_t)>& progress) {
  Snapshot own = view;
  detail::settle_random(own, random);
  const detail::PendingDecision decision(own);
  const detail::Policy& policy = *detail::parts_of(strategy).policy;
  if (progress) policy.search(decision.public_state(), progress);
  return detail::sample_action(policy.probs_at(decision.info_state()), decision.roll());
}

}  // namespace razz
