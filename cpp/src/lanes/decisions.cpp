#include "lanes/decisions.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <stdexcept>

#include "agent/observation.hpp"

namespace razz::detail::lanes {
namespace {

// By a seat's byte of turns on a street: what StreetActions has.
struct TurnCode {
  std::uint8_t count;
  std::uint8_t raises;
  std::uint8_t wagers;
  bool leads;
};

constexpr std::array<TurnCode, 256> kTurns = [] {
  std::array<TurnCode, 256> table{};
  for (unsigned turns = 2; turns < table.size(); ++turns) {
    const TurnCode before = table[turns / 2];
    table[turns] = {static_cast<std::uint8_t>(before.count + 1),
                    static_cast<std::uint8_t>(before.raises | turns % 2 << before.count),
                    static_cast<std::uint8_t>(before.wagers + turns % 2), turns % 2 == 1};
  }
  return table;
}();

constexpr std::array<Card, 256> kCardAt = [] {
  std::array<Card, 256> table{};
  for (unsigned order = 0; order < table.size(); ++order)
    table[order] = card_at_low_order(static_cast<std::uint8_t>(order));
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
constexpr auto kAsCard = floats(card_at_low_order);
constexpr auto kAsTurns = floats([](std::uint8_t turns) { return kTurns[turns].count; });
constexpr auto kAsRaises = floats([](std::uint8_t turns) { return kTurns[turns].raises; });

// It overwrites all that a PublicState holds as far as the table's street.
void read_public_state(const TableBlock& block, std::size_t table, int actor, PublicState& state) {
  const Tables& tables = block.tables();
  const Setup& setup = block.setup();
  const int now = tables.street.at[table] - 3;
  const auto& chips = setup.chips[now < 2 ? 0 : 1];
  state.players = setup.players;
  state.street = now + 3;
  state.live = Seats::of_bits(tables.live.at[table]);
  state.actor = actor;
  state.to_act = Seats::of_bits(tables.to_act.at[table]);
  const unsigned legal = tables.legal.at[table];
  state.legal = {(legal & 1) != 0, (legal & 4) != 0};
  state.board_ranks = {};
  std::memset(state.boards.data(), kUnseen, sizeof state.boards);
  state.raises_on = {};

  // Sums are kept out of `state`, which each byte that is stored might overwrite.
  const int players = setup.players;
  BySeat<Chips> paid{};
  std::uint64_t up_cards = 0;  // by `low_order`
  int turns_taken = 0;
  for (int street = 0; street <= now; ++street) {
    const Row* const turns = street == now ? tables.turns : tables.past_turns[street];
    const Row* const levels = street == now ? tables.bets : tables.past_bets[street];
    const Chips* const amounts = setup.chips[street < 2 ? 0 : 1];
    int raises = 0;
    for (int seat = 0; seat < players; ++seat) {
      const std::uint8_t level = levels[seat].at[table];
      const TurnCode own = kTurns[turns[seat].at[table]];
      state.actions[street][seat] = {amounts[level], own.raises, own.count,
                                     own.wagers,     level,      own.leads};
      state.bets[seat] = amounts[level];
      paid[seat] += amounts[level];
      raises += own.wagers;
      turns_taken += own.count;
    }
    state.raises_on[street] = static_cast<std::uint8_t>(raises);
    for (int seat = 0; street < 4 && seat < players; ++seat) {
      const std::uint8_t order = tables.cards[2 + street][seat].at[table];
      const unsigned is_dealt = order != kNoCard ? 1 : 0;
      state.boards[seat][street] = kCardAt[order];
      state.board_ranks[seat] |= is_dealt << (order / 4 % 16);
      up_cards |= std::uint64_t{is_dealt} << order % 64;
    }
  }
  for (int rank = 0; rank < kRanks; ++rank) {
    constexpr std::uint64_t kUnseenBySuits = 0x0112'1223'1223'2334;
    state.unseen[rank] = kUnseenBySuits >> 4 * (up_cards >> 4 * rank & 15) & 15;
  }
  state.exposed = up_cards >> 4 | (up_cards & 15) << 48;

  Chips pot = setup.ante * players;
  for (int seat = 0; seat < players; ++seat) {
    pot += paid[seat];
    state.stacks[seat] = setup.stacks[seat] - setup.ante - paid[seat];
  }
  state.bring_in = turns_taken > 0 ? std::countr_zero(tables.bring_in.at[table]) : kNoSeat;

  const int bet = tables.bet.at[table];
  state.wagers = bet / 2;
  state.pot = pot;
  state.to_call = chips[bet] - state.bets[actor];
  state.raise_to =
      std::min(chips[(bet | 1) + 1], state.stacks[actor] + state.bets[actor]) * (legal >> 2);
  const bool is_shared = now == 4 && tables.shared.at[table] != 0;
  state.community = is_shared ? card_at_low_order(tables.cards[6][actor].at[table]) : kUnseen;
  if (is_shared) state.exposed |= card_bit(state.community);
}

}  // namespace

Episode resume(const Match& match, std::int64_t number, const TableBlock& block, std::size_t table,
               Episode::Keeps keeps) {
  const Tables& tables = block.tables();
  const auto turns_of = [&](int seat, int street) {
    const int now = tables.street.at[table];
    if (street > now) return TurnCode{};
    return kTurns[(street == now ? tables.turns : tables.past_turns[street - 3])[seat].at[table]];
  };
  Episode hand(match, number, keeps);
  std::array<BySeat<std::uint8_t>, kStreets> taken{};
  for (int seat = hand.actor(); seat != kNoSeat; seat = hand.actor()) {
    const int street = hand.state().betting().street();
    const TurnCode turns = turns_of(seat, street);
    const int turn = taken[street - 3][seat]++;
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
  if (blocks_.size() == 1) return {0, tables_.at(row)};
  return {std::ranges::upper_bound(starts_, row) - starts_.begin() - 1, tables_.at(row)};
}

InfoState SeatBatch::info_state(std::size_t row) {
  if (states_.empty()) states_.assign(kInfoStatesAtOnce, PublicState(rules_, players()));
  const auto [block, table] = place_of(row);
  PublicState& state = states_[row % kInfoStatesAtOnce];
  read_public_state(blocks_[block], table, seat_, state);
  const auto card = [&tables = blocks_[block].tables(), this, place = table](int index) {
    return card_at_low_order(tables.cards[index][seat_].at[place]);
  };
  const bool has_last_card = state.street == 7 && !state.has_community();
  return {&state, {card(0), card(1), has_last_card ? card(6) : kUnseen}};
}

Episode SeatBatch::episode(std::size_t row, Episode::Keeps keeps) const {
  const auto [block, table] = place_of(row);
  return resume_(block, table, keeps);
}

InfoState SeatBatch::with_decisions(std::size_t row) {
  episodes_.resize(kInfoStatesAtOnce);
  return episodes_[row % kInfoStatesAtOnce]
      .emplace(episode(row, {.decisions = true, .public_state = true}))
      .info_state();
}

std::uint32_t SeatBatch::roll(std::size_t row) const {
  const auto [block, table] = place_of(row);
  return blocks_[block].roll(seat_, table);
}

View SeatBatch::view(std::size_t /*row*/) { throw std::logic_error("the lanes have no State"); }
Snapshot SeatBatch::snapshot(std::size_t row) { return take_snapshot(view(row), {}); }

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

// A block at a time.
bool SeatBatch::fill_rows(const ChartKernel& /*kernel*/, std::size_t first, DecisionRows& rows) {
  return !blocks_[place_of(first).first].fill_rows(Seats::of(seat_), rows).empty();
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
    // NOLINTNEXTLINE(*-member-init): counted
    std::array<RowCopy, std::size_t{kStreets + 1} * kSeats> moves;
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
