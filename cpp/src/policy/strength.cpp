#include "policy/strength.hpp"

#include <algorithm>
#include <bit>

namespace razz::detail {
namespace {

using ByHand = std::vector<float>;

// How readily a rank is played in the hole, from the ace up, and what a pair there keeps of that.
constexpr std::array<float, kRanks> kPlayed{1,    1,    1,     1,    1,    0.95F, 0.9F,
                                            0.8F, 0.6F, 0.45F, 0.3F, 0.2F, 0.15F};
constexpr float kPlayedPaired = 0.4F;

// One more card, from a deck that lacks one of each rank that the hand shows.
class Draw {
 public:
  Draw(const std::vector<RankMask>& hands, const std::array<std::uint16_t, 1U << kRanks>& places)
      : hands_(&hands), places_(&places) {}

  /// The chances of each hand afterwards. `weight(rank, pairs)` scales a card's.
  template <class Weight>
  [[nodiscard]] ByHand forwards(const ByHand& chances, const Weight& weight) const {
    ByHand next(chances.size());
    for (std::size_t hand = 0; hand < chances.size(); ++hand) {
      if (chances[hand] == 0) continue;
      for_each_card(hand, [&](std::size_t made, float chance, int rank, bool pairs) {
        next[made] += chances[hand] * chance * weight(rank, pairs);
      });
    }
    return next;
  }

  /// The value of each hand beforehand.
  [[nodiscard]] ByHand backwards(const ByHand& values) const {
    ByHand before(values.size());
    for (std::size_t hand = 0; hand < values.size(); ++hand) {
      float sum = 0;
      for_each_card(
          hand, [&](std::size_t made, float chance, int, bool) { sum += chance * values[made]; });
      before[hand] = sum;
    }
    return before;
  }

 private:
  template <class Use>
  void for_each_card(std::size_t hand, const Use& use) const {
    const RankMask ranks = (*hands_)[hand];
    const float each = 1 / static_cast<float>(kDeckSize - std::popcount(ranks));
    for (int rank = 0; rank < kRanks; ++rank) {
      const bool pairs = (ranks >> rank & 1) != 0;
      use((*places_)[ranks | 1U << rank], each * (pairs ? 3.0F : 4.0F), rank, pairs);
    }
  }

  const std::vector<RankMask>* hands_;
  const std::array<std::uint16_t, 1U << kRanks>* places_;
};

// Of the seven cards that a board becomes.
ByHand chances_behind(std::size_t board, int cards, const Draw& draw) {
  ByHand chances(Strength::kHands);
  chances[board] = 1;
  for (int card = cards; card < 7; ++card) {
    const bool is_hole = card < cards + 2;
    chances = draw.forwards(chances, [is_hole](int rank, bool pairs) {
      return is_hole ? kPlayed[rank] * (pairs ? kPlayedPaired : 1) : 1;
    });
  }
  float all = 0;
  for (const float chance : chances) all += chance;
  for (float& chance : chances) chance /= all;
  return chances;
}

ByHand equities_against(const ByHand& chances) {
  ByHand equities(chances.size());
  float worse = 0;
  for (std::size_t hand = chances.size(); hand-- > 0;) {
    equities[hand] = worse + chances[hand] / 2;
    worse += chances[hand];
  }
  return equities;
}

}  // namespace

const Strength& Strength::tables() {
  static const Strength* const kTables = new Strength;  // a thread may outlive the program's end
  return *kTables;
}

BucketTables Strength::for_kernel() const {
  BucketTables found{.places = places_.data(),
                     .qualities = qualities_.data(),
                     .equities = equities(),
                     .hands = kHands};
  for (std::size_t street = 0; street < 5; ++street) {
    found.last_boards[street] =
        static_cast<std::uint32_t>(first_board_[std::min<std::size_t>(street, 3)] + kHands - 1);
  }
  for (int rank = 0; rank < kRanks; ++rank)
    found.door_qualities[rank] = static_cast<std::uint8_t>(quality(1U << rank, 1));
  return found;
}

Strength::Strength() {
  std::vector<RankMask> hands;
  for (int size = 5; size >= 0; --size) {
    for (RankMask ranks = 0; ranks < places_.size(); ++ranks) {
      if (std::popcount(ranks) != size) continue;
      places_[ranks] = static_cast<std::uint16_t>(hands.size());
      hands.push_back(ranks);
    }
  }
  for (RankMask ranks = 0; ranks < places_.size(); ++ranks) {
    if (std::popcount(ranks) > 5) places_[ranks] = places_[ranks ^ std::bit_floor(ranks)];
  }

  const Draw draw(hands, places_);
  const ByHand against_any = equities_against(chances_behind(kHands - 1, 0, draw));
  std::uint8_t* next = equities();
  for (int cards = 1; cards <= 4; ++cards) {
    first_board_[cards - 1] = qualities_.size();
    for (std::size_t board = kHands - 1; std::popcount(hands[board]) <= cards; --board) {
      const ByHand chances = chances_behind(board, cards, draw);
      ByHand own = equities_against(chances);
      for (int held = 7; held > cards + 3; --held) own = draw.backwards(own);
      for (const float equity : own) {
        *next++ = static_cast<std::uint8_t>(std::min(equity * 256, 255.0F));
      }
      float quality = 0;
      for (std::size_t hand = 0; hand < kHands; ++hand)
        quality += chances[hand] * against_any[hand];
      qualities_.push_back(
          static_cast<std::uint8_t>(std::min(quality / 0.85F * kQualities, kQualities - 1.0F)));
    }
  }
}

}  // namespace razz::detail
