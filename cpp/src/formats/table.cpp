// A table's saved form, which has its hand's inside it.
#include "razz/table.hpp"

#include <algorithm>
#include <array>

#include "formats/fields.hpp"
#include "formats/hand.hpp"
#include "formats/migrations.hpp"
#include "game/hand_access.hpp"
#include "game/moves.hpp"
#include "replay/record.hpp"

namespace razz {
namespace {

using namespace detail;
using namespace detail::json;

constexpr std::array<std::string_view, 1> kTableFormat{"razz table"};
// Beyond any real table's life, with room to count on.
constexpr std::int64_t kMostCounted = std::int64_t{1} << 62;

std::string of_seats(Seats seats) { return list(seats, number); }

void require(bool holds, const char* otherwise) {
  if (!holds) throw Error(otherwise);
}

}  // namespace

class detail::TableReader {
 public:
  explicit TableReader(const Value& saved) : saved_(&saved), table_(options()) {}

  Table read() && {
    const Value& saved = *saved_;
    const auto seats = static_cast<std::size_t>(table_.seats());
    for (std::size_t seat = 0; seat < seats; ++seat) {
      const Value& stack = saved["seats"].items(seats, seats)[seat];
      table_.taken_.add(static_cast<int>(seat), !stack.is_null());
      table_.stacks_[seat] = stack.is_null() ? 0 : stack.number(0, kMostChips + kMaxStack);
      table_.added_[seat] =
          saved["added"].items(seats, seats)[seat].number(0, stack.is_null() ? 0 : kMaxStack);
    }
    table_.sitting_out_ = seats_from(saved["sitting_out"]);
    table_.newcomers_ = seats_from(saved["newcomers"]);
    table_.dealt_in_ = seats_from(saved["dealt_in"]);
    require(((table_.sitting_out_ | table_.newcomers_) - table_.taken_).empty(),
            "an empty seat is among sitting_out or newcomers");
    for (const Value& together : saved["busted"].items(0, Table::kMostBusts)) {
      (void)together.items(1, seats);
      table_.busted_.push_back(seats_from(together));
    }
    const bool has_hand = !saved["hand"].is_null();
    table_.hand_number_ =
        saved["hand_number"].number(has_hand ? 1 : 0, has_hand ? kMostCounted : 0);
    table_.first_turn_ = saved["first_turn"].number(table_.hand_number_, kMostCounted);
    if (has_hand) table_.hand_ = hand_from(saved["hand"]);
    saved.check_fields(15);
    check_hand();
    return std::move(table_);
  }

 private:
  [[nodiscard]] TableOptions options() const {
    const Value& saved = *saved_;
    return {
        rules_from(saved["rules"]), static_cast<int>(saved["seats"].items(2, kMaxSeats).size()),
        saved["seed"].is_null() ? std::nullopt : std::optional(word_from(saved["seed"], "seed")),
        static_cast<Dealing>(saved["dealer"].choice(kDealerNames)),
        static_cast<Showdown>(saved["showdown"].choice(kShowdownNames))};
  }

  [[nodiscard]] Seats seats_from(const Value& value) const {
    Seats seats;
    for (const Value& seat : value.items(0, kMaxSeats)) {
      seats.add(static_cast<int>(seat.number(0, table_.seats() - 1)));
    }
    return seats;
  }

  void check_hand() const {
    const Hand* const hand = table_.hand();
    require(table_.dealt_in_.size() == (hand == nullptr ? 0 : hand->view().players()),
            "dealt_in does not have a seat for each of the hand's players");
    require(table_.in_play() || table_.added_ == BySeat<Chips>{},
            "chips wait to be added, but no hand is in play");
    if (hand == nullptr) return;
    require(hand->view().rules() == table_.rules() &&
                HandAccess::recorded(*hand).first == nullptr &&
                HandAccess::dealer(*hand) == table_.options_.dealer &&
                HandAccess::showdown(*hand) == table_.options_.showdown,
            "its hand is not played as the table's are");
    const std::vector<Chips> began = HandAccess::starting_stacks(*hand);
    for (const int seat : table_.in_play() ? table_.dealt_in_ : Seats()) {
      require(table_.stacks_[seat] == began[table_.place_of(seat)] && !table_.newcomers_.has(seat),
              "its seats are not those that its hand began with");
    }
  }

  const Value* saved_;
  Table table_;
};

std::string Table::to_json() const {
  const Seats all = Seats::first(seats());
  return object({
      {"format", name(kTableFormat[0])},
      {"version", number(kVersion)},
      {"rules", of_rules(rules())},
      {"seed", options_.seed ? of_word(*options_.seed) : "null"},
      {"dealer", name(kDealerNames.at(static_cast<std::size_t>(options_.dealer)))},
      {"showdown", name(kShowdownNames.at(static_cast<std::size_t>(options_.showdown)))},
      {"seats",
       list(all, [&](int seat) { return taken_.has(seat) ? number(stacks_[seat]) : "null"; })},
      {"added", list(all, [&](int seat) { return number(added_[seat]); })},
      {"sitting_out", of_seats(sitting_out_)},
      {"newcomers", of_seats(newcomers_)},
      {"busted", list(busted_, of_seats)},
      {"hand_number", number(hand_number_)},
      {"first_turn", number(first_turn_)},
      {"dealt_in", of_seats(dealt_in_)},
      {"hand", hand_ ? hand_->to_json() : "null"},
  });
}

Table Table::from_json(std::string_view text) {
  try {
    Value saved = Value::parse(text);
    require(!saved.has("deck"), "this is a saved hand, which Hand.from_json reads");
    (void)saved["format"].choice(kTableFormat);
    migrate_table(saved);
    return TableReader(saved).read();
  } catch (const Error& error) {
    throw Error(std::string("cannot restore the table: ") + error.what(), ErrorCode::bad_save);
  }
}

}  // namespace razz
