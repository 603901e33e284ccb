#include "analysis/deal_sampler.hpp"

#include <algorithm>
#include <bit>

#include "equity/holes.hpp"
#include "system/backend.hpp"

namespace razz::detail {

RAZZ_COPIES_WITH_SCALAR(HoleKernel, kHoleDraws);

// One deal, part of the way through.
struct DealSampler::Dealing {
  double point() { return (static_cast<double>(source.next()) + 0.5) * 0x1p-32; }

  Card take(std::size_t rank) {
    // By a set of suits: the lowest of them, then the next, in two bits each.
    static constexpr std::array<std::uint8_t, 16> kSuits{0, 0,  1,  4,  2,  8,  9,  36,
                                                         3, 12, 13, 52, 14, 56, 57, 228};
    const Card lowest = card_of_rank(static_cast<int>(rank));
    const std::uint32_t skip = draw_below(left[rank]--, source);
    const auto card = static_cast<Card>(lowest + (kSuits[~gone >> lowest & 15] >> 2 * skip & 3));
    gone |= card_bit(card);
    return card;
  }

  // `weights` is by the card's rank.
  Card take_last(const double* weights) {
    std::array<double, kRanks> running{};
    double sum = 0;
    for (int rank = 0; rank < kRanks; ++rank) running[rank] = sum += left[rank] * weights[rank];
    return take(std::ranges::lower_bound(running, sum * point()) - running.begin());
  }

  Stream source{0};
  std::uint64_t gone = 0;
  ByRank left{};
};

DealSampler::DealSampler(const DecisionPoint& point, const BySeat<Range>& ranges, bool with_folded)
    : kernel_(kHoleDraws.current()), ranges_(&ranges) {
  const View view = point.view(point.state.betting().actor());
  players_ = view.players();
  seen_ = view.exposed();
  for (const Card card : view.hole()) seen_ |= card_bit(card);
  left_ = ranks_left(seen_);
  to_come_ = view.live().size() * (7 - view.street());
  for (const Seats seats :
       {view.live(), with_folded ? Seats::first(players_) - view.live() : Seats()}) {
    for (const int seat : seats.without(view.seat())) {
      // One who forfeits in the first deal may have no cards to speak of.
      if (!view.board(seat).empty()) others_.push_back(seat);
    }
  }
}

void DealSampler::deal(Stream run, std::int64_t first, std::span<Determinization> deals) const {
  for (std::size_t done = 0; done < deals.size(); done += HoleDraws::kDeals) {
    deal_together(run, first + static_cast<std::int64_t>(done),
                  deals.subspan(done, std::min(HoleDraws::kDeals, deals.size() - done)));
  }
}

void DealSampler::deal_together(Stream run, std::int64_t first,
                                std::span<Determinization> deals) const {
  std::array<Dealing, HoleDraws::kDeals> dealings;
  HoleDraws draws{};
  for (int rank = 0; rank < kRanks; ++rank) std::ranges::fill(draws.left[rank], left_[rank]);
  for (std::size_t i = 0; i < deals.size(); ++i) {
    dealings[i] = {run.of_hand(first + i, Stream::Use::advice), seen_, left_};
    deals[i].weight = 1;
    deals[i].rng = {Stream(dealings[i].source.next_word()), players_};
  }
  for (const int seat : others_) {
    const Range& range = (*ranges_)[seat];
    for (std::size_t i = 0; i < deals.size(); ++i) draws.points[i] = dealings[i].point();
    kernel_->draw(range.weights.data(), range.has_last_card(), draws);
    for (std::size_t i = 0; i < deals.size(); ++i) {
      deals[i].weight *= draws.sums[i];
      if (deals[i].weight == 0) continue;
      Dealing& dealing = dealings[i];
      const auto hole = static_cast<std::size_t>(draws.holes[i]);
      DownCards& down = deals[i].down[seat];
      down = {dealing.take(kHoleRanks[hole].low), dealing.take(kHoleRanks[hole].high), kUnseen};
      if (range.has_last_card()) down[2] = dealing.take_last(&range.weights[hole * kRanks]);
      for (const Card card : std::span(down).first(range.has_last_card() ? 3 : 2))
        --draws.left[low_rank(card)][i];
    }
  }
  for (std::size_t i = 0; i < deals.size(); ++i) shuffle(dealings[i], deals[i].deck);
}

void DealSampler::shuffle(Dealing& dealing, Cards& deck) const {
  constexpr std::uint64_t kWholeDeck = (std::uint64_t{1} << kDeckSize) - 1;
  Cards cards;
  for (std::uint64_t rest = kWholeDeck & ~dealing.gone; rest != 0; rest &= rest - 1)
    cards.push_back(static_cast<Card>(std::countr_zero(rest)));
  const auto size = static_cast<int>(cards.size());
  Stream source = dealing.source;  // which no store of a card can be taken to change
  for (int place = 0; place < std::min(to_come_, size); ++place)
    std::swap(cards[place], cards[place + draw_below(size - place, source)]);
  deck = cards;
}

}  // namespace razz::detail
