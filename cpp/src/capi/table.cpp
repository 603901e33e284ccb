#include "razz/table.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "capi/boundary.hpp"
#include "capi/handles.hpp"
#include "razz/players.hpp"

using namespace razz;
using namespace razz::capi;

struct razz_table {
  Table table;
  // The hand's, in the table's seat numbers, for a view to point to. There is room for any hand's.
  std::vector<razz_decision> decisions;
};

namespace {

const Table& open(const razz_table* table) { return given(table, "table")->table; }

void list_decisions(razz_table& own) {
  own.decisions.clear();
  if (own.table.hand() == nullptr) return;
  const detail::SeatNumbers seats = detail::numbers_at_table(own.table.dealt_in());
  for (const auto [street, place, action] : own.table.hand()->view().decisions()) {
    own.decisions.push_back(
        {street, static_cast<std::uint8_t>(seats[place]), static_cast<std::uint8_t>(action)});
  }
}

template <class Work>
razz_status change(razz_table* table, Work work) {
  return guard([&] {
    work(given(table, "table")->table);
    list_decisions(*table);
  });
}

void hand_over(Table table, razz_table** out) {
  razz_table*& place = *given(out, "table");
  razz_table own{std::move(table), {}};
  own.decisions.reserve(detail::kMostDecisions + kMaxSeats);
  list_decisions(own);
  place = new razz_table(std::move(own));
}

razz_view view_of(const Snapshot& view, std::span<const razz_decision> decisions) {
  razz_view out{.pot = view.pot,
                .to_call = view.to_call,
                .raise_to = view.raise_to.value_or(0),
                .legal_actions = view.legal_actions.bits(),
                .actor = view.actor,
                .seat = view.seat,
                .players = view.players,
                .street = view.street,
                .wagers = view.wagers,
                .random = view.random,
                .hole = {kUnseen, kUnseen, kUnseen},
                .community = view.community.value_or(kUnseen),
                .decisions = decisions.data(),
                .decision_count = decisions.size()};
  std::ranges::copy(view.hole, out.hole);
  std::memset(out.boards, kUnseen, sizeof out.boards);
  for (int seat = 0; seat < view.players; ++seat) {
    out.stacks[seat] = view.empty_seats.has(seat) ? Chips{RAZZ_EMPTY_SEAT} : view.stacks[seat];
    out.bets[seat] = view.bets[seat];
    out.live[seat] = view.live.has(seat) ? 1 : 0;
    std::ranges::copy(view.boards[seat], out.boards[seat]);
  }
  return out;
}

int32_t action_at(const Snapshot& view, const razz_decide_options* options) {
  const razz_decide_options in = read(options, "options");
  if (!flag(in.has_random, "has_random") && in.random != 0) {
    throw Error("random is given, but has_random is 0");
  }
  const auto random = in.has_random == 1 ? std::optional(in.random) : std::nullopt;
  return static_cast<int32_t>(in.strategy == nullptr
                                  ? decide(detail::player_numbered(in.built_in), view, random)
                                  : decide(in.strategy->strategy, view, random,
                                           progress_from(in.progress, in.progress_context)));
}

}  // namespace

razz_status razz_table_new(const razz_rules* rules, const razz_table_options* options,
                           razz_table** table) {
  return guard([&] {
    const razz_table_options in = read(options, "options");
    hand_over(
        Table({rules_from(rules), in.seats == 0 ? kMaxSeats : in.seats, seed_if(in.seeded, in.seed),
               dealer_from(in.dealer), showdown_from(in.showdown, Showdown::ask)}),
        table);
  });
}

// NOLINTNEXTLINE(misc-const-correctness): as the header declares it
void razz_table_free(razz_table* table) { delete table; }

razz_status razz_table_sit(razz_table* table, int32_t seat, int64_t chips) {
  return change(table, [&](Table& own) { own.sit(seat, chips); });
}

razz_status razz_table_add_chips(razz_table* table, int32_t seat, int64_t chips) {
  return change(table, [&](Table& own) { own.add_chips(seat, chips); });
}

razz_status razz_table_sit_out(razz_table* table, int32_t seat) {
  return change(table, [&](Table& own) { own.sit_out(seat); });
}

razz_status razz_table_sit_in(razz_table* table, int32_t seat) {
  return change(table, [&](Table& own) { own.sit_in(seat); });
}

razz_status razz_table_leave(razz_table* table, int32_t seat, int64_t* chips) {
  return change(table, [&](Table& own) {
    int64_t& taken_away = *given(chips, "chips");
    taken_away = own.leave(seat);
  });
}

razz_status razz_table_start_hand(razz_table* table, const razz_rules* rules) {
  return change(table, [&](Table& own) {
    own.start_hand(rules == nullptr ? std::nullopt : std::optional(rules_from(rules)));
  });
}

razz_status razz_table_start_hand_with_antes(razz_table* table, const razz_rules* rules,
                                             const int64_t* antes) {
  return change(table, [&](Table& own) {
    const std::span by_seat(given(antes, "antes"), own.seats());
    own.start_hand(rules == nullptr ? std::nullopt : std::optional(rules_from(rules)),
                   {by_seat.begin(), by_seat.end()});
  });
}

