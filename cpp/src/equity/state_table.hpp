#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "equity/order.hpp"

namespace razz::detail {

/// All that the rest of a sweep needs to know of the ranks below.
struct SweepState {
  static constexpr int kWinnersShift = 56;

  std::uint64_t nodes;  // each player's, and in the top byte the winners if the deal is decided
  Ranking standing;

  friend bool operator==(const SweepState&, const SweepState&) = default;
};

/// The weight of each state. It iterates in order of arrival, so sums are the same on every run.
class StateTable {
 public:
  struct Entry {
    SweepState state;
    double weight;
  };

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  void clear() {
    entries_.clear();
    slots_.assign(slots_.size(), 0);
  }

  void add(const SweepState& state, double weight) {
    std::uint32_t& slot = slot_of(state);
    if (slot != 0) {
      entries_[slot - 1].weight += weight;
      return;
    }
    entries_.push_back({state, weight});
    slot = static_cast<std::uint32_t>(entries_.size());
    if (entries_.size() * kSlotsPerEntry > slots_.size()) grow();
  }

 private:
  static constexpr std::size_t kSlotsPerEntry = 4;

  std::uint32_t& slot_of(const SweepState& state) {
    const std::uint64_t mixed = state.nodes * 0x9E37'79B9'7F4A'7C15 +
                                state.standing.by_ranks * 0xBF58'476D'1CE4'E5B9 +
                                state.standing.by_pairs * 0x94D0'49BB'1331'11EB;
    std::size_t at = mixed >> shift_;
    while (slots_[at] != 0 && entries_[slots_[at] - 1].state != state) {
      at = (at + 1) & (slots_.size() - 1);
    }
    return slots_[at];
  }

  void grow() {
    slots_.assign(2 * slots_.size(), 0);
    --shift_;
    std::uint32_t number = 0;
    for (const Entry& entry : entries_) slot_of(entry.state) = ++number;
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(1024);  // entries, from 1
  int shift_ = 64 - 10;
};

}  // namespace razz::detail
