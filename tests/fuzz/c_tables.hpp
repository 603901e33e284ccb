#pragma once

// Calls that run a real table, or a hand as one would. Most are the step that is waited for.
#include <utility>

#include "c_input.hpp"

template <class Game>
struct Steps {
  razz_status (*save)(const Game*, char*, size_t, size_t*);
  razz_status (*waiting_for)(const Game*, razz_wait*);
  razz_status (*act)(Game*, int32_t, int32_t, int64_t);
  razz_status (*deal)(Game*, int32_t, int64_t);
  razz_status (*show)(Game*, int32_t, const uint8_t*, size_t, int64_t);
  razz_status (*muck)(Game*, int32_t, int64_t);
  razz_status (*forfeit)(Game*, int32_t);
};

inline constexpr Steps<razz_hand> kHandSteps{
    razz_hand_save, razz_hand_waiting_for, razz_hand_act_at, razz_hand_deal,
    razz_hand_show, razz_hand_muck,        razz_hand_forfeit};
inline constexpr Steps<razz_table> kTableSteps{
    razz_table_save, razz_table_waiting_for, razz_table_act,    razz_table_deal,
    razz_table_show, razz_table_muck,        razz_table_forfeit};

template <class Game>
razz_status take_a_step(Input& in, const Steps<Game>& steps, Game* game) {
  razz_wait wait{};
  ok(steps.waiting_for(game, in.sized(wait)));
  const std::int32_t seat = wait.seat < 0 || in.rarely() ? in.number(-1, 8) : wait.seat;
  const std::int64_t turn = in.rarely() ? in.chips(-1, 99) : wait.turn;
  if (in.byte() < 6) return steps.forfeit(game, in.number(0, 7));
  switch (in.rarely() ? in.number(1, 3) : wait.kind) {
    case RAZZ_WAIT_CARD:
      return steps.deal(game, in.byte() < 16 ? RAZZ_UNSEEN : in.number(0, 51), turn);
    case RAZZ_WAIT_ACTION:
      return steps.act(game, seat, in.byte() < 128 ? 1 : in.number(0, 2), turn);
    default: break;
  }
  if (in.byte() < 64) return steps.muck(game, seat, turn);
  const std::vector<std::uint8_t> cards = in.cards(in.rarely() ? 8 : in.byte() % 3);
  return steps.show(game, seat, in.or_null(cards.data()), cards.size(), turn);
}

template <class Game>
void take_steps(Input& in, const Steps<Game>& steps, Game* game) {
  for (int count = in.byte() % 48; count > 0; --count) {
    const std::string before = count % 8 == 0 ? saved_by(steps.save, game) : "";
    const bool done = ok(take_a_step(in, steps, game));
    require(before.empty() || done == (saved_by(steps.save, game) != before),
            "a refused step changed something");
  }
}

class Room {
 public:
  Room() = default;
  Room(const Room&) = delete;
  Room(Room&&) = delete;
  Room& operator=(const Room&) = delete;
  Room& operator=(Room&&) = delete;
  ~Room() { razz_table_free(table_); }

  void call(Input& in) {
    if (table_ == nullptr || in.byte() < 8) open(in);
    razz_table* const table = in.or_null(table_);
    const std::int32_t seat = in.number(0, 7);
    std::int64_t chips = in.chips(1, 200);
    razz_rules rules = rules_from(in);
    switch (in.byte() % 12) {
      case 0: ok(razz_table_sit(table, seat, chips)); break;
      case 1: ok(razz_table_add_chips(table, seat, chips)); break;
      case 2: ok((in.byte() < 64 ? razz_table_sit_out : razz_table_sit_in)(table, seat)); break;
      case 3: ok(razz_table_leave(table, seat, in.or_null(&chips))); break;
      case 4: ok(razz_table_time_out(table, in.chips(-1, -1))); break;
      case 5: look(in, table); break;
      case 6: restore(in); break;
      default:
        ok(razz_table_start_hand(table, in.byte() < 32 ? in.sized(rules) : nullptr));
        take_steps(in, kTableSteps, table);
    }
  }

