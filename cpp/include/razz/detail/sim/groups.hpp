#pragma once

// Player 0's results, by a number for each hand: its *code*, which stands for its key.
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "razz/detail/sim/tally.hpp"
#include "razz/group.hpp"

namespace razz::detail {

inline constexpr std::array<std::string_view, 6> kGroupByNames{"hole",     "door",        "low",
                                                               "position", "lower_doors", "outs"};
/// Each part of a key is below this. A code has them as digits, the first part highest.
inline constexpr std::array<int, 6> kGroupByValues{91, 14, 15, 8, 8, 33};

struct GroupTotals {
  std::int64_t hands = 0;
  WideSum net;
  WideSum net_squared;
  std::int64_t entered = 0;
  std::int64_t reached_showdown = 0;
  std::int64_t won = 0;
};

/// One thread's sums.
class GroupSums {
 public:
  explicit GroupSums(std::size_t codes) : recent_(codes) {}

  void add(std::size_t code, Outcome outcome) {
    Recent& own = recent_[code];
    own.results.add(outcome.result);
    own.counts +=
        1 + (outcome.entered << 16) + (outcome.reached_showdown << 32) + (outcome.won << 48);
    if ((own.counts & Moments::kMost) != 0) move_into(earlier_, code);
  }
  /// Leaves it empty.
  void move_into(std::map<std::size_t, GroupTotals>& totals);

 private:
  struct Recent {
    Moments results;
    std::int64_t counts = 0;  // the hands, and then an Outcome's three, in 16 bits each
  };

  void move_into(std::map<std::size_t, GroupTotals>& totals, std::size_t code);

  std::vector<Recent> recent_;
  std::map<std::size_t, GroupTotals> earlier_;
};

/// A run's. Each thread borrows sums of its own.
class Groups {
 public:
  /// Throws unless there are one to three, and all differ.
  explicit Groups(std::span<const GroupBy> by);
  /// With the caller's own codes, for the hands from number `first`. They must outlive it.
  Groups(std::int64_t first, std::span<const std::uint16_t> codes);

  /// Empty if the caller gave the codes.
  [[nodiscard]] std::span<const GroupBy> by() const { return by_; }
  [[nodiscard]] std::uint16_t given_code(std::int64_t number) const {
    return given_[number - first_];
  }
  /// Of a hand whose third street has been dealt, with player 0 in `seat`.
  [[nodiscard]] std::size_t code_of(std::int64_t number, const State& state, int seat) const;
  [[nodiscard]] std::vector<int> key_of(std::size_t code) const;

  struct GiveBack {
    void operator()(GroupSums* sums) const;
    Groups* owner;
  };
  using Loan = std::unique_ptr<GroupSums, GiveBack>;
  /// Null if `groups` is.
  static Loan borrow(Groups* groups);

  /// By code, once every loan is back. It leaves them empty.
  std::map<std::size_t, GroupTotals> take_totals();

 private:
  std::vector<GroupBy> by_;
  std::int64_t first_ = 0;
  std::span<const std::uint16_t> given_;
  std::size_t codes_ = 1;
  std::mutex mutex_;  // guards the next two
  std::vector<std::unique_ptr<GroupSums>> all_;
  std::vector<GroupSums*> idle_;
};

}  // namespace razz::detail
