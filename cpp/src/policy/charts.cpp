#include "policy/charts.hpp"

#include <algorithm>
#include <bit>

#include "policy/chip_features.hpp"
#include "system/backend.hpp"

namespace razz::detail {

RAZZ_COPIES(ChartKernel, kCharts);

namespace {

// One decision's. The kernel has its own way to each, in simd_features.hpp.
class FeatureValues {
 public:
  /// A value past the feature's last counts as that.
  void set(Feature feature, int value) {
    values_[feature.number] = std::min(value, feature.values - 1);
  }

  template <feature::Scope kScope>
  void add_charts(Charts& charts) const {
    for_each_chart<kScope>(values_, [&charts](std::size_t, Grouping grouping, int chart) {
      charts[grouping].push_back(chart);
    });
  }

 private:
  std::array<int, feature::kCount> values_{};
};

int door_of(const PublicState& state, int seat) { return rank_or_none(state.boards[seat][0]); }
int cards_up(const PublicState& state) { return std::min(state.street - 2, 4); }

// How good the live seats' boards are.
class BoardQualities {
 public:
  explicit BoardQualities(const PublicState& state) : ranks_(&state.board_ranks) {
    const Strength& strength = Strength::tables();
    for (const int seat : state.live)
      qualities_[seat] = strength.quality(state.board_ranks[seat], cards_up(state));
  }

  [[nodiscard]] int of(int seat) const { return qualities_[seat]; }
  // Lower is better.
  [[nodiscard]] unsigned order(int seat) const {
    return static_cast<unsigned>(Strength::kQualities - of(seat)) << kRanks | (*ranks_)[seat];
  }

