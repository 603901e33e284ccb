#include "lanes/table_block.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "policy/chip_features.hpp"

namespace razz::detail::lanes {
namespace {

ShortStacks short_stacks_at(const Tables& tables, const Setup& setup, std::size_t table) {
  const int street = tables.street.at[table];
  const std::int64_t* const chips = setup.chips[street < 5 ? 0 : 1];
  BySeat<Chips> stacks{};
  BySeat<Chips> bets{};
  Chips pot = 0;
  for (int seat = 0; seat < setup.players; ++seat) {
    const Chips put_in = paid(tables, setup, seat, table);
    stacks[seat] = setup.stacks[seat] - put_in;
    bets[seat] = chips[tables.bets[seat].at[table]];
    pot += put_in;
  }
  const int actor = Seats::of_bits(tables.actor.at[table]).front();
  const int bet = tables.bet.at[table];
  return short_stacks_in(ChipsAtStake{setup.chips[0][2], setup.chips[1][2], setup.cap / 2, street,
                                      bet / 2, actor, Seats::of_bits(tables.live.at[table]), pot,
                                      chips[bet] - bets[actor], stacks, bets}
                             .compare_stacks());
}

// At least what a stack needs after its ante, to be deep at this decision.
Chips most_to_cover(const Setup& setup, const DecisionRows& rows, std::size_t row) {
  Chips chips = 0;
  for (int street = 3; street <= 7; ++street) {
    const int now = rows.street.at[row];
    const int made = street <= now ? rows.raises[street - 3].at[row] : 0;
    chips += (made + (street >= now || street == 3 ? 1 : 0)) * setup.chips[street < 5 ? 0 : 1][2];
  }
  return chips;
}

void write_short_stacks(const Tables& tables, const Setup& setup,
                        std::span<const std::uint16_t> found, DecisionRows& rows) {
  if (!setup.short_stacks) {
    std::fill_n(rows.depth.at, found.size(), 0);
    return;
  }
  const Chips least = std::ranges::min(std::span(setup.stacks, setup.players)) - setup.ante;
  for (std::size_t row = 0; row < found.size(); ++row) {
    const ShortStacks stacks = least > most_to_cover(setup, rows, row)
                                   ? ShortStacks()
                                   : short_stacks_at(tables, setup, found[row]);
    rows.depth.at[row] = stacks.depth;
    rows.price.at[row] = stacks.price;
    rows.all_in.at[row] = stacks.all_in;
  }
}

}  // namespace

// A short run touches little of the tables, so they are not cleared.
TableBlock::TableBlock(const Plan& plan)
    : kernel_(plan.kernel), charts_(plan.charts), tables_(new Tables) {}

TableBlock::TableBlock(const TableBlock& other)
    : kernel_(other.kernel_),
      charts_(other.charts_),
      setup_(other.setup_),
      tables_(new Tables),
      playing_(other.playing_),
      deals_(other.deals_) {
  std::memcpy(tables_.get(), other.tables_.get(), sizeof(Tables));
}

void TableBlock::fill(Row& row, std::uint8_t value, std::uint8_t beyond) {
  std::fill_n(std::fill_n(row.at, tables_->count, value), kWidest, beyond);
}

void TableBlock::open(const Setup& setup, std::size_t count) {
  setup_ = &setup;
  tables_->count = playing_ = count;
  tables_->last_street = 3;
  tables_->counts = {};
  fill(tables_->phase, kEmpty, kEmpty);
  fill(tables_->street, 3, 3);
  fill(tables_->actor, 0, 0);
  fill(tables_->answer, kNoAnswer, kNoAnswer);
}

void TableBlock::open_mixed(const Setup& setup, std::size_t count) {
  std::memset(tables_.get(), 0, sizeof(Tables));
  open(setup, count);
}

void TableBlock::seat_all(const Match& match, std::int64_t first) {
  kernel_->seed(*tables_, Stream::of_run(match.seed()).start(), first);
  if (match.fixed_cards() != nullptr) {
    match.draw_fixed_cards(first, tables_->count, reinterpret_cast<Card*>(tables_->fixed),
                           sizeof(Row));
  }
  fill(tables_->phase, kDealing, kEmpty);
  std::iota(deals_.begin(), deals_.end(), std::uint16_t{0});
}

void TableBlock::seat(std::size_t table, const Match& match, std::int64_t number) {
  const std::size_t word = word_of(table, kernel_->width);
  tables_->deck[word] = match.cards(number).start();
  tables_->rng[word] = match.choices(number).start();
  tables_->phase.at[table] = kDealing;
  tables_->street.at[table] = 3;
  tables_->actor.at[table] = 0;
}

std::size_t TableBlock::answer(std::span<const std::uint16_t> tables, const Action* actions) {
  const std::uint8_t* const legal = tables_->legal.at;
  std::uint8_t* const answers = tables_->answer.at;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const auto action = static_cast<std::uint8_t>(actions[i]);
    if ((legal[tables[i]] >> action & 1) == 0) return i;
    answers[tables[i]] = action;
  }
  return tables.size();
}

void TableBlock::bet() {
  do {
    if (setup_->has_external) kernel_->answer(*tables_, *setup_);
    kernel_->bet(*tables_, *setup_);
  } while (ask_policies());
}

// Returns false if none was to act.
bool TableBlock::ask_policies() {
  bool asked = false;
  for (const auto* seated = setup_->policies; seated->policy != nullptr; ++seated) {
    RowWorkspace& room = RowWorkspace::get();
    const std::span<const std::uint16_t> tables =
        fill_rows(Seats::of_bits(seated->seats), room.rows);
    if (tables.empty()) continue;
    const std::uint8_t* action = room.sample(*charts_, *seated->policy).at;
    std::uint8_t* const answers = tables_->answer.at;
    for (const std::size_t table : tables) answers[table] = *action++;
    asked = true;
  }
  return asked;
}

