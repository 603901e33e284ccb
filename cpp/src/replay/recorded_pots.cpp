#include "replay/recorded_pots.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

namespace razz::detail {
namespace {

using Owed = BySeat<std::optional<Chips>>;

// The ways to share out `paid`, with the engine's own first.
std::vector<Pot> ways_to_pay(Chips paid, const Pot& usual) {
  std::vector<Seats> groups{Seats()};
  for (const int seat : usual.winners) {
    for (std::size_t i = 0, size = groups.size(); i < size; ++i) {
      groups.push_back(groups[i] | Seats::of(seat));
    }
  }
  std::swap(groups.front(), *std::ranges::find(groups, usual.odd_chips));

  const Chips odd = paid % usual.winners.size();
  std::vector<Pot> ways;
  for (const Seats lucky : groups) {
    const bool one_each = lucky.size() == odd;
    if (!one_each && (lucky.size() != 1 || odd == 0)) continue;
    ways.push_back(
        {usual.amount, usual.amount - paid, usual.seats, usual.winners, lucky, one_each ? 1 : odd});
  }
  return ways;
}

Owed after(const Pot& pot, Owed owed) {
  for (const int seat : pot.winners) {
    if (auto& amount = owed[seat]) *amount -= pot.share_of(seat);
  }
  return owed;
}

// Each pot pays all that the record leaves room for, and the rest was rake. Only the odd chips
// call for a search, and a small one: at most four hands can tie.
class PayoutSearch {
 public:
  explicit PayoutSearch(const Pots& pots) : pots_(pots) {}

  [[nodiscard]] const Pots& pots() const { return pots_; }

  bool fits(std::size_t index, const Owed& owed) {  // NOLINT(misc-no-recursion): a level a pot
    if (!within_reach(index, owed) || !tried_.emplace(index, owed).second) return false;
    if (index == pots_.size()) return true;

    const Pot usual = pots_[index];
    const Chips winners = usual.winners.size();
    Chips most = usual.amount;
    for (const int seat : usual.winners) {
      if (const auto amount = owed[seat]) most = std::min(most, (*amount + 1) * winners - 1);
    }
    // A winner may have to leave room for the odd chips of each pot still to come.
    const Chips room = winners * (winners - 1) * static_cast<Chips>(pots_.size() - index);
    for (Chips paid = most; paid >= std::max<Chips>(0, most - room); --paid) {
      for (const Pot& way : ways_to_pay(paid, usual)) {
        pots_[index] = way;
        if (fits(index + 1, after(way, owed))) return true;
      }
    }
    pots_[index] = usual;
    return false;
  }

 private:
  [[nodiscard]] bool within_reach(std::size_t index, const Owed& owed) const {
    BySeat<Chips> reach{};
    for (; index < pots_.size(); ++index) {
      const Pot& pot = pots_[index];
      for (const int seat : pot.winners)
        reach[seat] += pot.amount / pot.winners.size() + pot.winners.size() - 1;
    }
    return std::ranges::equal(owed, reach, [](std::optional<Chips> amount, Chips most) {
      return !amount || (*amount >= 0 && *amount <= most);
    });
  }