 private:
  const BySeat<RankMask>* ranks_;
  BySeat<int> qualities_{};
};

void read_board(const PublicState& state, const BoardQualities& qualities, int seat,
                feature::OfBoard features, FeatureValues& values) {
  std::array<std::uint8_t, 4> cards{};
  std::ranges::transform(state.boards[seat], cards.begin(), rank_or_none);
  const int count = cards_up(state);
  std::array<int, 6> sorted{};  // lowest first, after two blanks
  RankMask ranks = state.board_ranks[seat];
  for (int i = 0; i < count; ++i, ranks = without_lowest(ranks)) {
    sorted[2 + i] = std::max(std::countr_zero(ranks | 1U << kRanks) - 3, 0);
  }
  int order = feature::kDoorClasses[cards[0]];
  RankMask before = 0;
  for (int i = 1; i < 4; ++i) {
    before |= 1U << cards[i - 1];
    const int caught = (before >> cards[i] & 1) != 0 ? 2 : static_cast<int>(cards[i] > 7);
    order = 3 * order + (i < count ? caught : 0);
  }
  values.set(features.quality, qualities.of(seat));
  values.set(features.worst, 11 * sorted[count + 1] + sorted[count]);
  values.set(features.middle, 11 * sorted[count] + sorted[count - 1]);
  values.set(features.order, order);
}

int line_of(const PublicState& state, int seat, int streets_ago, int cap) {
  const int street = state.street - 3 - streets_ago;
  if (street < 0 || state.raises_on[street] == 0) return 0;
  return (std::min<int>(state.raises_on[street], cap) > 1 ? 3 : 1) +
         (state.actions[street][seat].leads ? 0 : 1);
}

int wagers_in(const PublicState& state, int cap) { return std::min({state.raises(), cap, 4}); }

bool brought_in(const PublicState& state, int seat) {
  return state.bring_in == seat || state.bring_in == kNoSeat;
}

void read_heads_up(const PublicState& state, const BoardQualities& qualities, int seat, int rival,
                   int cap, FeatureValues& values) {
  using namespace feature;
  const bool is_first = state.street == 3
                            ? brought_in(state, seat)
                            : state.actions_of(seat).turns >= state.actions_of(rival).turns;
  const int turn = 2 * wagers_in(state, cap) + (is_first ? 0 : 1);
  values.set(kTurn, turn);
  values.set(kRoughTurn, turn);
  values.set(kSecondLast, line_of(state, seat, 2, cap));
  values.set(kThirdLast, line_of(state, seat, 3, cap));
  values.set(kFourthLast, line_of(state, seat, 4, cap));
  values.set(kDoors, kRanks * door_of(state, seat) + door_of(state, rival));
  values.set(kShared, std::popcount(state.board_ranks[seat] & state.board_ranks[rival]));
  read_board(state, qualities, seat, kOwn, values);
  read_board(state, qualities, rival, kRival, values);
}

// As `DecisionFacts::pot`.
int pot_of(const PublicState& state) {
  const Rules& rules = *state.rules;
  Chips pot = rules.ante * state.players;
  for (int street = 3; street <= state.street; ++street) {
    for (int seat = 0; seat < state.players; ++seat)
      pot += chips_at(state.actions[street - 3][seat].level, street, rules);
  }
  return static_cast<int>(std::min<Chips>(4 * pot / chips_at(2, state.street, rules), 127));
}

void read_ring(const PublicState& state, const BoardQualities& qualities, int seat, int rival,
               int cap, int players, FeatureValues& values) {
  using namespace feature;
  constexpr int kEight = 7;
  const auto is_low = [&](int other) { return door_of(state, other) <= kEight; };
  const unsigned own = qualities.order(seat);
  int behind = 0;
  int lower_behind = 0;
  int low_behind = 0;
  int next_rival = 0;
  for (const int other : state.live.without(seat)) {
    next_rival = std::max(next_rival, other == rival ? 0 : 1 + qualities.of(other) / 2);
    const int is_behind = state.actions_of(other).turns == 0 ? 1 : 0;
    behind += is_behind;
    lower_behind += qualities.order(other) < own ? is_behind : 0;
    low_behind += is_low(other) ? is_behind : 0;
  }
  int rival_faced = 0;
  const int last = state.bring_in == kNoSeat ? seat : state.bring_in;
  for (int other = rival; other != last;) {
    other = other + 1 == state.players ? 0 : other + 1;
    rival_faced += is_low(other) ? 1 : 0;
  }
  const int opponents = state.live.size() - 1;
  const int pot = pot_of(state);
  values.set(kPlayers, players - 3);
  values.set(kOpponents, opponents - 1);
  values.set(kBehind, behind);
  values.set(kLowerBehind, lower_behind);
  values.set(kLowBehind, low_behind);
  values.set(kEntered, std::max(opponents - behind - 1, 0));
  values.set(kRivalFaced, rival_faced);
  values.set(kPot, static_cast<int>(std::ranges::upper_bound(kPotSteps, pot) - kPotSteps));
  values.set(kDoor, door_of(state, seat));
  values.set(kRivalDoor, door_of(state, rival));
  values.set(kOwnRough, qualities.of(seat) / 2);
  values.set(kNextRival, next_rival);
  values.set(kThirdStreet, state.street == 3 ? 0 : std::min<int>(state.raises_on[0], cap));
  values.set(kBroughtIn, brought_in(state, seat) ? 1 : 0);
}

void read_stakes(const PublicState& state, FeatureValues& values) {
  const StakesClass stakes(*state.rules);
  values.set(feature::kAnte, stakes.ante);
  values.set(feature::kBringIn, stakes.bring_in);
  values.set(feature::kRake, stakes.rake);
  values.set(feature::kFinePot, pot_of(state) / 2);
}

// Returns whether they are short.
bool read_stacks(const PublicState& state, FeatureValues& values) {
  const ShortStacks stacks = short_stacks_in(state);
  values.set(feature::kDepth, stacks.depth);
  values.set(feature::kPrice, stacks.price);
  values.set(feature::kAllIn, stacks.all_in);
  return stacks.depth > 0;
}

}  // namespace

std::size_t all_charts() { return kFirstChart<kCrossCount>; }

int rival_of(const PublicState& state, int seat) {
  const Seats others = state.live.without(seat);
  if (!others.several()) return others.front();
  if (state.raises() > 0) {
    for (int other = seat, left = state.players; --left > 0;) {
      other = (other == 0 ? state.players : other) - 1;
      if (others.has(other) && state.actions_of(other).leads) return other;
    }
  }
  const BoardQualities qualities(state);
  int best = others.clockwise_from(seat);
  for (const int other : others) {
    best = qualities.order(other) < qualities.order(best) ? other : best;
  }
  return best;
}

Charts charts_for(const PublicState& state, int seat, int rival, const Coverage& coverage) {
  using namespace feature;
  const int cap = coverage.cap;
  const int players =
      coverage.tables.has(state.players - 1) ? state.players : coverage.table_like(state.players);
  const BoardQualities qualities(state);
  FeatureValues values;
  values.set(kStreet, state.street - 3);
  values.set(kLast, line_of(state, seat, 1, cap));
  values.set(kRingTurn, 2 * wagers_in(state, cap) + (state.actions_of(seat).turns > 0 ? 1 : 0));
  values.set(kRivalRough, qualities.of(rival) / 2);
  Charts charts;
  if (players == 2 || state.street > 3) {
    read_heads_up(state, qualities, seat, rival, cap, values);
    values.add_charts<kHeadsUp>(charts);
  }
  if (players > 2) {
    read_ring(state, qualities, seat, rival, cap, players, values);
    values.add_charts<kRing>(charts);
  }
  if (coverage.reads_stakes() && (players == 2 || state.street == 3)) {
    read_stakes(state, values);
    players == 2 ? values.add_charts<kHeadsUpStakes>(charts)
                 : values.add_charts<kRingStakes>(charts);
  }
  if (coverage.has_short_stacks && read_stacks(state, values)) {
    values.add_charts<kShort>(charts);
    if (players > 2) values.add_charts<kRingShort>(charts);
  }
  return charts;
}

const ChartKernel* chart_kernel() { return kCharts.current(); }

ChartSetup chart_setup_for(const Coverage& coverage) {
  ChartSetup setup{.tables = &bucket_tables(),
                   .cap = coverage.cap,
                   .raise_below = {coverage.cap_with_others, coverage.cap},
                   .reads_stakes = coverage.reads_stakes(),
                   .reads_stacks = coverage.has_short_stacks};
  for (int players = 2; players <= kMaxSeats; ++players)
    setup.table_like[players] = static_cast<std::uint8_t>(coverage.table_like(players));
  return setup;
}

}  // namespace razz::detail
