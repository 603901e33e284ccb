#include "policy/charts.hpp"

#include <algorithm>
#include <bit>

namespace razz::detail {
namespace {

// It takes one of `Count` values. Multiplying two crosses them.
template <std::uint32_t Count>
struct Feature {
  std::uint32_t number = 0;

  template <std::uint32_t Other>
  constexpr Feature<Count * Other> operator*(Feature<Other> other) const {
    return {number * Other + other.number};
  }
};

template <std::uint32_t Count>
constexpr Feature<Count> up_to(int number) {
  return {std::min(static_cast<std::uint32_t>(number), Count - 1)};
}

// What a board says.
struct BoardFeatures {
  Feature<Strength::kQualities> quality;
  Feature<11 * 11> worst;   // its highest two cards
  Feature<11 * 11> middle;  // the two below the highest
  Feature<5 * 27> order;    // the door card, and on which streets it caught badly
};

// Of the betting on one street, between a seat and its rival: none, or one wager or more with
// either the last to raise.
using LineFeature = Feature<5>;

struct HeadsUpFeatures {
  Feature<5> street;
  Feature<10> turn;                  // the wagers made, and who is first to act
  Feature<7> rough_turn;             // the same, with the third wager and more as one
  std::array<LineFeature, 4> lines;  // from the last street back
  BoardFeatures own;
  BoardFeatures rival;
  Feature<13 * 13> doors;
  Feature<4> shared;  // the ranks that both boards have
};

struct RingFeatures {
  Feature<5> street;
  Feature<10> turn;  // the wagers made, and whether the seat has had a turn
  Feature<6> players;
  Feature<4> opponents;
  Feature<8> behind;        // who have had no turn on this street
  Feature<4> lower_behind;  // those of them with a better board
  Feature<4> low_behind;    // and with a good one
  Feature<3> entered;       // who have had a turn, and are still in
  Feature<4> rival_faced;   // the good doors that came after the rival's
  Feature<12> pot;
  Feature<14> door;
  Feature<14> rival_door;
  Feature<8> own;
  Feature<8> rival;
  Feature<9> next_rival;
  LineFeature last;
  Feature<3> third_street;  // its wagers
  Feature<2> brought_in;
};

template <class Use>
constexpr void list_charts(const HeadsUpFeatures& h, const Use& use) {
  const auto now = h.street * h.turn;
  const auto roughly = h.street * h.rough_turn;
  const auto boards = h.own.quality * h.rival.quality;
  const auto [last, second, third, fourth] = h.lines;
  use(kByEquity, now * last * second);
  use(kByEquity, roughly * last * second * third * fourth);
  use(kByEquity, now * boards);
  use(kByEquity, roughly * h.own.worst);
  use(kByEquity, roughly * h.rival.worst);
  use(kByEquity, roughly * h.own.order);
  use(kByEquity, roughly * h.rival.order);
  use(kByEquity, roughly * h.own.quality * last * second);
  use(kByEquity, roughly * h.rival.quality * last * second);
  use(kByEquity, roughly * h.doors);
  use(kByLow, now * last * h.shared);
  use(kByLow, roughly * boards);
  use(kByLow, roughly * h.own.worst);
  use(kByLow, roughly * h.rival.worst);
  use(kByLow, roughly * h.own.middle);
  use(kByLow, roughly * h.rival.middle);
  use(kByBlockers, now * h.rival.quality);
  use(kByBlockers, roughly * last * second);
}

template <class Use>
constexpr void list_charts(const RingFeatures& r, const Use& use) {
  const auto now = r.street * r.turn;
  use(kByEquity, now * r.opponents * r.pot);
  use(kByEquity, now * r.lower_behind * r.entered * r.brought_in);
  use(kByEquity, now * r.own * r.rival);
  use(kByEquity, now * r.last * r.third_street * r.rival_faced);
  use(kByEquity, now * r.players * r.next_rival);
  use(kByLow, now * r.rival_door * r.entered);
  use(kByLow, now * r.door * r.low_behind);
  use(kByLow, now * r.behind * r.lower_behind);
}

template <class Features>
constexpr std::uint32_t count_charts() {
  std::uint32_t count = 0;
  list_charts(Features{},
              [&count]<std::uint32_t Count>(Grouping, Feature<Count>) { count += Count; });
  return count;
}

template <class Features>
void add_charts(const Features& features, std::uint32_t first, Charts& charts) {
  list_charts(features, [&]<std::uint32_t Count>(Grouping grouping, Feature<Count> which) {
    charts[grouping].push_back(first + which.number);
    first += Count;
  });
}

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

BoardFeatures board_of(const PublicState& state, const BoardQualities& qualities, int seat) {
  std::array<std::uint8_t, 4> cards{};
  std::ranges::transform(state.boards[seat], cards.begin(), rank_or_none);
  const int count = cards_up(state);
  std::array<Feature<11>, 6> sorted{};  // lowest first, after two blanks
  RankMask ranks = state.board_ranks[seat];
  for (int i = 0; i < count; ++i, ranks = without_lowest(ranks)) {
    sorted[2 + i] = up_to<11>(std::max(std::countr_zero(ranks | 1U << kRanks) - 3, 0));
  }
  constexpr std::array<std::uint8_t, kRanks> kDoors{0, 0, 0, 0, 0, 1, 1, 2, 3, 3, 4, 4, 4};
  std::uint32_t order = kDoors[cards[0]];
  RankMask before = 0;
  for (int i = 1; i < 4; ++i) {
    before |= 1U << cards[i - 1];
    const std::uint32_t caught =
        (before >> cards[i] & 1) != 0 ? 2 : static_cast<std::uint32_t>(cards[i] > 7);
    order = 3 * order + (i < count ? caught : 0);
  }
  return {up_to<Strength::kQualities>(qualities.of(seat)),
          sorted[count + 1] * sorted[count],
          sorted[count] * sorted[count - 1],
          {order}};
}

LineFeature line_of(const PublicState& state, int seat, int streets_ago, int cap) {
  const int street = state.street - 3 - streets_ago;
  if (street < 0 || state.raises_on[street] == 0) return {};
  return up_to<5>((std::min<int>(state.raises_on[street], cap) > 1 ? 3 : 1) +
                  (state.actions[street][seat].leads ? 0 : 1));
}

bool brought_in(const PublicState& state, int seat) {
  return state.bring_in == seat || state.bring_in == kNoSeat;
}

HeadsUpFeatures heads_up_of(const PublicState& state, const BoardQualities& qualities, int seat,
                            int rival, int cap) {
  const bool is_first = state.street == 3
                            ? brought_in(state, seat)
                            : state.actions_of(seat).turns >= state.actions_of(rival).turns;
  const Feature<10> turn = up_to<5>(std::min(state.raises(), cap)) * up_to<2>(is_first ? 0 : 1);
  return {.street = up_to<5>(state.street - 3),
          .turn = turn,
          .rough_turn = up_to<7>(static_cast<int>(turn.number)),
          .lines = {line_of(state, seat, 1, cap), line_of(state, seat, 2, cap),
                    line_of(state, seat, 3, cap), line_of(state, seat, 4, cap)},
          .own = board_of(state, qualities, seat),
          .rival = board_of(state, qualities, rival),
          .doors = up_to<13>(door_of(state, seat)) * up_to<13>(door_of(state, rival)),
          .shared = up_to<4>(std::popcount(state.board_ranks[seat] & state.board_ranks[rival]))};
}

// In bets of this street, by steps of about a third. Training has deep stacks, so this feature
// counts the bets that were matched as full ones, whatever chips they were.
Feature<12> pot_of(const PublicState& state) {
  const Rules& rules = *state.rules;
  const auto bet_on = [&rules](int street) { return street < 5 ? rules.small_bet : rules.big_bet; };
  Chips pot = rules.ante * state.players;
  for (int street = 3; street <= state.street; ++street) {
    int bets = 0;
    int bring_ins = 0;
    for (int seat = 0; seat < state.players; ++seat) {
      bets += state.actions[street - 3][seat].level / 2;
      bring_ins += state.actions[street - 3][seat].level % 2;
    }
    pot += bets * bet_on(street) + bring_ins * rules.bring_in;
  }
  constexpr std::array<int, 11> kQuarters{6, 8, 10, 13, 16, 20, 26, 34, 44, 58, 80};
  int step = 0;
  for (const int quarters : kQuarters) step += 4 * pot >= quarters * bet_on(state.street) ? 1 : 0;
  return up_to<12>(step);
}

RingFeatures ring_of(const PublicState& state, const BoardQualities& qualities, int seat, int rival,
                     int cap, int players) {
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
  return {.street = up_to<5>(state.street - 3),
          .turn = up_to<5>(std::min(state.raises(), cap)) * up_to<2>(state.actions_of(seat).turns),
          .players = up_to<6>(players - 3),
          .opponents = up_to<4>(opponents - 1),
          .behind = up_to<8>(behind),
          .lower_behind = up_to<4>(lower_behind),
          .low_behind = up_to<4>(low_behind),
          .entered = up_to<3>(opponents - behind - (opponents > behind ? 1 : 0)),
          .rival_faced = up_to<4>(rival_faced),
          .pot = pot_of(state),
          .door = up_to<14>(door_of(state, seat)),
          .rival_door = up_to<14>(door_of(state, rival)),
          .own = up_to<8>(qualities.of(seat) / 2),
          .rival = up_to<8>(qualities.of(rival) / 2),
          .next_rival = up_to<9>(next_rival),
          .last = line_of(state, seat, 1, cap),
          .third_street = up_to<3>(state.street == 3 ? 0 : std::min<int>(state.raises_on[0], cap)),
          .brought_in = up_to<2>(brought_in(state, seat) ? 1 : 0)};
}

}  // namespace

std::size_t heads_up_charts() { return count_charts<HeadsUpFeatures>(); }
std::size_t all_charts() { return count_charts<HeadsUpFeatures>() + count_charts<RingFeatures>(); }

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

Charts charts_for(const PublicState& state, int seat, int rival, const TrainingConfig& config) {
  constexpr std::uint32_t kFirstRing = count_charts<HeadsUpFeatures>();
  const int cap = config.cap();
  const int players =
      config.tables.has(state.players - 1) ? state.players : config.table_like(state.players);
  const BoardQualities qualities(state);
  Charts charts;
  // Heads-up third street is so much looser that it is no guide to a ring's.
  if (players == 2 || state.street > 3)
    add_charts(heads_up_of(state, qualities, seat, rival, cap), 0, charts);
  if (players > 2)
    add_charts(ring_of(state, qualities, seat, rival, cap, players), kFirstRing, charts);
  return charts;
}

}  // namespace razz::detail
