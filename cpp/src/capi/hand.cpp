#include "razz/hand.hpp"

#include "capi/boundary.hpp"
#include "capi/handles.hpp"
#include "formats/fields.hpp"
#include "razz/players.hpp"
#include "system/text.hpp"

using namespace razz;
using namespace razz::capi;
using detail::check_range;

namespace {

const Hand& open(const razz_hand* hand) { return given(hand, "hand")->hand; }

void hand_over(Hand hand, razz_hand** out, const char* name) {
  razz_hand*& place = *given(out, name);
  place = new razz_hand{std::move(hand)};
}

Hand& change(razz_hand* hand) { return given(hand, "hand")->hand; }

}  // namespace

razz_status razz_default_rules(int64_t small_bet, razz_rules* rules) {
  return guard([&] {
    check_range("small_bet", small_bet, 2, kMaxBet);
    write(to_c(Rules{.small_bet = small_bet}), rules, "rules");
  });
}

razz_status razz_rules_json(const razz_rules* rules, char* text, size_t capacity, size_t* length) {
  return guard([&] {
    const Rules own = rules_from(rules);
    validate(own);
    write_text(detail::json::of_rules(own), text, capacity, length);
  });
}

razz_status razz_rules_from_json(const char* text, size_t length, razz_rules* rules) {
  return guard([&] {
    using namespace detail::json;
    write_rules(rules_with_defaults(Value::parse({given(text, "text"), length})), rules);
  });
}

razz_status razz_hand_new(const razz_rules* rules, const razz_hand_options* options,
                          razz_hand** hand) {
  return guard([&] {
    const razz_hand_options in = read(options, "options");
    check_range("players", in.players, 2, kMaxSeats);
    if (in.deck_count > kDeckSize) throw Error("deck_count is more than a deck");
    if (in.deck_count > 0) given(in.deck, "deck");
    HandOptions own{.rules = rules_from(rules),
                    .stacks = {in.stacks, in.stacks + in.players},
                    .seed = seed_if(in.seeded, in.seed),
                    .dealer = dealer_from(in.dealer),
                    .showdown = showdown_from(in.showdown, Showdown::all)};
    for (const Card card : std::span(in.deck, in.deck_count)) own.deck.push_back(card);
    if (in.antes != nullptr) own.antes.assign(in.antes, in.antes + in.players);
    hand_over(Hand::from_options(own), hand, "hand");
  });
}

razz_status razz_hand_copy(const razz_hand* hand, razz_hand** copy) {
  return guard([&] { hand_over(open(hand), copy, "copy"); });
}

// NOLINTNEXTLINE(misc-const-correctness): as the header declares it
void razz_hand_free(razz_hand* hand) { delete hand; }

razz_status razz_hand_rules(const razz_hand* hand, razz_rules* rules) {
  return guard([&] { write_rules(open(hand).view().rules(), rules); });
}

razz_status razz_hand_waiting_for(const razz_hand* hand, razz_wait* wait) {
  return guard([&] { write(to_c(open(hand).waiting_for(), open(hand).turn()), wait, "wait"); });
}

razz_status razz_hand_act(razz_hand* hand, int32_t seat, int32_t action) {
  return razz_hand_act_at(hand, seat, action, RAZZ_ANY_TURN);
}

razz_status razz_hand_act_at(razz_hand* hand, int32_t seat, int32_t action, int64_t turn) {
  return guard([&] {
    change(hand).act_at(detail::action_numbered(action),
                        seat == kNoSeat ? std::nullopt : std::optional<int>(seat), turn_from(turn));
  });
}

razz_status razz_hand_deal(razz_hand* hand, int32_t card, int64_t turn) {
  return guard([&] { change(hand).deal(card_from(card), turn_from(turn)); });
}

razz_status razz_hand_show(razz_hand* hand, int32_t seat, const uint8_t* cards, size_t count,
                           int64_t turn) {
  return guard([&] { change(hand).show(seat, shown_from(cards, count), turn_from(turn)); });
}

razz_status razz_hand_muck(razz_hand* hand, int32_t seat, int64_t turn) {
  return guard([&] { change(hand).muck(seat, turn_from(turn)); });
}

razz_status razz_hand_forfeit(razz_hand* hand, int32_t seat) {
  return guard([&] { change(hand).forfeit(seat); });
}

razz_status razz_hand_view(const razz_hand* hand, int32_t seat, razz_view* view) {
  return guard([&] { write(detail::c_view_of(open(hand).view(seat)), view, "view"); });
}

razz_status razz_hand_view_json(const razz_hand* hand, int32_t seat, char* text, size_t capacity,
                                size_t* length) {
  return guard([&] { write_text(to_json(open(hand).snapshot(seat)), text, capacity, length); });
}

razz_status razz_hand_sample(const razz_hand* hand, int32_t seat, uint64_t seed,
                             razz_hand** sample) {
  return guard([&] { hand_over(razz::sample(open(hand).snapshot(seat), seed), sample, "sample"); });
}

razz_status razz_view_migrate(const char* view, size_t view_length, char* text, size_t capacity,
                              size_t* length) {
  return guard([&] {
    const Snapshot own = Snapshot::from_json({given(view, "view"), view_length});
    write_text(to_json(own), text, capacity, length);
  });
}

razz_status razz_hand_event_count(const razz_hand* hand, size_t* count) {
  return guard([&] { *given(count, "count") = open(hand).events().size(); });
}

razz_status razz_hand_event(const razz_hand* hand, int32_t viewer, size_t index,
                            razz_event* event) {
  return guard([&] {
    check_range("viewer", viewer, RAZZ_DEALER, open(hand).view().players() - 1);
    if (index >= open(hand).events().size()) throw Error("there is no event with this index");
    Event seen = open(hand).events()[index];
    if (viewer != RAZZ_DEALER) detail::hide_down_cards(seen, viewer);
    write(to_c(seen), event, "event");
  });
}

razz_status razz_hand_events_json(const razz_hand* hand, int32_t seat, size_t since, char* text,
                                  size_t capacity, size_t* length) {
  return guard([&] {
    check_range("seat", seat, kNoSeat, open(hand).view().players() - 1);
    write_text(to_json(detail::events_seen(open(hand).events(), seat, since)), text, capacity,
               length);
  });
}

razz_status razz_hand_action_options(const razz_hand* hand, razz_action_options* options) {
  return guard([&] { write(to_c(open(hand).view().options()), options, "options"); });
}

razz_status razz_hand_result(const razz_hand* hand, razz_result* result) {
  return guard([&] { write(result_of(open(hand)), result, "result"); });
}

razz_status razz_hand_save(const razz_hand* hand, char* text, size_t capacity, size_t* length) {
  return guard([&] { write_text(open(hand).to_json(), text, capacity, length); });
}

razz_status razz_hand_restore(const char* text, size_t length, razz_hand** hand) {
  return guard([&] { hand_over(Hand::from_json({given(text, "text"), length}), hand, "hand"); });
}

razz_status razz_hand_decide(const razz_hand* hand, int32_t player, int32_t* action) {
  return guard([&] {
    const View view = open(hand).view(open(hand).view().actor());
    *given(action, "action") = static_cast<int32_t>(decide(detail::player_numbered(player), view));
  });
}
