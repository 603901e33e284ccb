#include "sim/first_views.hpp"

#include <algorithm>
#include <vector>

#include "lanes/table_block.hpp"

namespace razz::detail {
namespace {

// Third street of some deals, by `low_order`: by card, then by seat, then by deal.
class ThirdStreets {
 public:
  ThirdStreets(const Match& match, std::int64_t first, std::size_t deals)
      : match_(&match), first_(first), deals_(deals), cards_(3 * deals * match.players()) {
    const Lineup callers(std::vector<AnyPlayer>(match.players(), Player::caller));
    const std::optional<lanes::Plan> plan =
        lanes::plan_for(match, callers, static_cast<std::int64_t>(deals));
    for (std::size_t deal = 0; !plan && deal < deals; ++deal) deal_on_state(deal);
    if (plan) deal_in_lanes(*plan);
  }

  [[nodiscard]] const std::uint8_t* row(int index, int seat) const {
    return &cards_[(index * match_->players() + seat) * deals_];
  }

 private:
  template <class Put>
  void for_each_row(const Put& put) {
    for (int index = 0; index < 3; ++index) {
      for (int seat = 0; seat < match_->players(); ++seat)
        put(index, seat, &cards_[(index * match_->players() + seat) * deals_]);
    }
  }

  void deal_on_state(std::size_t deal) {
    const Episode hand(*match_,
                       (first_ + static_cast<std::int64_t>(deal)) * match_->hands_per_deal(), {});
    for_each_row([&](int index, int seat, std::uint8_t* row) {
      row[deal] = static_cast<std::uint8_t>(low_order(hand.state().boards().cards(seat)[index]));
    });
  }

  void deal_in_lanes(const lanes::Plan& plan) {
    lanes::TableBlock block(plan);
    for (std::size_t done = 0; done < deals_; done += lanes::kTables) {
      const std::size_t count = std::min(lanes::kTables, deals_ - done);
      block.open(plan.setups.front(), count);
      block.seat_all(*match_, first_ + static_cast<std::int64_t>(done));
      block.deal(3);
      for_each_row([&](int index, int seat, std::uint8_t* row) {
        std::copy_n(block.tables().cards[index][seat].at, count, row + done);
      });
      for (const std::size_t table : block.find(block.tables().phase, lanes::kHandedBack))
        deal_on_state(done + table);
    }
  }

  const Match* match_;
  std::int64_t first_;
  std::size_t deals_;
  std::vector<std::uint8_t> cards_;
};

void fetch_first(const Match& match, std::int64_t first, Columns& columns, Columns::Part part) {
  for (std::size_t row = 0; part != Columns::Part::raises && row < columns.size(); ++row) {
    const std::int64_t number = first + static_cast<std::int64_t>(row);
    const int seat = match.shift(number);
    const Betting& anted = match.anted(seat).betting();
    part == Columns::Part::chips
        ? columns.set_chips(row, anted.pot(), 0, anted.stack(seat))
        : columns.set_roll(row, match.choices(number).top_bits(seat, DecisionRng::kBits));
  }
}

// The actor and all after it, until the turn would come round to the highest door card.
void fill_to_act(Columns& columns) {
  const std::size_t size = columns.size();
  std::uint8_t* const to_act = columns.fact(Columns::kToAct);
  std::vector<std::uint8_t> highest(size);
  for (int seats = columns.players(); seats > 0; --seats) {
    const std::uint8_t* const doors =
        columns.fact(Columns::kBoards + 4 * (seats % columns.players()));
    const auto before = static_cast<std::uint8_t>((1 << seats) - 1);
    std::uint8_t* const so_far = highest.data();
    for (std::size_t row = 0; row < size; ++row) {
      to_act[row] = doors[row] >= so_far[row] ? before : to_act[row];
      so_far[row] = std::max(so_far[row], doors[row]);
    }
  }
}

}  // namespace

std::shared_ptr<Columns> first_views(const Match& match, std::int64_t first, std::size_t hands) {
  match.check_hands(first, static_cast<std::int64_t>(hands));
  const int players = match.players();
  const std::size_t per_deal = match.hands_per_deal();
  const ThirdStreets cards(match, first / match.hands_per_deal(), hands / per_deal);
  auto columns = std::make_shared<Columns>();
  columns->reset(
      match.rules(), players, 3, hands,
      [match, first](Columns& own, Columns::Part part) { fetch_first(match, first, own, part); });
  // In a duplicate match, player 0 takes each seat in turn.
  for (int seat = 0; seat < match.hands_per_deal(); ++seat) {
    const auto copy = [&](const std::uint8_t* from, int fact) {
      std::uint8_t* const to = columns->fact(fact) + seat;
      if (per_deal == 1) std::copy_n(from, hands, to);
      for (std::size_t deal = 0; per_deal > 1 && deal < hands / per_deal; ++deal)
        to[deal * per_deal] = from[deal];
    };
    copy(cards.row(0, seat), Columns::kDown);
    copy(cards.row(1, seat), Columns::kDown + 1);
    for (int i = 0; i < players; ++i)
      copy(cards.row(2, (seat + i) % players), Columns::kBoards + 4 * i);
    for (std::size_t row = seat; seat > 0 && row < hands; row += per_deal)
      columns->fact(Columns::kSeat)[row] = static_cast<std::uint8_t>(seat);
  }
  std::fill_n(columns->fact(Columns::kLive), hands, Seats::first(players).bits());
  fill_to_act(*columns);
  return columns;
}

}  // namespace razz::detail
