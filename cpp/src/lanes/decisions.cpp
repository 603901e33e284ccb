#include "lanes/decisions.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace razz::detail::lanes {
namespace {

// By a seat's byte of turns on a street: what BettingSoFar has.
struct TurnCode {
  std::uint8_t count;
  std::uint8_t raises;
  std::uint8_t wagers;
};

constexpr std::array<TurnCode, 256> kTurns = [] {
  std::array<TurnCode, 256> table{};
  for (unsigned turns = 2; turns < table.size(); ++turns) {
    const TurnCode before = table[turns / 2];
    table[turns] = {static_cast<std::uint8_t>(before.count + 1),
                    static_cast<std::uint8_t>(before.raises | turns % 2 << before.count),
                    static_cast<std::uint8_t>(before.wagers + turns % 2)};
  }
  return table;
}();

// An observation's numbers are looked up, which is quicker than converting them.
template <class Convert>
constexpr std::array<float, 256> floats(Convert convert) {
  std::array<float, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    table[byte] = static_cast<float>(convert(static_cast<std::uint8_t>(byte)));
  }
  return table;
}
constexpr auto kAsCard = floats(card_of);
constexpr auto kAsTurns = floats([](std::uint8_t turns) { return kTurns[turns].count; });
constexpr auto kAsRaises = floats([](std::uint8_t turns) { return kTurns[turns].raises; });

// As `scene_of`, but for the seats' bets, which only the next action needs.
PublicState scene_at(const TableBlock& block, std::size_t table, const Rules& rules) {
  const Tables& tables = block.tables();
  PublicState scene(rules, block.setup().players);
  scene.street = tables.street.at[table];
  scene.pot = 0;
  int highest_door = -1;
  bool is_opened = false;
  for (int seat = 0; seat < scene.players; ++seat) {
    scene.pot += block.paid(seat, table);
    if ((tables.live.at[table] >> seat & 1) == 0) scene.live.remove(seat);
    for (int now = 0; now <= scene.street - 3; ++now) {
      const std::uint8_t card = now < 4 ? tables.cards[2 + now][seat].at[table] : kNoCard;
      if (card != kNoCard) scene.turn_up(seat, now, card / 4);
      const std::uint8_t code =
          (now == scene.street - 3 ? tables.turns : tables.past_turns[now])[seat].at[table];
      scene.seats[seat].turns[now] = {kTurns[code].count, code > 1 && code % 2 == 1};
      scene.wagers_on[now] = static_cast<std::uint8_t>(scene.wagers_on[now] + kTurns[code].wagers);
    }
    is_opened = is_opened || scene.seats[seat].turns[0].count > 0;
    highest_door = std::max(highest_door, tables.cards[2][seat].at[table] * kSeats + seat);
  }
  if (is_opened) scene.bring_in = highest_door % kSeats;
  return scene;
}

}  // namespace

bool play_book(TableBlock& block, int seat, const ChartPolicy& book, const Rules& rules) {
  const Tables& tables = block.tables();
  const std::span<const std::uint16_t> waiting =
      block.find(tables.actor, static_cast<std::uint8_t>(1 << seat));
  for (const std::size_t table : waiting) {
    const PublicState scene = scene_at(block, table, rules);
    const auto rank = [&](int index) {
      return static_cast<std::uint8_t>(tables.cards[index][seat].at[table] / 4);
    };
    const unsigned legal = tables.legal.at[table];
    const ActionProbs mix = book.mix(scene, seat, {(legal & 1) != 0, (legal & 4) != 0},
                                     {rank(0), rank(1), scene.street == 7 ? rank(6) : kNoRank});
    block.answer(table, action_for(mix, block.roll(seat, table)));
  }
  if (!waiting.empty()) block.bet();
  return !waiting.empty();
}

Episode resume(const Match& match, std::int64_t number, const TableBlock& block, std::size_t table,
               Episode::Keeps keeps) {
  const Tables& tables = block.tables();
  const auto turns_of = [&](int seat, int street) {
    const int now = tables.street.at[table];
    if (street > now) return TurnCode{};
    return kTurns[(street == now ? tables.turns : tables.past_turns[street - 3])[seat].at[table]];
  };
  Episode hand(match, number, keeps);
  while (!hand.betting_is_over()) {
    const int street = hand.state().betting().street();
    const int seat = hand.state().betting().actor();
    const TurnCode turns = turns_of(seat, street);
    const int turn = hand.betting().turns(seat, street);
    if (turn == turns.count) break;
    // A seat that is out folded at its last turn.
    const bool folds = (tables.live.at[table] >> seat & 1) == 0 && turn + 1 == turns.count &&
                       turns_of(seat, street + 1).count == 0;
    const Action otherwise = (turns.raises >> turn & 1) != 0 ? Action::raise : Action::call;
    hand.act(folds ? Action::fold : otherwise);
  }
  return hand;
}

