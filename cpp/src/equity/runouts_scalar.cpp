// The steps of `Runouts`, as plain loops over the deals. The vector kernels must give the same.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "equity/runout_kernel.hpp"
#include "razz/detail/system/random.hpp"

namespace razz::detail::scalar {
namespace {

constexpr std::size_t kDeals = RunoutDeals::kCount;
// Above any set of five ranks.
constexpr std::int16_t kPaired = 0x7FFF;

// Signed, since SSE2 compares no others.
using Sets = std::array<std::int16_t, kDeals>;
using Places = std::array<std::int8_t, kDeals>;

// Of a rank's cards, the last hole card takes the first place.
void pick_holes(const RunoutPlan& plan, RunoutDeals& deals) {
  for (std::size_t deal = 0; plan.holes > 0 && deal < kDeals; ++deal) {
    std::array<std::uint8_t, 16> used{};
    for (int card = plan.holes - 1; card >= 0; --card) {
      std::uint8_t& rank = deals.cards[card][deal];
      rank = static_cast<std::uint8_t>(plan.rank_starts[rank] + used[rank]++);
    }
  }
  for (int first = 0; first < plan.holes; ++first) {
    const auto gone = std::bit_cast<Places>(deals.cards[first]);
    for (int card = first + 1; card < plan.holes; ++card) {
      for (std::size_t deal = 0; deal < kDeals; ++deal) {
        std::uint8_t& pick = deals.cards[card][deal];
        pick =
            static_cast<std::uint8_t>(pick - (static_cast<std::int8_t>(pick) > gone[deal] ? 1 : 0));
      }
    }
  }
}

// As `draw_below`, on 16 bits a deal. If any deal would be biased, all are drawn again.
void pick(std::uint8_t* picks, std::uint16_t bound, Stream& stream) {
  static_assert(std::endian::native == std::endian::little, "a seed's deals depend on it");
  const auto surplus = static_cast<std::uint16_t>(0x10000 % bound);
  std::array<std::uint16_t, kDeals> random;  // NOLINT(*-member-init): filled at once
  std::uint16_t least = 0;
  do {
    for (std::size_t deal = 0; deal < kDeals; deal += 4) {
      const std::uint64_t word = stream.next_word();
      std::memcpy(&random[deal], &word, sizeof word);
    }
    least = 0xFFFF;
    for (std::uint16_t& bits : random) {
      least = std::min(least, static_cast<std::uint16_t>(bits * bound));
      bits = static_cast<std::uint16_t>(std::uint32_t{bits} * bound >> 16);
    }
  } while (least < surplus);
  std::ranges::transform(random, picks,
                         [](std::uint16_t pick) { return static_cast<std::uint8_t>(pick); });
}

// Puts the earlier cards back one by one: each that lands at or before a card moves it up.
void picks_to_places(int cards, RunoutDeals& deals) {
  for (int card = cards - 1; card > 0; --card) {
    auto place = std::bit_cast<Places>(deals.cards[card]);
    for (int earlier = card - 1; earlier >= 0; --earlier) {
      for (std::size_t deal = 0; deal < kDeals; ++deal) {
        const int moves =
            place[deal] >= static_cast<std::int8_t>(deals.cards[earlier][deal]) ? 1 : 0;
        place[deal] = static_cast<std::int8_t>(place[deal] + moves);
      }
    }
    std::memcpy(deals.cards[card], place.data(), kDeals);
  }
}

// As numbers, sets of five ranks are in the order of their Lows.
Sets five_lowest(const RunoutPlan::Player& player, const std::array<std::int16_t, 64>& rank_bits,
                 const RunoutDeals& deals) {
  int known = 0;
  for (const int rank : player.known) known |= 1 << rank >> 1 & 0x1FFF;
  Sets ranks;  // NOLINT(*-member-init): filled at once
  ranks.fill(static_cast<std::int16_t>(known));
  const int cards = player.hidden_count;
  for (int i = 0; i < cards; i += 2) {
    const std::uint8_t* const one = deals.cards[player.hidden[i]];
    const std::uint8_t* const other = deals.cards[player.hidden[std::min(i + 1, cards - 1)]];
    for (std::size_t deal = 0; deal < kDeals; ++deal) {
      const int both = rank_bits[one[deal]] | rank_bits[other[deal]];
      ranks[deal] = static_cast<std::int16_t>(ranks[deal] | both);
    }
  }
  const auto higher = [](std::int16_t set) { return static_cast<std::int16_t>(set & (set - 1)); };
  for (std::int16_t& held : ranks) {
    const std::int16_t from_fifth = higher(higher(higher(higher(held))));
    held = from_fifth == 0 ? kPaired : static_cast<std::int16_t>(held ^ higher(from_fifth));
  }
  return ranks;
}

std::uint64_t play(const RunoutPlan& plan, std::uint64_t counter, RunoutDeals& deals,
                   std::size_t count, std::int64_t* wins) {
  Stream stream(counter);
  pick_holes(plan, deals);
  for (int card = plan.holes; card < plan.cards; ++card) {
    pick(deals.cards[card], static_cast<std::uint16_t>(plan.deck_size - card), stream);
  }
  picks_to_places(plan.cards, deals);

  std::array<std::int16_t, 64> rank_bits{};
  for (int place = 0; place < plan.deck_size; ++place) {
    rank_bits[place] = static_cast<std::int16_t>(1 << plan.ranks[place] >> 1);
  }
  Sets best;  // NOLINT(*-member-init): filled at once
  Sets winners{};
  best.fill(kPaired);
  for (int seat = 0; seat < plan.player_count; ++seat) {
    const Sets lows = five_lowest(plan.players[seat], rank_bits, deals);
    const auto bit = static_cast<std::int16_t>(1 << seat);
    for (std::size_t deal = 0; deal < kDeals; ++deal) {
      const std::int16_t others = lows[deal] < best[deal] ? std::int16_t{0} : winners[deal];
      winners[deal] = static_cast<std::int16_t>(others | (lows[deal] > best[deal] ? 0 : bit));
      best[deal] = std::min(best[deal], lows[deal]);
    }
  }
  std::ranges::fill(deals.undecided, 0);
  for (std::size_t deal = 0; deal < count; ++deal) {
    if ((winners[deal] & (winners[deal] - 1)) == 0) {
      ++wins[winners[deal]];
    } else {
      deals.winners[deal] = static_cast<std::uint8_t>(best[deal] == kPaired ? 0 : winners[deal]);
      deals.undecided[deal / 64] |= std::uint64_t{1} << deal % 64;
    }
  }
  return stream.start();
}

}  // namespace

extern const RunoutKernel kRunouts{play};

}  // namespace razz::detail::scalar
