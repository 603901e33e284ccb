#include "agent/columns.hpp"

#include <algorithm>
#include <utility>

#include "agent/column_kernel.hpp"
#include "system/backend.hpp"

namespace razz::detail {

RAZZ_COPIES_WITH_SCALAR(ColumnKernel, kColumns);

namespace {

constexpr std::size_t kWidestVector = 64;
constexpr std::uint8_t kTooFewRanks = kRanks + 1;

const ColumnKernel& kernel() { return *kColumns.current(); }

template <class T>
void grow(std::vector<T>& room, std::size_t size) {
  if (room.size() < size) room.resize(size);
}

// One fewer than the seats in a set. Unlike std::popcount, it needs no instruction of its own.
constexpr int others_in(std::uint8_t seats) {
  const int pairs = seats - (seats >> 1 & 0x55);
  const int fours = (pairs & 0x33) + (pairs >> 2 & 0x33);
  return (fours & 15) + (fours >> 4) - 1;
}

}  // namespace

void Columns::reset(const Rules& rules, int players, int street, std::size_t size, Fetch fetch) {
  rules_ = rules;
  players_ = players;
  street_ = street;
  size_ = size;
  stride_ = (size / kWidestVector + 2) * kWidestVector;
  grow(facts_, (kRaises + std::size_t{5} * players) * stride_);
  grow(answer_, stride_);
  grow(chips_, 3 * size);
  grow(random_, size);
  fetch_ = std::move(fetch);
  fetched_ = 0;
}

void Columns::set(std::size_t row, const InfoState& info, std::uint32_t roll) {
  const PublicState& state = *info.public_state;
  const auto put = [&](int number, auto value) {
    fact(number)[row] = static_cast<std::uint8_t>(value);
  };
  const auto put_card = [&](int number, Card card) {
    put(number, card == kUnseen ? kUnseen : low_order(card));
  };
  unsigned live = 0;
  unsigned to_act = 0;
  for (int i = 0; i < players_; ++i) {
    const int seat = state.actor + i - (state.actor + i < players_ ? 0 : players_);
    live |= unsigned{state.live.has(seat)} << i;
    to_act |= unsigned{state.to_act.has(seat)} << i;
    for (int past = 0; past <= street_ - 3; ++past) {
      if (past < 4) put_card(kBoards + 4 * i + past, state.boards[seat][past]);
      put(kRaises + 5 * i + past, state.actions[past][seat].raises);
    }
  }
  put_card(kDown, info.down[0]);
  put_card(kDown + 1, info.down[1]);
  put_card(kDown + 2, state.has_community() ? state.community : info.down[2]);
  put(kShared, state.has_community());
  put(kSeat, state.actor);
  put(kLegal, state.legal.bits());
  put(kWagers, state.wagers);
  put(kLive, live);
  put(kToAct, to_act);
  set_chips(row, state.pot, state.to_call, state.stacks[state.actor]);
  set_roll(row, roll);
}

void Columns::need(Part part) {
  const unsigned bit = 1U << static_cast<unsigned>(part);
  if (fetch_ && (fetched_ & bit) == 0) fetch_(*this, part);
  fetched_ |= bit;
}

void Columns::detach() noexcept {
  for (const Part part : {Part::raises, Part::chips, Part::random}) need(part);
  fetch_ = nullptr;
}

template <class Convert>
Columns::Column Columns::converted(int number, Convert convert) {
  std::transform(fact(number), fact(number) + size_, answer_.data(),
                 [convert](std::uint8_t byte) { return static_cast<std::uint8_t>(convert(byte)); });
  return {answer_.data(), size_};
}

Columns::Column Columns::filled(std::uint8_t value) {
  std::fill_n(answer_.data(), size_, value);
  return {answer_.data(), size_};
}

Columns::Column Columns::opponents() {
  return converted(kLive, [](std::uint8_t seats) { return others_in(seats); });
}

Columns::Column Columns::to_act() {
  return converted(kToAct, [](std::uint8_t seats) { return others_in(seats); });
}

Columns::Column Columns::is_legal(Action action) {
  const auto bit = static_cast<std::uint8_t>(1 << static_cast<int>(action));
  return converted(kLegal, [bit](std::uint8_t legal) { return (legal & bit) != 0; });
}

Columns::Column Columns::live(int seat) {
  const auto bit = static_cast<std::uint8_t>(1 << seat);
  return converted(kLive, [bit](std::uint8_t seats) { return (seats & bit) != 0; });
}

Columns::Column Columns::hole(int index) {
  if (index == 2 && street_ < 7) return filled(kUnseen);
  const Column cards = converted(kDown + index, [](Card card) { return card_at_low_order(card); });
  if (index == 2) {
    std::ranges::transform(
        cards, Column(fact(kShared), size_), answer_.data(),
        [](Card card, std::uint8_t shared) { return shared != 0 ? kUnseen : card; });
  }
  return cards;
}

Columns::Column Columns::board(int seat, int index) {
  if (index >= street_ - 2) return filled(kUnseen);
  return converted(kBoards + 4 * seat + index, [](Card card) { return card_at_low_order(card); });
}

Columns::Column Columns::raises(int seat, int street) {
  if (street > street_) return filled(0);
  need(Part::raises);
  return {fact(kRaises + 5 * seat + street - 3), size_};
}

void Columns::add_board(int seat, Rows& rows) {
  for (int index = 0; index < std::min(street_ - 2, 4); ++index) {
    rows.push_back(fact(kBoards + 4 * seat + index));
  }
}

Columns::Rows Columns::own_cards() {
  Rows rows;
  for (int index = 0; index < (street_ == 7 ? 3 : 2); ++index) rows.push_back(fact(kDown + index));
  add_board(0, rows);
  return rows;
}

void Columns::lower_to(int nth, const Rows& cards, int seat) {
  kernel().lower_to({cards.data(), cards.size()}, nth, fact(kLive), seat, answer_.data(), size_);
}

Columns::Column Columns::low(int nth) {
  const Column ranks = filled(kTooFewRanks);
  lower_to(nth, own_cards(), 0);
  return ranks;
}

Columns::Column Columns::shown(int nth) {
  const Column ranks = filled(kTooFewRanks);
  Rows board;
  add_board(0, board);
  lower_to(nth, board, 0);
  return ranks;
}

Columns::Column Columns::threat(int nth) {
  const Column ranks = filled(kTooFewRanks);
  for (int seat = 1; seat < players_; ++seat) {
    Rows board;
    add_board(seat, board);
    lower_to(nth, board, seat);
  }
  return ranks;
}

Columns::Column Columns::outs(Column top) {
  const Rows own = own_cards();
  Rows others;
  for (int seat = 1; seat < players_; ++seat) add_board(seat, others);
  std::ranges::copy(top, answer_.data());
  kernel().count_outs({own.data(), own.size()}, {others.data(), others.size()}, answer_.data(),
                      size_);
  return {answer_.data(), size_};
}

Columns::Column Columns::choose(Column raises, Column folds) {
  constexpr std::uint8_t kFold = 1;
  constexpr std::uint8_t kRaise = 4;
  const std::uint8_t* const legal = fact(kLegal);
  std::uint8_t* const actions = answer_.data();
  for (std::size_t row = 0, size = size_; row < size; ++row) {
    const std::uint8_t otherwise = folds[row] != 0 ? kFold : 0;
    const std::uint8_t intent = (raises[row] != 0 ? kRaise : otherwise) & legal[row];
    actions[row] = static_cast<std::uint8_t>(1 + (intent == kRaise ? 1 : 0) - (intent & kFold));
  }
  return {actions, size_};
}

std::span<const Chips> Columns::chips(std::size_t which) {
  need(Part::chips);
  return {chips_.data() + which * size_, size_};
}

std::span<const float> Columns::random() {
  need(Part::random);
  return {random_.data(), size_};
}

void Columns::value(Low* out) {
  const Rows cards = own_cards();
  for (std::size_t row = 0; row < size_; ++row) {
    RankCounts counts;
    for (const std::uint8_t* const card : cards) counts.add(card_at_low_order(card[row]));
    out[row] = street_ < 5 ? Low{0} : low_of(counts);
  }
}

Columns Columns::slice(std::size_t begin, std::size_t end) {
  detach();
  Columns part;
  part.reset(rules_, players_, street_, end - begin, nullptr);
  part.source = {source.batch, source.first + begin};
  for (int number = 0; number < kRaises + 5 * players_; ++number) {
    std::copy(fact(number) + begin, fact(number) + end, part.fact(number));
  }
  for (std::size_t row = begin; row < end; ++row) {
    part.set_chips(row - begin, pot()[row], to_call()[row], stack()[row]);
    part.random_[row - begin] = random_[row];
  }
  return part;
}

}  // namespace razz::detail