void observe(const TableBlock& block, std::size_t table, int actor, float* observation,
             bool* legal) {
  const Tables& tables = block.tables();
  const Setup& setup = block.setup();
  const int players = setup.players;
  const unsigned live = tables.live.at[table];

  Chips pot = 0;
  float* out = observation + 9;
  for (int i = 0, seat = actor; i < players; ++i, seat = seat + 1 == players ? 0 : seat + 1) {
    const Chips paid = block.paid(seat, table);
    pot += paid;
    out[0] = static_cast<float>(live >> seat & 1);
    out[1] = static_cast<float>(setup.stacks[seat] - paid);
    for (int card = 0; card < 4; ++card)
      out[2 + card] = kAsCard[tables.cards[2 + card][seat].at[table]];
    for (int street = 0; street < kStreets; ++street) {
      const std::uint8_t turns = tables.past_turns[street][seat].at[table];
      out[6 + street] = setup.floats[street < 2 ? 0 : 1][tables.past_bets[street][seat].at[table]];
      out[11 + street] = kAsTurns[turns];
      out[16 + street] = kAsRaises[turns];
    }
    out += 21;
  }
  *out = static_cast<float>(block.roll(actor, table)) / (1 << DecisionRng::kBits);

  const int street = tables.street.at[table];
  const auto& chips = setup.chips[street < 5 ? 0 : 1];
  const int bet = tables.bet.at[table];
  const Chips own_bet = chips[tables.bets[actor].at[table]];
  const Chips all_in = setup.stacks[actor] - block.paid(actor, table) + own_bet;
  const unsigned actions = tables.legal.at[table];
  const Chips raise_to = std::min(chips[(bet | 1) + 1], all_in) * (actions >> 2);
  const float last = kAsCard[tables.cards[6][actor].at[table]];
  const bool shared = tables.shared.at[table] != 0;
  observation[0] = static_cast<float>(street);
  observation[1] = static_cast<float>(actor);
  observation[2] = static_cast<float>(pot);
  observation[3] = static_cast<float>(chips[bet] - own_bet);
  observation[4] = static_cast<float>(raise_to);
  observation[5] = kAsCard[tables.cards[0][actor].at[table]];
  observation[6] = kAsCard[tables.cards[1][actor].at[table]];
  observation[7] = shared ? kUnseen : last;
  observation[8] = shared ? last : kUnseen;
  for (int action = 0; action < 3; ++action) legal[action] = (actions >> action & 1) != 0;
}

bool SeatBatch::gather(std::span<TableBlock> blocks, int street, int seat) {
  blocks_ = blocks;
  street_ = street;
  seat_ = seat;
  tables_.resize(std::max(tables_.size(), blocks.size() * kTables + kWidest));
  starts_.assign(1, 0);
  for (const TableBlock& block : blocks) {
    std::uint16_t* const found = tables_.data() + size();
    const auto actor = static_cast<std::uint8_t>(1 << seat);
    starts_.push_back(size() +
                      (block.is_empty() ? 0 : block.find(block.tables().actor, actor, found)));
  }
  return size() > 0;
}

std::pair<std::size_t, std::size_t> SeatBatch::place_of(std::size_t row) const {
  return {std::ranges::upper_bound(starts_, row) - starts_.begin() - 1, tables_.at(row)};
}

template <class Use>
void SeatBatch::for_each(const Use& use) const {
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    for (std::size_t row = starts_[i]; row < starts_[i + 1]; ++row)
      use(blocks_[i], tables_[row], row);
  }
}

bool SeatBatch::answer() {
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    const std::size_t count = starts_[i + 1] - starts_[i];
    if (count == 0) continue;
    const std::size_t taken =
        blocks_[i].answer({&tables_[starts_[i]], count}, &actions[starts_[i]]);
    at_fault = starts_[i] + taken;
    if (taken < count) return false;
    blocks_[i].bet();
  }
  return true;
}

void SeatBatch::observe(float* observations, bool* legal) {
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    if (starts_[i] < starts_[i + 1]) blocks_[i].describe();
  }
  const std::size_t width = observation_size(players());
  for_each([&](const TableBlock& block, std::size_t table, std::size_t row) {
    lanes::observe(block, table, seat_, observations + row * width, legal + row * 3);
  });
}

