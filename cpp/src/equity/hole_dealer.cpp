#include "equity/hole_dealer.hpp"

#include <algorithm>
#include <cmath>

namespace razz::detail {
namespace {

constexpr int kTuningRounds = 12;
constexpr int kPilotDeals = 32;
constexpr int kPilotProposals = 1'000'000;

double uniform(std::uint64_t word) { return static_cast<double>(word >> 11) * 0x1p-53; }

}  // namespace

std::vector<HoleDealer::Pair> HoleDealer::pairs_in(const HoleMatrix& range) const {
  std::vector<Pair> pairs;
  for (int a = 0; a < kRanks; ++a) {
    for (int b = a; b < kRanks; ++b) {
      const double weight = range[a][b] * (a == b ? 1 : 2);
      if (weight == 0 || !can_deal(left_, a, b)) continue;
      pairs.push_back({weight, {static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b)}});
    }
  }
  return pairs;
}

HoleDealer::HoleDealer(const Matchup& matchup) : left_(matchup.left) {
  for (const MatchupPlayer& player : matchup.players) {
    if (!player.range) continue;
    proposals_.push_back({pairs_in(*player.range)});
    if (proposals_.back().pairs.empty()) acceptance_ = 0;
  }
  if (proposals_.empty() || acceptance_ == 0) return;

  Tilts tilts{};
  tilts.fill(1);
  for (int round = 0; round < kTuningRounds; ++round) {
    for (int rank = 0; rank < kRanks; ++rank) tilts[rank] = best_tilt(rank, tilts);
  }
  apply(tilts);

  Stream stream(0);
  int accepted = 0;
  int tried = 0;
  for (; accepted < kPilotDeals && tried < kPilotProposals; ++tried)
    accepted += propose(stream, [](std::size_t, std::uint8_t) {}) ? 1 : 0;
  acceptance_ = 1.0 * accepted / tried;
}

// Any tilts give the right distribution. Acceptance is highest when the cards of a rank that are
// proposed, on average, are as many as the number that is accepted most readily.
double HoleDealer::best_tilt(int rank, const Tilts& tilts) const {
  InlineVector<std::array<double, 3>, kMaxSeats> weights;  // by range, and cards of this rank
  for (const Proposal& proposal : proposals_) {
    std::array<double, 3> by_cards{};
    for (const auto& [weight, ranks, limit, used] : proposal.pairs) {
      const auto tilt_of = [&](int other) { return other == rank ? 1 : tilts[other]; };
      by_cards[std::ranges::count(ranks, rank)] += weight * tilt_of(ranks[0]) * tilt_of(ranks[1]);
    }
    weights.push_back(by_cards);
  }
  double low = 1e-35;
  double high = 4;
  for (int halving = 0; halving < 14; ++halving) {
    const double tilt = std::sqrt(low * high);
    double proposed = 0;
    for (const auto& [none, one, two] : weights) {
      proposed += (one + 2 * two * tilt) * tilt / (none + (one + two * tilt) * tilt);
    }
    // The margin keeps rounding from driving down a tilt that is already right.
    (proposed > left_[rank] - std::floor(tilt) + 1e-9 ? high : low) = tilt;
  }
  return low;
}

void HoleDealer::apply_tilts(Proposal& proposal, const Tilts& tilts) {
  double sum = 0;
  for (Pair& pair : proposal.pairs) {
    pair.weight = sum += pair.weight * tilts[pair.ranks[0]] * tilts[pair.ranks[1]];
  }
  for (Pair& pair : proposal.pairs) {
    pair.limit = static_cast<std::uint64_t>(std::ceil(pair.weight / sum * 0x1p53));
    for (const int rank : pair.ranks) {
      pair.used += std::uint64_t{rank % 2 == 0 ? 1U : kBase} << rank / 2 * kFieldBits;
    }
  }
  std::uint8_t at = 0;
  for (std::uint64_t top = 0; top < proposal.guide.size(); ++top) {
    while (proposal.pairs[at].limit <= top << (53 - kGuideBits)) ++at;
    proposal.guide[top] = at;
  }
}

void HoleDealer::apply(const Tilts& tilts) {
  for (Proposal& proposal : proposals_) apply_tilts(proposal, tilts);
  for (int rank = 0; rank < kRanks; ++rank) {
    auto& accept = accept_[rank];
    accept[0] = 1;
    for (int used = 0; used < left_[rank]; ++used) {
      accept[used + 1] = accept[used] * (left_[rank] - used) / tilts[rank];
    }
    const double most = std::ranges::max(accept);
    for (double& chance : accept) chance /= most;
  }
  accept_two_.resize(kFields);
  for (std::size_t field = 0; field < (2 * proposals_.size() + 1) * kBase; ++field) {
    for (int rank = 0; rank < kRanks; rank += 2) {
      const double next = rank + 1 < kRanks ? accept_[rank + 1][field / kBase] : 1;
      accept_two_[rank / 2][field] = accept_[rank][field % kBase] * next;
    }
  }
}

// A seed's deals rest on the order of this product.
double HoleDealer::chance_to_accept(std::uint64_t used) const {
  double chance = 1;
  for (int rank = 0; rank < kRanks; ++rank) {
    const std::uint64_t field = used >> rank / 2 * kFieldBits & ((1U << kFieldBits) - 1);
    chance *= accept_[rank][rank % 2 == 0 ? field % kBase : field / kBase];
  }
  return chance;
}

template <class Put>
inline bool HoleDealer::propose(Stream& stream, const Put& put) const {
  std::uint64_t used = 0;
  std::size_t card = 0;
  for (const Proposal& proposal : proposals_) {
    const std::uint64_t word = stream.next_word();
    const Pair* pair = &proposal.pairs[proposal.guide[word >> (64 - kGuideBits)]];
    while (pair->limit <= word >> 11) ++pair;
    used += pair->used;
    for (const std::uint8_t rank : std::array(pair->ranks)) {
      put(card++, static_cast<std::uint8_t>(rank + 1));
    }
  }
  // The same product in a quicker order is as good, unless the draw is within its rounding.
  const auto of = [&](int field) {
    return accept_two_[field][used >> field * kFieldBits & ((1U << kFieldBits) - 1)];
  };
  const double near = (of(0) * of(1)) * (of(2) * of(3)) * (of(4) * of(5) * of(6));
  const double draw = uniform(stream.next_word());
  return draw < (std::abs(draw - near) > 1e-6 ? near : chance_to_accept(used));
}

void HoleDealer::deal(Stream& stream, std::size_t count, RunoutDeals& deals) const {
  // With no branch on the verdict, one proposal's work overlaps the next one's.
  Stream own = stream;
  for (std::size_t deal = 0; deal < count;) {
    const auto put = [&deals, deal](std::size_t card, std::uint8_t rank) {
      deals.cards[card][deal] = rank;
    };
    deal += propose(own, put) ? 1 : 0;
  }
  stream = own;
  for (std::size_t card = 0; card < 2 * proposals_.size(); ++card) {
    std::fill(deals.cards[card] + count, std::end(deals.cards[card]), deals.cards[card][0]);
  }
}

void HoleDealer::deal_one(Stream& stream, std::uint8_t* ranks) const {
  Stream own = stream;
  while (!propose(own, [ranks](std::size_t card, std::uint8_t rank) { ranks[card] = rank; })) {
  }
  stream = own;
}

}  // namespace razz::detail