razz_status razz_table_waiting_for(const razz_table* table, razz_wait* wait) {
  return guard([&] { write(to_c(open(table).waiting_for(), open(table).turn()), wait, "wait"); });
}

razz_status razz_table_act(razz_table* table, int32_t seat, int32_t action, int64_t turn) {
  return change(
      table, [&](Table& own) { own.act(detail::action_numbered(action), seat, turn_from(turn)); });
}

razz_status razz_table_deal(razz_table* table, int32_t card, int64_t turn) {
  return change(table, [&](Table& own) { own.deal(card_from(card), turn_from(turn)); });
}

razz_status razz_table_show(razz_table* table, int32_t seat, const uint8_t* cards, size_t count,
                            int64_t turn) {
  return change(table,
                [&](Table& own) { own.show(seat, shown_from(cards, count), turn_from(turn)); });
}

razz_status razz_table_muck(razz_table* table, int32_t seat, int64_t turn) {
  return change(table, [&](Table& own) { own.muck(seat, turn_from(turn)); });
}

razz_status razz_table_forfeit(razz_table* table, int32_t seat) {
  return change(table, [&](Table& own) { own.forfeit(seat); });
}

razz_status razz_table_time_out(razz_table* table, int64_t turn) {
  return change(table, [&](Table& own) { own.time_out(turn_from(turn)); });
}

razz_status razz_table_read(const razz_table* table, razz_table_state* state) {
  return guard([&] {
    const Table& own = open(table);
    razz_table_state out{.hand_number = own.hand_number(),
                         .event_count = own.hand() == nullptr ? 0 : own.hand()->events().size(),
                         .busted_count = own.busted().size(),
                         .seats = own.seats(),
                         .sitting_out = bits_of(own.sitting_out()),
                         .dealt_in = bits_of(own.dealt_in()),
                         .dealer = static_cast<int64_t>(own.dealer())};
    std::ranges::fill(out.stacks, RAZZ_EMPTY_SEAT);
    for (int seat = 0; seat < own.seats(); ++seat) {
      out.stacks[seat] = own.stack(seat).value_or(RAZZ_EMPTY_SEAT);
    }
    write(out, state, "state");
  });
}

razz_status razz_table_rules(const razz_table* table, razz_rules* rules) {
  return guard([&] { write_rules(open(table).rules(), rules); });
}

razz_status razz_table_busted(const razz_table* table, size_t index, uint32_t* seats) {
  return guard([&] {
    if (index >= open(table).busted().size()) throw Error("busted has no entry with this index");
    *given(seats, "seats") = bits_of(open(table).busted()[index]);
  });
}

razz_status razz_table_view(const razz_table* table, int32_t seat, razz_view* view) {
  return guard([&] {
    const Snapshot seen = open(table).view(seat);
    write(view_of(seen, table->decisions), view, "view");
  });
}

razz_status razz_table_view_json(const razz_table* table, int32_t seat, char* text, size_t capacity,
                                 size_t* length) {
  return guard([&] { write_text(to_json(open(table).view(seat)), text, capacity, length); });
}

razz_status razz_table_event(const razz_table* table, int32_t viewer, size_t index,
                             razz_event* event) {
  return guard([&] {
    const std::vector<Event> events = open(table).events(viewer, index);
    if (events.empty()) throw Error("there is no event with this index");
    write(to_c(events.front()), event, "event");
  });
}

razz_status razz_table_events_json(const razz_table* table, int32_t seat, size_t since, char* text,
                                   size_t capacity, size_t* length) {
  return guard(
      [&] { write_text(to_json(open(table).events(seat, since)), text, capacity, length); });
}

razz_status razz_table_action_options(const razz_table* table, razz_action_options* options) {
  return guard([&] {
    const Hand* hand = open(table).hand();
    write(to_c(hand == nullptr ? Options() : hand->view().options()), options, "options");
  });
}

razz_status razz_table_result(const razz_table* table, razz_result* result) {
  return guard([&] { write(result_of(open(table)), result, "result"); });
}

razz_status razz_table_decide(const razz_table* table, int32_t seat,
                              const razz_decide_options* options, int32_t* action) {
  return guard([&] {
    int32_t& chosen = *given(action, "action");
    chosen = action_at(open(table).view(seat), options);
  });
}

razz_status razz_view_decide(const char* view, size_t length, const razz_decide_options* options,
                             int32_t* action) {
  return guard([&] {
    int32_t& chosen = *given(action, "action");
    chosen = action_at(Snapshot::from_json({given(view, "view"), length}), options);
  });
}

razz_status razz_table_hand(const razz_table* table, razz_hand** hand) {
  return guard([&] {
    razz_hand*& place = *given(hand, "hand");
    if (open(table).hand() == nullptr) throw Error("no hand has been started", ErrorCode::no_hand);
    place = new razz_hand{*open(table).hand()};
  });
}

razz_status razz_table_save(const razz_table* table, char* text, size_t capacity, size_t* length) {
  return guard([&] { write_text(open(table).to_json(), text, capacity, length); });
}

razz_status razz_table_restore(const char* text, size_t length, razz_table** table) {
  return guard([&] { hand_over(Table::from_json({given(text, "text"), length}), table); });
}