  Pots pots_;
  std::set<std::pair<std::size_t, Owed>> tried_;
};

// The search counts in whole chips of this size. The pots' remainders have been paid.
std::optional<Pots> fit_whole_chips(Chips chip, const Pots& pots, Owed collected) {
  Pots whole = pots;
  for (Pot& pot : whole) pot.amount /= chip;
  for (std::optional<Chips>& amount : collected) {
    if (amount.value_or(0) % chip != 0) return std::nullopt;
    if (amount) *amount /= chip;
  }
  PayoutSearch search(whole);
  if (!search.fits(0, collected)) return std::nullopt;
  whole = search.pots();
  for (std::size_t index = 0; index < pots.size(); ++index) {
    whole[index].amount = pots[index].amount;
    whole[index].rake *= chip;
    whole[index].odd_chip_size *= chip;
    whole[index].remainder = pots[index].remainder;
    whole[index].remainder_seat = pots[index].remainder_seat;
  }
  return whole;
}

// Whether some of the pots' remainders could make up the part of an amount that is less than a
// chip.
bool has_change(Chips chip, const Pots& pots, int seat, Chips amount) {
  std::vector<Chips> sums{0};
  for (const Pot& pot : pots) {
    for (std::size_t i = 0, size = pot.winners.has(seat) ? sums.size() : 0; i < size; ++i) {
      sums.push_back(sums[i] + pot.amount % chip);
    }
  }
  return std::ranges::any_of(sums, [&](Chips sum) { return (amount - sum) % chip == 0; });
}

// Tries each winner for what is less than a chip in each pot.
std::optional<Pots> fit_in_chips_of(Chips chip, const Pots& pots, const Owed& collected) {
  for (const int seat : Seats::first(kMaxSeats)) {
    const std::optional<Chips> amount = collected[seat];
    if (amount && !has_change(chip, pots, seat, *amount)) return std::nullopt;
  }
  // By what is still owed: of the ways that leave the same, one will do.
  std::map<Owed, Pots> ways{{collected, pots}};
  for (std::size_t index = 0; index < pots.size(); ++index) {
    const Chips remainder = pots[index].amount % chip;
    if (remainder == 0) continue;
    for (auto [owed, way] : std::exchange(ways, {})) {
      for (const int seat : pots[index].winners) {
        way[index].remainder = remainder;
        way[index].remainder_seat = seat;
        Owed left = owed;
        if (auto& amount = left[seat]) *amount -= remainder;
        ways.emplace(left, way);
      }
    }
  }
  for (const auto& [owed, way] : ways) {
    if (const std::optional<Pots> fitted = fit_whole_chips(chip, way, owed)) return fitted;
  }
  return std::nullopt;
}

// The smallest chip divides every stake that was paid in full.
Chips common_stake(const Record& record, std::span<const Event> events) {
  Chips common = std::gcd(record.rules.small_bet, record.rules.big_bet);
  std::vector<Chips> stacks = record.stacks;
  for (const Event& event : events) {
    if (event.kind == EventKind::return_uncalled) stacks[event.seat] += event.amount;
    if (event.kind != EventKind::ante && event.kind != EventKind::bring_in) continue;
    stacks[event.seat] -= event.amount;
    if (stacks[event.seat] > 0) common = std::gcd(common, event.amount);
  }
  return common;
}

// From 2 to half the small bet, largest first.
std::vector<Chips> chip_sizes(const Record& record, std::span<const Event> events) {
  const Chips common = common_stake(record, events);
  std::vector<Chips> sizes;
  for (Chips factor = 1; factor * factor <= common; ++factor) {
    if (common % factor == 0) sizes.insert(sizes.end(), {factor, common / factor});
  }
  std::erase_if(sizes, [&](Chips size) { return size == 1 || 2 * size > record.rules.small_bet; });
  std::ranges::sort(sizes, std::greater());
  return sizes;
}

}  // namespace

std::optional<Pots> fit_pots(const Pots& pots, const Owed& collected, const Record& record,
                             std::span<const Event> events) {
  Owed left = collected;
  for (const Pot& pot : pots) left = after(pot, left);
  if (std::ranges::all_of(left, [](auto owed) { return owed.value_or(0) == 0; })) return pots;
  std::optional<Pots> fitted = fit_in_chips_of(1, pots, collected);
  if (fitted || std::ranges::none_of(pots, &Seats::several, &Pot::winners)) return fitted;
  for (const Chips chip : chip_sizes(record, events)) {
    fitted = fit_in_chips_of(chip, pots, collected);
    if (fitted) break;
  }
  return fitted;
}

}  // namespace razz::detail
