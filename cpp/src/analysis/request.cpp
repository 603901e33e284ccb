#include "analysis/request.hpp"

#include <algorithm>
#include <string>

#include "analysis/prize_model.hpp"
#include "game/log.hpp"
#include "game/moves.hpp"
#include "game/pending_decision.hpp"
#include "razz/error.hpp"
#include "sim/win_rate.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"
#include "system/weights.hpp"

namespace razz::detail {
namespace {

Snapshot checked_view(const Snapshot& view, const AdviceOptions& options) {
  check_is_to_act(view.seat, view.actor);
  check_range("players", view.players, 2, kMaxSeats);
  if (options.samples != 0) check_range("samples", options.samples, 2, kMostAdviceSamples);
  check_range("threads", options.threads, 0, kMaxThreads);
  Snapshot own = in_hand_seats(view);
  check_is_to_act(own.seat, own.actor);
  return own;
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

std::optional<Prizes> prizes_at(const Snapshot& view, const std::vector<double>& amounts) {
  if (amounts.empty()) return std::nullopt;
  check_ranges(view);
  const std::vector<Chips> stacks = starting_stacks(view);
  if (stacks == default_stacks(view.rules, view.players)) {
    throw Error("prizes need everyone's real stack: give stacks, since these are the default ones");
  }
  Prizes prizes{amounts};
  for (const int seat : view.not_dealt_in) {
    if (view.stacks[seat] > 0) prizes.other_stacks.push_back(view.stacks[seat]);
  }
  check_prizes(amounts, seats_dealt_in(view).size() + static_cast<int>(prizes.other_stacks.size()));
  return prizes;
}

}  // namespace

Snapshot actors_view(Snapshot view) {
  view.seat = view.actor;
  view.hole = {};
  const int down = view.street == 7 && !view.community ? 3 : 2;
  for (int card = 0; card < down; ++card) view.hole.push_back(kUnseen);
  for (Event& event : view.events) hide_down_cards(event, kNoSeat);
  return view;
}

AdviceRequest::AdviceRequest(const Snapshot& at_table, const AdviceOptions& options)
    : view(checked_view(at_table, options)),
      lineup(by_seat(options.players, at_table)),
      reads(reads_of(options.ranges, at_table)),
      prizes(prizes_at(at_table, options.prizes)),
      seed(options.seed ? *options.seed : new_seed()),
      threads(lineup.is_thread_safe() ? options.threads : 1) {}

// A search solves each sampled hand that gets heads-up to its street.
std::int64_t AdviceRequest::usual_samples() const {
  if (lineup.cost() >= Cost::solve) return 200;
  return lineup.is_thread_safe() && lineup.cost() == Cost::microseconds ? 20'000 : 2'000;
}

void AdviceRequest::widen_for_few_deals(ActionValues& found) const {
  double allowance =
      allowance_for(view.rules, view.live.size()) + 3 * static_cast<double>(view.pot);
  if (prizes) {
    // A chip adds no more than its share of the top prize, and no result more than all of that.
    const auto stack = static_cast<double>(starting_stacks(view)[view.seat]);
    allowance = std::ranges::max(prizes->amounts) * std::min(allowance / stack, 3.0);
  }
  for (std::size_t a = 0; a < 3; ++a) {
    if (a > 0) found.ci95[a] = at_least(found.ci95[a], allowance, found.deals);
    for (double& noise : found.noise[a]) noise = at_least(noise, allowance, found.deals);
  }
}

}  // namespace razz::detail