template <class Choose>
void SeatBatch::copy_rows(Columns& columns, const Choose& choose) const {
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    if (starts_[i] == starts_[i + 1]) continue;
    const Tables& tables = blocks_[i].tables();
    std::array<RowCopy, std::size_t{kStreets + 1} * kSeats>
        moves;  // NOLINT(*-member-init): counted
    std::size_t count = 0;
    choose(tables, [&](const Row& row, int fact) {
      moves[count++] = {&row, columns.fact(fact) + starts_[i]};
    });
    blocks_[i].pack(tables.actor, static_cast<std::uint8_t>(1 << seat_), {moves.data(), count});
  }
}

void SeatBatch::fill(Columns& columns) {
  columns.reset(rules_, players(), street_, size(),
                [this](Columns& own, Columns::Part part) { fetch(own, part); });
  BySeat<int> seats{};
  for (int i = 0; i < players(); ++i) seats[i] = clockwise(i);
  copy_rows(columns, [&](const Tables& tables, const auto& copy) {
    copy(tables.legal, Columns::kLegal);
    copy(tables.bet, Columns::kWagers);
    copy(tables.live, Columns::kLive);
    copy(tables.to_act, Columns::kToAct);
    copy(tables.cards[0][seat_], Columns::kDown);
    copy(tables.cards[1][seat_], Columns::kDown + 1);
    if (street_ == 7) {
      copy(tables.cards[6][seat_], Columns::kDown + 2);
      copy(tables.shared, Columns::kShared);
    }
    for (int i = 0; i < players(); ++i) {
      for (int index = 2; index < std::min(street_, 6); ++index) {
        copy(tables.cards[index][seats[i]], Columns::kBoards + 4 * i + index - 2);
      }
    }
  });

  // Eight bytes at a time: a shift's bits that cross into a neighbour are masked off.
  constexpr std::uint64_t kEach = 0x0101'0101'0101'0101;
  const auto rewrite = [&](int fact, auto convert) {
    for (std::uint8_t *at = columns.fact(fact), *end = at + size(); at < end; at += 8) {
      std::uint64_t bytes = 0;
      std::memcpy(&bytes, at, 8);
      bytes = convert(bytes);
      std::memcpy(at, &bytes, 8);
    }
  };
  const int onwards = players() - seat_;
  rewrite(Columns::kWagers, [](std::uint64_t bets) { return bets >> 1 & kEach * 0x7F; });
  rewrite(Columns::kLive, [seat = seat_, onwards](std::uint64_t live) {
    return (live >> seat & kEach * ((1U << onwards) - 1)) | (live & kEach * ((1U << seat) - 1))
                                                                << onwards;
  });
  std::fill_n(columns.fact(Columns::kSeat), size(), static_cast<std::uint8_t>(seat_));
}

void SeatBatch::fetch(Columns& columns, Columns::Part part) {
  if (part == Columns::Part::random) {
    for_each([&](const TableBlock& block, std::size_t table, std::size_t row) {
      columns.set_roll(row, block.roll(seat_, table));
    });
  } else if (part == Columns::Part::chips) {
    const Setup& setup = blocks_.front().setup();
    const auto& chips = setup.chips[street_ < 5 ? 0 : 1];
    for_each([&](const TableBlock& block, std::size_t table, std::size_t row) {
      Chips pot = 0;
      for (int seat = 0; seat < setup.players; ++seat) pot += block.paid(seat, table);
      const Tables& tables = block.tables();
      const Chips to_call = chips[tables.bet.at[table]] - chips[tables.bets[seat_].at[table]];
      columns.set_chips(row, pot, to_call, setup.stacks[seat_] - block.paid(seat_, table));
    });
  } else {
    const auto each_fact = [&](const auto& use) {
      for (int i = 0; i < players(); ++i) {
        for (int street = 3; street <= street_; ++street) {
          use(clockwise(i), street, Columns::kRaises + 5 * i + street - 3);
        }
      }
    };
    copy_rows(columns, [&](const Tables& tables, const auto& copy) {
      each_fact([&](int seat, int street, int fact) {
        copy((street == street_ ? tables.turns : tables.past_turns[street - 3])[seat], fact);
      });
    });
    each_fact([&](int /*seat*/, int /*street*/, int fact) {
      for (std::uint8_t& turns : std::span(columns.fact(fact), size()))
        turns = kTurns[turns].wagers;
    });
  }
}

}  // namespace razz::detail::lanes
