#include "subgame/locks.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <map>
#include <utility>

#include "equity/holes.hpp"
#include "razz/error.hpp"
#include "subgame/path.hpp"
#include "system/text.hpp"
#include "tree/line.hpp"

namespace razz::detail {
namespace {

std::string row_name(std::size_t row, std::size_t rows) {
  if (rows == kHoles) return kHoleRanks[row].name();
  return kHoleRanks[row / kRanks].name() + " with a last " + kLowRankNames[row % kRanks];
}

// Nothing unless the row is all NaN, or chances that sum to 1 as nearly as people type them.
std::optional<ActionProbs> probs_of(ActionProbs row) {
  if (std::ranges::all_of(row, [](float chance) { return std::isnan(chance); }))
    return ActionProbs{};
  const float total = row[0] + row[1] + row[2];
  if (!(std::abs(total - 1) <= 0.002F) || std::ranges::min(row) < 0) return std::nullopt;
  // What is smaller could only slow the arithmetic.
  for (float& chance : row) chance = chance < 0x1p-40F ? 0 : chance / total;
  return row;
}

// The decisions that a lock is for. A line past fifth street may suit one opener and not the other.
std::vector<PathStep> stops_for(const SpotGame& spot_game, const std::string& line,
                                std::optional<UpCards> cards) {
  const bool is_exact = spot_game.depth == Depth::hand;
  const Walk walked =
      walk(spot_game, line, cards && is_exact ? deal_for(spot_game, *cards) : kNowhere);
  const std::string street = street_name(spot_game.spot.street);
  if (walked.is_whole) {
    if (cards && walked.steps.back().street < 6)
      throw Error("the line stays on " + street + ", so it takes no cards");
    return {walked.steps.back()};
  }
  if (!is_exact)
    throw Error("the line goes past " + street + ", which is all that a network solves");
  std::vector<PathStep> stops;
  std::exception_ptr illegal;
  for (std::size_t deal = 0; deal < spot_game.labels.next.size(); ++deal) {
    try {
      stops.push_back(walk(spot_game, line, static_cast<int>(deal)).steps.back());
    } catch (const Error&) {
      illegal = std::current_exception();
    }
  }
  if (stops.empty()) std::rethrow_exception(illegal);
  return stops;
}

void check_fit(const PathStep& stop, std::size_t rows, const ActionProbs& most) {
  if (rows != rows_on(stop.street)) {
    throw Error(stop.street == 7 ? "the line is on seventh street, so its grid is 91 by 13 by 3"
                                 : "the line is before seventh street, so its grid is 91 by 3");
  }
  for (const int action : {0, 2}) {
    if (most[action] == 0 || stop.node().next[action] != kNowhere) continue;
    throw Error(std::string("its grid gives a chance to ") + (action == 0 ? "fold" : "raise") +
                ", which is illegal there");
  }
}

}  // namespace

Locks::Locks(std::span<const SolveLock> given) {
  for (const SolveLock& lock : given) {
    const std::string name = "the lock at " + quote(lock.line) +
                             (lock.cards.empty() ? "" : " with " + quote(lock.cards));
    try {
      locks_.push_back(check(lock));
    } catch (const Error& error) {
      throw Error(name + ": " + error.what());
    }
    locks_.back().name = name;
  }
}

Locks::Checked Locks::check(const SolveLock& lock) {
  const std::size_t rows = lock.grid.size();
  if (rows != kHoles && rows != kLastRows) {
    throw Error("a grid has 91 rows, or on seventh street 91 by 13; not " + std::to_string(rows));
  }
  Checked checked{.line = lock.line};
  for (const UpCards cards : parse_up_cards(lock.cards, 5)) checked.cards = cards;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::optional<ActionProbs> probs = probs_of(lock.grid[row]);
    if (!probs) {
      throw Error("the row for " + row_name(row, rows) +
                  " must be three chances that sum to 1, or three NaN to leave it free");
    }
    checked.rows.push_back(*probs);
    for (int action = 0; action < 3; ++action)
      checked.most[action] = std::max(checked.most[action], (*probs)[action]);
    if (rows == kLastRows && *probs != checked.rows[first_row_like(row)])
      checked.unmerged.set(first_row_like(row));
  }
  return checked;
}

UnmergedRows Locks::unmerged(std::optional<UpCards> cards) const {
  UnmergedRows all;
  for (const Checked& lock : locks_) {
    if (!lock.cards || lock.cards == cards) all |= lock.unmerged;
  }
  return all;
}

std::vector<cfr::Lock> Locks::in(const SpotGame& spot_game) const {
  // By path, and by whether the lock names its cards. One that does comes later, and so prevails.
  std::map<std::tuple<std::vector<int>, std::vector<int>, bool>, cfr::Lock> found;
  for (const Checked& lock : locks_) {
    try {
      for (const PathStep& stop : stops_for(spot_game, lock.line, lock.cards)) {
        check_fit(stop, lock.rows.size(), lock.most);
        const std::vector<std::uint16_t>& rows = stop.labels->rows[stop.node().actor];
        const cfr::Lock placed{stop.path,
                               [&lock, &rows](std::size_t hand) { return lock.rows[rows[hand]]; }};
        if (!found.try_emplace({stop.path.deals, stop.path.nodes, lock.cards.has_value()}, placed)
                 .second) {
          throw Error("another lock is for the same decision");
        }
      }
    } catch (const Error& error) {
      throw Error(lock.name + ": " + error.what());
    }
  }
  std::vector<cfr::Lock> locks;
  locks.reserve(found.size());
  for (auto& [key, lock] : found) locks.push_back(std::move(lock));
  return locks;
}

}  // namespace razz::detail
