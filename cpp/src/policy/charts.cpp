#include "policy/charts.hpp"

#include <algorithm>
#include <bit>

namespace razz::detail {
namespace {

// One of `Count` cases. Multiplying two gives one for each pair of cases.
template <std::uint32_t Count>
struct Case {
  std::uint32_t number = 0;

  template <std::uint32_t Other>
  constexpr Case<Count * Other> operator*(Case<Other> other) const {
    return {number * Other + other.number};
  }
};

template <std::uint32_t Count>
constexpr Case<Count> up_to(int number) {
  return {std::min(static_cast<std::uint32_t>(number), Count - 1)};
}

// What a board says.
struct Board {
  Case<Strength::kQualities> quality;
  Case<11 * 11> worst;   // its highest two cards
  Case<11 * 11> middle;  // the two below the highest
  Case<5 * 27> order;    // the door card, and on which streets it caught badly
};

// Of the betting on one street, between a seat and its rival: none, or one wager or more with
// either the last to raise.
using Line = Case<5>;

struct HeadsUp {
  Case<5> street;
  Case<10> turn;              // the wagers made, and who is first to act
  Case<7> rough_turn;         // the same, with the third wager and more as one
  std::array<Line, 4> lines;  // from the last street back
  Board own;
  Board rival;
  Case<13 * 13> doors;
  Case<4> shared;  // the ranks that both boards have
};

struct Ring {
  Case<5> street;
  Case<10> turn;  // the wagers made, and whether the seat has had a turn
  Case<6> players;
  Case<4> opponents;
  Case<8> behind;        // who have had no turn on this street
  Case<4> lower_behind;  // those of them with a better board
  Case<4> low_behind;    // and with a good one
  Case<3> entered;       // who have had a turn, and are still in
  Case<4> rival_faced;   // the good doors that came after the rival's
  Case<12> pot;
  Case<14> door;
  Case<14> rival_door;
  Case<8> own;
  Case<8> rival;
  Case<9> next_rival;
  Line last;
  Case<3> third_street;  // its wagers
  Case<2> brought_in;
};

template <class Use>
constexpr void list_charts(const HeadsUp& h, const Use& use) {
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
constexpr void list_charts(const Ring& r, const Use& use) {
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

template <class Facts>
constexpr std::uint32_t count_charts() {
  std::uint32_t count = 0;
  list_charts(Facts{}, [&count]<std::uint32_t Count>(Grouping, Case<Count>) { count += Count; });
  return count;
}

template <class Facts>
void add_charts(const Facts& facts, std::uint32_t first, Charts& charts) {
  list_charts(facts, [&]<std::uint32_t Count>(Grouping grouping, Case<Count> which) {
    charts[grouping].push_back(first + which.number);
    first += Count;
  });
}

int cards_up(const PublicState& scene) { return std::min(scene.street - 2, 4); }

int quality_of(const PublicState& scene, int seat) {
  return Strength::tables().quality(ranks_of(scene.seats[seat].board), cards_up(scene));
}

// Lower is better.
unsigned standing_of(const PublicState& scene, int seat) {
  const auto worse = static_cast<unsigned>(Strength::kQualities - quality_of(scene, seat));
  return worse << kRanks | ranks_of(scene.seats[seat].board);
}

Board board_of(const PublicState& scene, int seat) {
  const std::array<std::uint8_t, 4>& cards = scene.seats[seat].board;
  const int count = cards_up(scene);
  std::array<Case<11>, 6> sorted{};  // lowest first, after two blanks
  RankMask ranks = ranks_of(cards);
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
  return {up_to<Strength::kQualities>(quality_of(scene, seat)),
          sorted[count + 1] * sorted[count],
          sorted[count] * sorted[count - 1],
          {order}};
}

Line line_of(const PublicState& scene, int seat, int streets_ago, int cap) {
  const int street = scene.street - 3 - streets_ago;
  if (street < 0 || scene.wagers_on[street] == 0) return {};
  return up_to<5>((std::min<int>(scene.wagers_on[street], cap) > 1 ? 3 : 1) +
                  (scene.seats[seat].turns[street].leads ? 0 : 1));
}

bool brought_in(const PublicState& scene, int seat) {
  return scene.bring_in == seat || scene.bring_in == kNoSeat;
}

HeadsUp heads_up_of(const PublicState& scene, int seat, int rival, int cap) {
  const bool is_first = scene.street == 3 ? brought_in(scene, seat)
                                          : scene.turns(seat).count >= scene.turns(rival).count;
  const Case<10> turn = up_to<5>(std::min(scene.wagers(), cap)) * up_to<2>(is_first ? 0 : 1);
  const std::array<std::uint8_t, 4>& own = scene.seats[seat].board;
  const std::array<std::uint8_t, 4>& other = scene.seats[rival].board;
  return {.street = up_to<5>(scene.street - 3),
          .turn = turn,
          .rough_turn = up_to<7>(static_cast<int>(turn.number)),
          .lines = {line_of(scene, seat, 1, cap), line_of(scene, seat, 2, cap),
                    line_of(scene, seat, 3, cap), line_of(scene, seat, 4, cap)},
          .own = board_of(scene, seat),
          .rival = board_of(scene, rival),
          .doors = up_to<13>(own[0]) * up_to<13>(other[0]),
          .shared = up_to<4>(std::popcount(ranks_of(own) & ranks_of(other)))};
}

// In bets of this street, by steps of about a third.
Case<12> pot_of(const PublicState& scene) {
  constexpr std::array<int, 11> kQuarters{6, 8, 10, 13, 16, 20, 26, 34, 44, 58, 80};
  int step = 0;
  for (const int quarters : kQuarters) step += 4 * scene.pot >= quarters * scene.bet_size() ? 1 : 0;
  return up_to<12>(step);
}

Ring ring_of(const PublicState& scene, int seat, int rival, int cap, int players) {
  constexpr int kEight = 7;
  const auto is_low = [&](int other) { return scene.seats[other].board[0] <= kEight; };
  const unsigned own = standing_of(scene, seat);
  int behind = 0;
  int lower_behind = 0;
  int low_behind = 0;
  int next_rival = 0;
  for (const int other : scene.live.without(seat)) {
    if (other != rival) next_rival = std::max(next_rival, 1 + quality_of(scene, other) / 2);
    if (scene.turns(other).count > 0) continue;
    ++behind;
    lower_behind += standing_of(scene, other) < own ? 1 : 0;
    low_behind += is_low(other) ? 1 : 0;
  }
  int rival_faced = 0;
  const int last = scene.bring_in == kNoSeat ? seat : scene.bring_in;
  for (int other = rival; other != last;) {
    other = other + 1 == scene.players ? 0 : other + 1;
    rival_faced += is_low(other) ? 1 : 0;
  }
  const int opponents = scene.live.size() - 1;
  return {.street = up_to<5>(scene.street - 3),
          .turn = up_to<5>(std::min(scene.wagers(), cap)) * up_to<2>(scene.turns(seat).count),
          .players = up_to<6>(players - 3),
          .opponents = up_to<4>(opponents - 1),
          .behind = up_to<8>(behind),
          .lower_behind = up_to<4>(lower_behind),
          .low_behind = up_to<4>(low_behind),
          .entered = up_to<3>(opponents - behind - (opponents > behind ? 1 : 0)),
          .rival_faced = up_to<4>(rival_faced),
          .pot = pot_of(scene),
          .door = up_to<14>(scene.seats[seat].board[0]),
          .rival_door = up_to<14>(scene.seats[rival].board[0]),
          .own = up_to<8>(quality_of(scene, seat) / 2),
          .rival = up_to<8>(quality_of(scene, rival) / 2),
          .next_rival = up_to<9>(next_rival),
          .last = line_of(scene, seat, 1, cap),
          .third_street = up_to<3>(scene.street == 3 ? 0 : std::min<int>(scene.wagers_on[0], cap)),
          .brought_in = up_to<2>(brought_in(scene, seat) ? 1 : 0)};
}

}  // namespace

std::size_t heads_up_charts() { return count_charts<HeadsUp>(); }
std::size_t all_charts() { return count_charts<HeadsUp>() + count_charts<Ring>(); }

int rival_of(const PublicState& scene, int seat) {
  const Seats others = scene.live.without(seat);
  if (!others.several()) return others.front();
  if (scene.wagers() > 0) {
    for (int other = seat, left = scene.players; --left > 0;) {
      other = (other == 0 ? scene.players : other) - 1;
      if (others.has(other) && scene.turns(other).leads) return other;
    }
  }
  int best = others.clockwise_from(seat);
  for (const int other : others) {
    if (standing_of(scene, other) < standing_of(scene, best)) best = other;
  }
  return best;
}

Charts charts_for(const PublicState& scene, int seat, int rival, const TrainingConfig& config) {
  constexpr std::uint32_t kFirstRing = count_charts<HeadsUp>();
  const int cap = config.cap();
  const int players =
      config.tables.has(scene.players - 1) ? scene.players : config.table_like(scene.players);
  Charts charts;
  // Heads-up third street is so much looser that it is no guide to a ring's.
  if (players == 2 || scene.street > 3) add_charts(heads_up_of(scene, seat, rival, cap), 0, charts);
  if (players > 2) add_charts(ring_of(scene, seat, rival, cap, players), kFirstRing, charts);
  return charts;
}

}  // namespace razz::detail