  /// Null if there is none.
  razz_hand* hand(Input& in) const {
    razz_hand* copy = nullptr;
    ok(razz_table_hand(in.or_null(table_), in.or_null(&copy)));
    return copy;
  }

 private:
  void open(Input& in) {
    razz_rules rules = rules_from(in);
    razz_table_options options{.seed = in.byte(),
                               .seeded = 1,
                               .seats = in.number(2, 8),
                               .dealer = in.number(0, 1),
                               .showdown = in.number(0, 3)};
    razz_table* table = nullptr;
    if (!ok(razz_table_new(in.sized(rules), in.sized(options), in.or_null(&table)))) return;
    razz_table_free(std::exchange(table_, table));
    for (int players = 6; players > 0; --players) {
      ok(razz_table_sit(table, in.number(0, 7), in.chips(1, 200)));
    }
  }

  void restore(Input& in) {
    const std::string whole = saved_by(razz_table_save, table_);
    const std::string text = in.text(whole);
    razz_table* table = nullptr;
    if (!ok(razz_table_restore(in.or_null(text.data()), text.size(), in.or_null(&table)))) return;
    require(text != whole || saved_by(razz_table_save, table) == whole, "saving changed it");
    razz_table_free(std::exchange(table_, table));
  }

  static void look(Input& in, const razz_table* table) {
    razz_table_state state{};
    razz_rules rules{};
    razz_view view{};
    razz_event event{};
    std::vector<char> text(std::size_t{64} * in.byte());
    std::size_t length = 0;
    std::uint32_t seats = 0;
    ok(razz_table_read(table, in.sized(state)));
    ok(razz_table_rules(table, in.sized(rules)));
    ok(razz_table_busted(table, in.chips(0, 3), in.or_null(&seats)));
    ok(razz_table_event(table, in.number(-1, 7), in.chips(0, 60), in.sized(event)));
    ok(razz_table_view_json(table, in.number(-1, 7), text.data(), text.size(),
                            in.or_null(&length)));
    ok(razz_table_events_json(table, in.number(-1, 7), in.chips(0, 60), text.data(), text.size(),
                              in.or_null(&length)));
    razz_action_options options{};
    razz_result result{};
    ok(razz_table_action_options(table, in.sized(options)));
    ok(razz_table_result(table, in.sized(result)));
    razz_decide_options bot{.built_in = in.number(0, 3), .has_random = in.number(0, 1)};
    std::int32_t action = 0;
    ok(razz_table_decide(table, in.number(-1, 7), in.sized(bot), in.or_null(&action)));
    ok(razz_table_view(table, in.number(-1, 7), in.sized(view)));
    for (const razz_decision decision : std::span(view.decisions, view.decision_count)) {
      require(decision.seat < view.players, "a decision by no seat");
    }
  }

  razz_table* table_ = nullptr;
};

inline void play_tournaments(Input& in) {
  std::array rules{rules_from(in), rules_from(in)};
  rules[1].ante = rules[1].big_bet;  // so that they end soon
  const std::array<const razz_rules*, 2> levels{in.sized(rules[0]), in.sized(rules[1])};
  razz_tournament_options options{.runs = in.rarely() ? -1 : 2,
                                  .stack = in.rarely() ? -1 : 1 + in.byte() % 40,
                                  .hands_per_level = in.rarely() ? 0 : 3,
                                  .prizes = {1.0 * in.number(0, 9), 1.0 * in.number(0, 9)},
                                  .seeded = 1,
                                  .threads = 1,
                                  .players = in.number(2, 8)};
  for (std::int32_t& player : options.built_in) player = in.number(0, 3);
  razz_tournament_result result{};
  if (!ok(razz_tournament(in.or_null(levels.data()), in.rarely() ? 0 : 2, in.sized(options),
                          in.sized(result)))) {
    return;
  }
  if (result.size < sizeof result) return;  // only so much of it was written
  for (int player = 0; player < options.players; ++player) {
    std::int64_t finishes = 0;
    for (const std::int64_t count : result.places[player]) finishes += count;
    require(finishes == options.runs, "a player did not finish once a run");
  }
}
