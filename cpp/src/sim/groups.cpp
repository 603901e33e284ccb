#include "razz/detail/sim/groups.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "equity/holes.hpp"
#include "razz/error.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

// The lanes have their own way to each, in lanes/grouping.hpp.
int part_of_key(GroupBy by, const State& state, int seat) {
  constexpr unsigned kEightOrLower = 0xFF;
  const Seats all = Seats::first(state.betting().players());
  const auto rank = [&](int whose, int index) {
    return low_rank(state.boards().cards(whose)[index]);
  };
  const unsigned held = 1U << rank(seat, 0) | 1U << rank(seat, 1) | 1U << rank(seat, 2);
  int count = 0;
  switch (by) {
    case GroupBy::hole: return static_cast<int>(hole_of(rank(seat, 0), rank(seat, 1)));
    case GroupBy::door: return rank(seat, 2) + 1;
    case GroupBy::low: return std::popcount(held) < 3 ? kRanks + 1 : 32 - std::countl_zero(held);
    case GroupBy::position: return (seat + all.size() - state.boards().opener(3, all)) % all.size();
    case GroupBy::lower_doors:
      for (const int other : all) count += rank(other, 2) < rank(seat, 2) ? 1 : 0;
      return count;
    case GroupBy::outs:
      for (const int other : all)
        count += static_cast<int>((kEightOrLower & ~held) >> rank(other, 2) & 1);
      return 4 * std::popcount(kEightOrLower & ~held) - count;
  }
  return 0;
}

int values_of(GroupBy by) { return kGroupByValues[static_cast<std::size_t>(by)]; }

}  // namespace

void GroupSums::move_into(std::map<std::size_t, GroupTotals>& totals, std::size_t code) {
  const Recent own = std::exchange(recent_[code], {});
  GroupTotals& sums = totals[code];
  own.results.add_to(sums.net, sums.net_squared);
  sums.hands += own.counts & 0xFFFF;
  sums.entered += own.counts >> 16 & 0xFFFF;
  sums.reached_showdown += own.counts >> 32 & 0xFFFF;
  sums.won += own.counts >> 48;
}

void GroupSums::move_into(std::map<std::size_t, GroupTotals>& totals) {
  for (std::size_t code = 0; code < recent_.size(); ++code) {
    if (recent_[code].counts != 0) move_into(totals, code);
  }
  for (const auto& [code, own] : std::exchange(earlier_, {})) {
    GroupTotals& sums = totals[code];
    sums.hands += own.hands;
    sums.net += own.net;
    sums.net_squared += own.net_squared;
    sums.entered += own.entered;
    sums.reached_showdown += own.reached_showdown;
    sums.won += own.won;
  }
}

Groups::Groups(std::span<const GroupBy> by) : by_(by.begin(), by.end()) {
  check_range("the number of names in by", std::ssize(by), 1, 3);
  for (const GroupBy one : by) {
    check_range("by", static_cast<int>(one), 0, std::ssize(kGroupByNames) - 1);
    if (std::ranges::count(by, one) > 1)
      throw Error("by has " + std::string(kGroupByNames[static_cast<std::size_t>(one)]) + " twice");
    codes_ *= values_of(one);
  }
}

Groups::Groups(std::int64_t first, std::span<const std::uint16_t> codes)
    : first_(first), given_(codes) {
  for (const std::uint16_t code : codes) codes_ = std::max(codes_, code + std::size_t{1});
}

std::size_t Groups::code_of(std::int64_t number, const State& state, int seat) const {
  std::size_t code = by_.empty() ? given_code(number) : 0;
  for (const GroupBy one : by_) code = code * values_of(one) + part_of_key(one, state, seat);
  return code;
}

std::vector<int> Groups::key_of(std::size_t code) const {
  if (by_.empty()) return {static_cast<int>(code)};
  std::vector<int> key(by_.size());
  for (std::size_t part = by_.size(); part-- > 0; code /= values_of(by_[part]))
    key[part] = static_cast<int>(code % values_of(by_[part]));
  return key;
}

Groups::Loan Groups::borrow(Groups* groups) {
  if (groups == nullptr) return {};
  const std::scoped_lock lock(groups->mutex_);
  if (groups->idle_.empty()) {
    groups->idle_.reserve(groups->all_.size() + 1);  // so that giving back cannot fail
    return {groups->all_.emplace_back(std::make_unique<GroupSums>(groups->codes_)).get(), {groups}};
  }
  Loan loan(groups->idle_.back(), {groups});
  groups->idle_.pop_back();
  return loan;
}

void Groups::GiveBack::operator()(GroupSums* sums) const {
  const std::scoped_lock lock(owner->mutex_);
  owner->idle_.push_back(sums);
}

std::map<std::size_t, GroupTotals> Groups::take_totals() {
  std::map<std::size_t, GroupTotals> totals;
  for (const std::unique_ptr<GroupSums>& sums : all_) sums->move_into(totals);
  return totals;
}

}  // namespace razz::detail