std::span<const std::uint16_t> TableBlock::fill_rows(Seats seats, DecisionRows& rows) {
  Tables& tables = *tables_;
  if (!kernel_->describe_decisions(tables, *setup_, seats.bits(), rows)) return {};
  const std::span<const std::uint16_t> found = find(tables.asked, 1);

  InlineVector<RowCopy, sizeof(DecisionRecord)> moves;
  moves.push_back({&tables.street, rows.street.at});
  moves.push_back({&tables.legal, rows.legal.at});
  moves.push_back({&tables.actor, rows.actor.at});
  moves.push_back({&tables.live, rows.live.at});
  const auto close_up = [&moves](Row& row) { moves.push_back({&row, row.at}); };
  close_up(tables.next_roll);
  for (Row* row : {&rows.bring_in, &rows.acted, &rows.ahead, &rows.leaders, &rows.led, &rows.pot})
    close_up(*row);
  for (Row& row : std::span(rows.down, tables.last_street == 7 ? 3 : 2)) close_up(row);
  for (int street = 0; street <= tables.last_street - 3; ++street) {
    close_up(rows.raises[street]);
    for (int seat = 0; street < 4 && seat < setup_->players; ++seat)
      moves.push_back({&tables.cards[2 + street][seat], rows.boards[street][seat].at});
  }
  pack(tables.asked, 1, moves);

  std::fill_n(rows.players.at, found.size(), static_cast<std::uint8_t>(setup_->players));
  std::fill_n(rows.stakes.at, found.size(), setup_->stakes);
  write_short_stacks(tables, *setup_, found, rows);
  rows.count = found.size();
  rows.seats = setup_->players;
  for (std::size_t row = 0; const std::size_t table : found) {
    const Stream rng(tables.rng[word_of(table, kernel_->width)]);
    rows.rolls[row] = rng.top_bits(tables.next_roll.at[row], DecisionRng::kBits);
    ++row;
  }
  return found;
}

std::span<const std::uint16_t> TableBlock::find(const Row& row, std::uint8_t value) {
  return {found_.data(), find(row, value, found_.data())};
}

Counts TableBlock::take_counts() { return std::exchange(tables_->counts, {}); }

void TableBlock::move_on(int next_street, std::size_t finished) {
  constexpr std::size_t kFullestPercent = 66;  // that is worth repacking
  playing_ -= finished;
  if (playing_ == 0) return;
  if (tables_->count > kernel_->width && playing_ * 100 <= tables_->count * kFullestPercent) {
    repack(next_street);
    return;
  }
  std::uint8_t* const phase = tables_->phase.at;
  std::transform(phase, phase + tables_->count, phase,
                 [](std::uint8_t now) { return now == kDealing ? now : kEmpty; });
}

void TableBlock::repack(int next_street) {
  Tables& tables = *tables_;
  const std::span<const std::uint16_t> going_on = find(tables.phase, kDealing);
  const std::size_t width = kernel_->width;
  // A vector's words are not in the order of its tables, so they move through a copy.
  for (std::size_t first = 0; first < going_on.size(); first += width) {
    std::array<std::uint64_t, kWidest> deck;  // NOLINT(*-member-init): only what is set is used
    std::array<std::uint64_t, kWidest> rng;   // NOLINT(*-member-init)
    const std::size_t count = std::min(width, going_on.size() - first);
    for (std::size_t lane = 0; lane < count; ++lane) {
      const std::size_t table = going_on[first + lane];
      deck[word_of(lane, width)] = tables.deck[word_of(table, width)];
      rng[word_of(lane, width)] = tables.rng[word_of(table, width)];
      deals_[first + lane] = deals_[table];
    }
    std::memcpy(tables.deck + first, deck.data(), width * sizeof deck[0]);
    std::memcpy(tables.rng + first, rng.data(), width * sizeof rng[0]);
  }

  InlineVector<RowCopy, 255> moves;
  const auto keep = [&moves](Row* rows, int count) {
    for (Row& row : std::span(rows, count)) moves.push_back({&row, row.at});
  };
  const int players = setup_->players;
  for (Row* row : {&tables.live, &tables.entered, &tables.dealt, &tables.shared}) keep(row, 1);
  for (Row* rows : {tables.small_bets, tables.big_bets, tables.roll}) keep(rows, players);
  for (int index = 0; index < next_street - 1; ++index) keep(tables.cards[index], players);
  keep(tables.first_draw, next_street - 3);
  if (setup_->has_external) keep(&tables.bring_in, 1);
  for (int street = 3; street < next_street; ++street) {
    keep(swaps_of(tables, street), street == 3 ? 3 * players : players);
    if (!setup_->has_external) continue;
    keep(&tables.past_bet[street - 3], 1);
    keep(tables.past_turns[street - 3], players);
    keep(tables.past_bets[street - 3], players);
  }
  pack(tables.phase, kDealing, moves);
  if (const int fixed = setup_->fixed_count; fixed > 0) {
    const int given = setup_->first_slots[next_street - 1];
    moves = {};
    keep(tables.fixed + given, fixed - given);
    keep(tables.fixed_swaps, fixed);
    keep(&tables.drawn, 1);
    pack(tables.phase, kDealing, moves);
  }

  tables.count = going_on.size();
  fill(tables.phase, kDealing, kEmpty);
  fill(tables.street, static_cast<std::uint8_t>(next_street), 3);
}

}  // namespace razz::detail::lanes
