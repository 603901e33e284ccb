#include "value/multisets.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <vector>

#include "equity/holes.hpp"

namespace razz::detail::value {
namespace {

constexpr auto kChoose = [] {
  std::array<std::array<std::uint32_t, kLargestMultiset + 1>, kRanks + kLargestMultiset + 1> all{};
  for (std::size_t n = 0; n < all.size(); ++n) {
    all[n][0] = 1;
    for (std::size_t k = 1; n > 0 && k <= kLargestMultiset; ++k)
      all[n][k] = all[n - 1][k - 1] + all[n - 1][k];
  }
  return all;
}();

void find_parts(Multisets::Multiset& whole) {
  struct Partial {
    std::uint32_t place;  // among those of its size
    std::uint8_t size;
    std::uint8_t ways;
    std::array<std::uint8_t, 2> first;  // of its ranks
  };
  std::vector<Partial> found{{0, 0, 1, {}}};
  for (const auto* run = whole.ranks.begin(); run != whole.ranks.end();) {
    const std::uint8_t rank = *run;
    const auto copies = static_cast<int>(std::ranges::count(whole.ranks, rank));
    if (copies > 4) return;
    for (std::size_t i = found.size(); i-- > 0;) {
      Partial more = found[i];
      for (int taken = 1; taken <= copies; ++taken) {
        if (more.size < 2) more.first[more.size] = rank;
        more.place += kChoose[rank + more.size][more.size + 1];
        ++more.size;
        more.ways = static_cast<std::uint8_t>(found[i].ways * kChoose[copies][taken]);
        found.push_back(more);
      }
    }
    run += copies;
  }
  for (const auto& [place, size, ways, first] : found) {
    if (size < whole.ranks.size())
      whole.parts.push_back({static_cast<std::uint16_t>(first_multiset(size) + place), size, ways});
    if (size == 2)
      whole.pairs.push_back({static_cast<std::uint16_t>(hole_of(first[0], first[1])), size, ways});
  }
}

void find_less_one(Multisets::Multiset& whole) {
  for (std::size_t i = 0; i < whole.ranks.size(); ++i) {
    const std::uint8_t rank = whole.ranks[i];
    if (i > 0 && whole.ranks[i - 1] == rank) continue;
    std::vector<std::uint8_t> rest(whole.ranks.begin(), whole.ranks.end());
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
    whole.less_one.push_back({static_cast<std::uint16_t>(multiset_of(rest)), rank,
                              static_cast<std::uint8_t>(std::ranges::count(whole.ranks, rank))});
  }
}

std::vector<Multisets::Multiset> list_multisets(int size) {
  std::vector<Multisets::Multiset> all(kChoose[kRanks - 1 + size][size]);
  std::vector<std::uint8_t> ranks(size);
  for (Multisets::Multiset& next : all) {
    for (const std::uint8_t rank : ranks) next.ranks.push_back(rank);
    find_parts(next);
    find_less_one(next);
    // The first rank that can rise does, and those before it begin again.
    std::size_t rising = 0;
    for (; rising + 1 < ranks.size() && ranks[rising] == ranks[rising + 1]; ++rising)
      ranks[rising] = 0;
    if (size > 0) ++ranks[rising];
  }
  return all;
}

}  // namespace

std::uint32_t first_multiset(int size) {
  return size == 0 ? 0 : kChoose[kRanks - 1 + size][size - 1];
}

// The combinatorial number system.
std::uint32_t multiset_of(std::span<const std::uint8_t> ranks) {
  std::uint32_t number = first_multiset(static_cast<int>(ranks.size()));
  for (std::size_t i = 0; i < ranks.size(); ++i) number += kChoose[ranks[i] + i][i + 1];
  return number;
}

std::span<const Multisets::Multiset> Multisets::of_size(int size) {
  // Never freed, since a daemon thread may still be searching as the process ends.
  static auto& all = *new std::array<std::vector<Multiset>, kLargestMultiset + 1>;
  static std::array<std::once_flag, kLargestMultiset + 1> made;
  std::call_once(made[size], [size] { all[size] = list_multisets(size); });
  return all[size];
}

}  // namespace razz::detail::value
