/* The C interface of razz: C99, with a stable ABI.
 *
 * A function that can fail returns a status, and razz_last_error then says why. A failure changes
 * no hand or table and writes no result, unless the function says otherwise. No pointer argument
 * may be null, unless the function says so.
 *
 * Before passing a struct, in or out, set its `size` to sizeof it. The library reads and writes
 * what that size covers, and takes the rest as zero. Zero means the default, so later releases can
 * add fields at the end. An options struct needs any `players` that it has, a hand's its `stacks`,
 * a simulation's its `hands`, the solver's its `pot` and a tournament's its `runs`, `stack` and
 * `hands_per_level`. In razz_rules, zero is itself a value of `ante` and of `rake_cap`.
 *
 * Text is UTF-8. A function that writes text sets *length to its length, without the final zero,
 * even when it returns RAZZ_TOO_SMALL. To ask for the length alone, pass NULL and a capacity of 0.
 */
#ifndef RAZZ_RAZZ_H
#define RAZZ_RAZZ_H

/* NOLINTBEGIN(modernize-*, performance-enum-size, readability-enum-initial-value): this is C */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(RAZZ_BUILDING_C)
#define RAZZ_API __declspec(dllexport)
#elif defined(_WIN32)
#define RAZZ_API __declspec(dllimport)
#elif defined(__GNUC__)
#define RAZZ_API __attribute__((visibility("default")))
#else
#define RAZZ_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t razz_status;
enum {
  RAZZ_OK = 0,
  RAZZ_BAD_ARGUMENT = 1,
  RAZZ_ILLEGAL_ACTION = 2,
  RAZZ_TOO_SMALL = 3,     /* the buffer is */
  RAZZ_PLAYER_FAILED = 4, /* the message names the player, the hand and the seed */
  RAZZ_STOPPED = 5,       /* by the progress function */
  RAZZ_OUT_OF_MEMORY = 6,
  RAZZ_SYSTEM_ERROR = 7
};

enum { RAZZ_MAX_SEATS = 8, RAZZ_DECK_SIZE = 52, RAZZ_UNSEEN = 255, RAZZ_NO_SEAT = -1 };

/* Such as "0.2.0". */
RAZZ_API const char* razz_version(void);
/* Why this thread's last failed call failed. It is valid until the next one fails. */
RAZZ_API const char* razz_last_error(void);
/* The kind of that failure, for a program to act on. Messages may be reworded, but these stay:
 * "bad_argument", "bad_save", "out_of_memory", "player_failed", "illegal_action", "stale_turn",
 * "not_your_turn", "not_in_hand", "no_hand", "hand_in_play", "seat_taken", "seat_empty",
 * "too_few_players", "too_small", "stopped" and "system_error". */
RAZZ_API const char* razz_last_error_code(void);
/* The instruction set in use: "avx512", "avx2", "neon", "simd128" or "scalar". */
RAZZ_API razz_status razz_backend(char* text, size_t capacity, size_t* length);

/* Long work calls one now and then, on the calling thread. It returns 0 to go on, and anything else
 * to stop the work. It must return: no longjmp. */
typedef int32_t (*razz_progress_fn)(int64_t done, int64_t total, void* context);

/* ---- Cards and ranking ---- */

/* A card is 4 * rank + suit, with ranks 23456789TJQKA and suits cdhs: 2c is 0 and As is 51.
 * Parsing sets *count even when it returns RAZZ_TOO_SMALL. */
RAZZ_API razz_status razz_parse_cards(const char* text, uint8_t* cards, size_t capacity,
                                      size_t* count);
/* The same, but suits may be left out, as in "A2345KK". Such a card gets one that is free. */
RAZZ_API razz_status razz_parse_ranks(const char* text, uint8_t* cards, size_t capacity,
                                      size_t* count);
RAZZ_API razz_status razz_format_cards(const uint8_t* cards, size_t count, char* text,
                                       size_t capacity, size_t* length);

/* The best five of 5 to 7 cards, from 1 (5-4-3-2-A) to 6175 (K-K-K-K-Q). Lower wins. */
RAZZ_API razz_status razz_evaluate(const uint8_t* cards, size_t count, uint16_t* low);
/* Orders boards of 1 to 4 up-cards. Lower is better among boards of one size. */
RAZZ_API razz_status razz_evaluate_board(const uint8_t* cards, size_t count, uint32_t* value);
/* Such as "7-5-4-2-A". */
RAZZ_API razz_status razz_describe(int32_t low, char* text, size_t capacity, size_t* length);
/* Ranks `rows` rows of `width` cards, which lie end to end. With 0 threads it uses every CPU.
 * After a failure, `lows` holds nothing of use. */
RAZZ_API razz_status razz_evaluate_batch(const uint8_t* cards, size_t rows, int32_t width,
                                         uint16_t* lows, int32_t threads);

/* ---- Rules ---- */

enum { RAZZ_TIE_LOW_SUIT = 0, RAZZ_TIE_HIGH_SUIT = 1, RAZZ_TIE_SEAT = 2 };
enum { RAZZ_ODD_LOW_CARD = 0, RAZZ_ODD_HIGH_CARD = 1, RAZZ_ODD_SEAT = 2 };
/* Whether the next player must bring in when the highest card is all-in, or may fold instead. */
enum { RAZZ_PASSED_BRING_IN_MUST = 0, RAZZ_PASSED_BRING_IN_OPTIONAL = 1 };

typedef struct razz_rules {
  size_t size;
  int64_t small_bet;
  int64_t big_bet;
  int64_t ante;
  int64_t bring_in;
  int64_t rake_cap; /* -1 for none */
  int32_t rake_bps;
  int32_t max_bets;
  int32_t uncapped_heads_up; /* a flag: here and below, 0 or 1 */
  int32_t tie_break;
  int32_t odd_chip;
  int32_t deck_reserve;
  int32_t free_fold; /* a flag */
  int32_t reserved;  /* 0 */
  int64_t chip;      /* the stakes are multiples of it */
  int64_t passed_bring_in;
} razz_rules;

/* Fills in the default rules for this small bet. */
RAZZ_API razz_status razz_default_rules(int64_t small_bet, razz_rules* rules);
/* As in a view's JSON. In reading, a field that is missing or null takes its default. */
RAZZ_API razz_status razz_rules_json(const razz_rules* rules, char* text, size_t capacity,
                                     size_t* length);
RAZZ_API razz_status razz_rules_from_json(const char* text, size_t length, razz_rules* rules);

/* ---- One hand ---- */

enum { RAZZ_FOLD = 0, RAZZ_CALL = 1, RAZZ_RAISE = 2 };

/* Whether a hand deals from its own deck, or waits to be told each card. */
enum { RAZZ_DEAL_AUTO = 0, RAZZ_DEAL_MANUAL = 1 };
/* With ALL, every live hand is shown. With the others each player shows or mucks, but ASK turns all
 * the hands up once a player is all-in and no more betting is possible, and CASH asks those who
 * play for a side pot first. The default is ALL for a hand, and ASK for a table. */
enum {
  RAZZ_SHOWDOWN_DEFAULT = 0,
  RAZZ_SHOWDOWN_ALL = 1,
  RAZZ_SHOWDOWN_ASK = 2,
  RAZZ_SHOWDOWN_CASH = 3
};

/* One thread may change a hand at a time, or any number may read it. */
typedef struct razz_hand razz_hand;

typedef struct razz_hand_options {
  size_t size;
  int64_t stacks[RAZZ_MAX_SEATS];
  uint64_t seed;
  /* A flag. With 0, the cards come from the system's secure generator, as real-money play needs. */
  int32_t seeded;
  int32_t players;
  const uint8_t* deck; /* the first `deck_count` cards in dealing order; may be NULL if none */
  size_t deck_count;
  int32_t dealer;
  int32_t showdown;
  const int64_t* antes; /* dead money, one for each player; or NULL for the rules' ante */
} razz_hand_options;

/* Posts the antes and goes on up to the first step that it waits for. */
RAZZ_API razz_status razz_hand_new(const razz_rules* rules, const razz_hand_options* options,
                                   razz_hand** hand);
RAZZ_API razz_status razz_hand_copy(const razz_hand* hand, razz_hand** copy);
/* Does nothing with NULL. */
RAZZ_API void razz_hand_free(razz_hand* hand);
RAZZ_API razz_status razz_hand_rules(const razz_hand* hand, razz_rules* rules);

/* `seat` must be the actor, or RAZZ_NO_SEAT for whoever that is. */
RAZZ_API razz_status razz_hand_act(razz_hand* hand, int32_t seat, int32_t action);

enum { RAZZ_WAIT_NONE = 0, RAZZ_WAIT_CARD = 1, RAZZ_WAIT_ACTION = 2, RAZZ_WAIT_SHOW = 3 };

/* The step that is waited for. */
typedef struct razz_wait {
  size_t size;
  int64_t turn; /* names the step, so that a late or repeated call cannot take the next one */
  int32_t kind;
  /* RAZZ_NO_SEAT for the community card, or if an unseen up-card leaves the opener in doubt. */
  int32_t seat;
} razz_wait;

RAZZ_API razz_status razz_hand_waiting_for(const razz_hand* hand, razz_wait* wait);

/* Wherever a call takes a turn, it must be the current one or this. */
enum { RAZZ_ANY_TURN = -1 };

RAZZ_API razz_status razz_hand_act_at(razz_hand* hand, int32_t seat, int32_t action, int64_t turn);
/* The card may be RAZZ_UNSEEN. */
RAZZ_API razz_status razz_hand_deal(razz_hand* hand, int32_t card, int64_t turn);
/* `cards` must name any that were dealt unseen. With a `count` of 0 it may be NULL. */
RAZZ_API razz_status razz_hand_show(razz_hand* hand, int32_t seat, const uint8_t* cards,
                                    size_t count, int64_t turn);
RAZZ_API razz_status razz_hand_muck(razz_hand* hand, int32_t seat, int64_t turn);
/* Gives up a live hand, in or out of turn. */
RAZZ_API razz_status razz_hand_forfeit(razz_hand* hand, int32_t seat);

/* One step of a hand's betting. A forfeit is listed as a fold. */
typedef struct razz_decision {
  uint8_t street;
  uint8_t seat;
  uint8_t action;
} razz_decision;

/* All that one seat may know. A place with no card holds RAZZ_UNSEEN. */
typedef struct razz_view {
  size_t size;
  int64_t pot;
  int64_t stacks[RAZZ_MAX_SEATS];
  int64_t bets[RAZZ_MAX_SEATS]; /* on this street */
  int64_t to_call;              /* this and the next two describe the actor */
  int64_t raise_to;             /* 0 if a raise is illegal */
  uint32_t legal_actions;       /* bit n: action n is legal */
  int32_t actor;                /* RAZZ_NO_SEAT when nobody is to act */
  int32_t seat;
  int32_t players;
  int32_t street;
  int32_t wagers; /* full ones, on this street */
  double random;  /* uniform in [0, 1), and new for each of this seat's decisions */
  uint8_t hole[3];
  uint8_t community;
  uint8_t boards[RAZZ_MAX_SEATS][4];
  uint8_t live[RAZZ_MAX_SEATS];
  uint8_t reserved[4];
  /* The betting so far, in order. It lasts until the next action, or until the hand is freed. */
  const razz_decision* decisions;
  size_t decision_count;
} razz_view;

/* In these three, RAZZ_NO_SEAT is a spectator. The JSON has the view's events too. */
RAZZ_API razz_status razz_hand_view(const razz_hand* hand, int32_t seat, razz_view* view);
RAZZ_API razz_status razz_hand_view_json(const razz_hand* hand, int32_t seat, char* text,
                                         size_t capacity, size_t* length);
/* A new hand that agrees with the seat's view, with every hidden card drawn again. */
RAZZ_API razz_status razz_hand_sample(const razz_hand* hand, int32_t seat, uint64_t seed,
                                      razz_hand** sample);
/* Checks a view's JSON, of any version, and writes it in the current one. */
RAZZ_API razz_status razz_view_migrate(const char* view, size_t view_length, char* text,
                                       size_t capacity, size_t* length);

enum {
  RAZZ_EVENT_ANTE = 0,
  RAZZ_EVENT_DEAL = 1,
  RAZZ_EVENT_BRING_IN = 2,
  RAZZ_EVENT_CHECK = 3,
  RAZZ_EVENT_CALL = 4,
  RAZZ_EVENT_BET = 5,
  RAZZ_EVENT_COMPLETE = 6,
  RAZZ_EVENT_RAISE = 7,
  RAZZ_EVENT_FOLD = 8,
  RAZZ_EVENT_RETURN = 9,
  RAZZ_EVENT_SHOW = 10,
  RAZZ_EVENT_AWARD = 11,
  RAZZ_EVENT_MUCK = 12,
  RAZZ_EVENT_FORFEIT = 13
};

typedef struct razz_event {
  size_t size;
  int64_t amount; /* the chips moved */
  int32_t kind;
  int32_t street;
  int32_t seat; /* RAZZ_NO_SEAT for the community card */
  int32_t card_count;
  uint8_t cards[8];
} razz_event;

enum { RAZZ_DEALER = -2 };

RAZZ_API razz_status razz_hand_event_count(const razz_hand* hand, size_t* count);
/* As `viewer` saw it: a seat, RAZZ_NO_SEAT for a spectator, or RAZZ_DEALER, who sees every card. */
RAZZ_API razz_status razz_hand_event(const razz_hand* hand, int32_t viewer, size_t index,
                                     razz_event* event);
/* A seat's or a spectator's events from number `since` on, as a list like that in a view's JSON. */
RAZZ_API razz_status razz_hand_events_json(const razz_hand* hand, int32_t seat, size_t since,
                                           char* text, size_t capacity, size_t* length);

/* The actor's legal actions, in order, as buttons would put them. */
typedef struct razz_action_options {
  size_t size;
  int64_t cost[3]; /* the chips that it puts in */
  int32_t action[3];
  int32_t verb[3];   /* the kind of event that it makes, such as RAZZ_EVENT_COMPLETE */
  int32_t all_in[3]; /* a flag */
  int32_t count;     /* 0 when nobody is to act */
} razz_action_options;

RAZZ_API razz_status razz_hand_action_options(const razz_hand* hand, razz_action_options* options);

/* All 0 until the hand is over. */
typedef struct razz_result {
  size_t size;
  int32_t is_over;
  int32_t pot_count; /* the main pot is first */
  int64_t payoffs[RAZZ_MAX_SEATS];
  int64_t rake;
  int64_t pot_amounts[RAZZ_MAX_SEATS]; /* before rake */
  int64_t pot_rakes[RAZZ_MAX_SEATS];
  uint32_t pot_seats[RAZZ_MAX_SEATS]; /* bit n: seat n played for it */
  uint32_t pot_winners[RAZZ_MAX_SEATS];
  int32_t showdown_order[RAZZ_MAX_SEATS];
  int32_t showdown_count;
  int32_t reserved;
} razz_result;

RAZZ_API razz_status razz_hand_result(const razz_hand* hand, razz_result* result);

/* The saved form is JSON, the same in every language. It holds every hidden card, and those still
 * to come: never send it to a player. */
RAZZ_API razz_status razz_hand_save(const razz_hand* hand, char* text, size_t capacity,
                                    size_t* length);
RAZZ_API razz_status razz_hand_restore(const char* text, size_t length, razz_hand** hand);

/* ---- A table ---- */

/* Seats and their chips, from hand to hand. It speaks in its own seat numbers, gaps and all. One
 * thread may change a table at a time, or any number may read it. */
typedef struct razz_table razz_table;

typedef struct razz_table_options {
  size_t size;
  uint64_t seed;
  int32_t seeded; /* as for a hand */
  int32_t seats;  /* 0 for RAZZ_MAX_SEATS */
  int32_t dealer;
  int32_t showdown;
} razz_table_options;

RAZZ_API razz_status razz_table_new(const razz_rules* rules, const razz_table_options* options,
                                    razz_table** table);
/* Does nothing with NULL. */
RAZZ_API void razz_table_free(razz_table* table);

RAZZ_API razz_status razz_table_sit(razz_table* table, int32_t seat, int64_t chips);
/* In mid-hand, they count from the hand's end. */
RAZZ_API razz_status razz_table_add_chips(razz_table* table, int32_t seat, int64_t chips);
/* These two count from the next hand. */
RAZZ_API razz_status razz_table_sit_out(razz_table* table, int32_t seat);
RAZZ_API razz_status razz_table_sit_in(razz_table* table, int32_t seat);
/* Gives the player's chips. A seat that was dealt in cannot leave until the hand is over. */
RAZZ_API razz_status razz_table_leave(razz_table* table, int32_t seat, int64_t* chips);

/* Deals in those who have chips and are not sitting out. `rules` may be NULL; new ones stay. */
RAZZ_API razz_status razz_table_start_hand(razz_table* table, const razz_rules* rules);
/* The same, with this hand's antes: dead money, one for each of the table's seats. */
RAZZ_API razz_status razz_table_start_hand_with_antes(razz_table* table, const razz_rules* rules,
                                                      const int64_t* antes);

/* As for a hand, but the seat must be given, and the turn rises for the table's whole life. */
RAZZ_API razz_status razz_table_waiting_for(const razz_table* table, razz_wait* wait);
RAZZ_API razz_status razz_table_act(razz_table* table, int32_t seat, int32_t action, int64_t turn);
RAZZ_API razz_status razz_table_deal(razz_table* table, int32_t card, int64_t turn);
RAZZ_API razz_status razz_table_show(razz_table* table, int32_t seat, const uint8_t* cards,
                                     size_t count, int64_t turn);
RAZZ_API razz_status razz_table_muck(razz_table* table, int32_t seat, int64_t turn);
RAZZ_API razz_status razz_table_forfeit(razz_table* table, int32_t seat);
/* Checks or posts a bring-in that is owed, else folds. At a showdown it shows, or mucks unseen
 * cards. */
RAZZ_API razz_status razz_table_time_out(razz_table* table, int64_t turn);

/* The stack of a seat that nobody has, here and in a table's view. */
enum { RAZZ_EMPTY_SEAT = -1 };

typedef struct razz_table_state {
  size_t size;
  int64_t stacks[RAZZ_MAX_SEATS];
  int64_t hand_number; /* of the current or last hand, from 1 */
  size_t event_count;  /* of that hand */
  size_t busted_count;
  int32_t seats;
  uint32_t sitting_out; /* bit n: seat n */
  uint32_t dealt_in;
  int32_t reserved;
  int64_t dealer; /* RAZZ_DEAL_AUTO or RAZZ_DEAL_MANUAL */
} razz_table_state;

RAZZ_API razz_status razz_table_read(const razz_table* table, razz_table_state* state);
RAZZ_API razz_status razz_table_rules(const razz_table* table, razz_rules* rules);
/* Who went broke, in order: bit n of *seats is set for each seat n of those who went together. */
RAZZ_API razz_status razz_table_busted(const razz_table* table, size_t index, uint32_t* seats);

/* In these four, RAZZ_NO_SEAT is a spectator. So is an empty seat, or one that was taken after
 * the hand began. */
RAZZ_API razz_status razz_table_view(const razz_table* table, int32_t seat, razz_view* view);
RAZZ_API razz_status razz_table_view_json(const razz_table* table, int32_t seat, char* text,
                                          size_t capacity, size_t* length);
RAZZ_API razz_status razz_table_event(const razz_table* table, int32_t viewer, size_t index,
                                      razz_event* event);
RAZZ_API razz_status razz_table_events_json(const razz_table* table, int32_t seat, size_t since,
                                            char* text, size_t capacity, size_t* length);
RAZZ_API razz_status razz_table_action_options(const razz_table* table,
                                               razz_action_options* options);
/* Of the current or last hand, by the table's seats. One that was not dealt in has a payoff of 0.
 */
RAZZ_API razz_status razz_table_result(const razz_table* table, razz_result* result);
/* A copy of that hand. It holds every card, and numbers the seats that were dealt in afresh. */
RAZZ_API razz_status razz_table_hand(const razz_table* table, razz_hand** hand);

/* As for a hand. The saved form holds every hidden card, and any seed. */
RAZZ_API razz_status razz_table_save(const razz_table* table, char* text, size_t capacity,
                                     size_t* length);
RAZZ_API razz_status razz_table_restore(const char* text, size_t length, razz_table** table);

/* ---- Equity ---- */

enum { RAZZ_METHOD_AUTO = 0, RAZZ_METHOD_EXACT = 1, RAZZ_METHOD_SAMPLE = 2 };

typedef struct razz_equity_options {
  size_t size;
  const char* dead; /* this and the next may be NULL */
  const char* community;
  int64_t samples;
  uint64_t seed;
  int32_t seeded;
  int32_t method;
  int32_t threads;
  int32_t reserved; /* 0 */
  /* Told the samples done and in all, which are 0 while it counts exactly; may be NULL. */
  razz_progress_fn progress;
  void* progress_context;
} razz_equity_options;

typedef struct razz_equity_result {
  size_t size;
  double equity[RAZZ_MAX_SEATS];
  double win[RAZZ_MAX_SEATS];
  double tie[RAZZ_MAX_SEATS];
  double standard_error[RAZZ_MAX_SEATS];
  int64_t samples; /* 0 if the answer is exact */
  uint64_t seed;
} razz_equity_result;

/* Each hand is written as "A23", "(xx)8" or "([A-8][A-8]!)5". */
RAZZ_API razz_status razz_equity(const char* const* hands, int32_t players,
                                 const razz_equity_options* options, razz_equity_result* result);

/* ---- Ranges and draws ---- */

/* Two hole cards have one of RAZZ_HOLES pairs of ranks: AA, A2, ... AK, 22, ... KK. */
enum { RAZZ_HOLES = 91, RAZZ_WORST_LOW = 6175 };

/* Between RAZZ_HOLES weights and what goes in a hand's first parentheses, such as "8-8-!". `door`
 * is the first up-card, and may be NULL. */
RAZZ_API razz_status razz_parse_range(const char* text, const char* door, double* weights);
RAZZ_API razz_status razz_format_range(const double* weights, char* text, size_t capacity,
                                       size_t* length);

/* The exact chance of each final low for one hand. `chances` has RAZZ_WORST_LOW + 1 places, by low.
 * `dead` may be NULL. */
RAZZ_API razz_status razz_lows(const char* hand, const char* dead, double* chances);
/* From those: the chance of this low or a better one. "8" is any eight, and "86" any eight-six. */
RAZZ_API razz_status razz_lows_at_most(const double* chances, const char* low, double* chance);

/* ---- Simulation ---- */

enum {
  RAZZ_PLAYER_CALLER = 0,
  RAZZ_PLAYER_RANDOM = 1,
  RAZZ_PLAYER_TIGHT = 2,
  RAZZ_PLAYER_LOOSE = 3,
  RAZZ_PLAYER_EQUITY = 4
};

/* The action that a built-in player would take now, from the actor's view alone. */
RAZZ_API razz_status razz_hand_decide(const razz_hand* hand, int32_t player, int32_t* action);

/* Returns a legal action; anything else stops the run. Unless `threads` is 1, it is called from
 * several threads at once. It must return: no longjmp. */
typedef int32_t (*razz_decide_fn)(const razz_view* view, void* context);

/* See "Strategies" below. */
typedef struct razz_strategy razz_strategy;

/* What hands can be sorted by: all that player 0 sees before any action. A rank is from 1 for the
 * ace to 13 for the king. */
enum {
  RAZZ_BY_HOLE = 1,        /* the place of its two hole cards among the RAZZ_HOLES */
  RAZZ_BY_DOOR = 2,        /* a rank */
  RAZZ_BY_LOW = 3,         /* the highest rank of its three cards, or 14 if they pair */
  RAZZ_BY_POSITION = 4,    /* 0 for the bring-in, and then in order of acting */
  RAZZ_BY_LOWER_DOORS = 5, /* how many opponents show a lower rank */
  RAZZ_BY_OUTS = 6         /* the unseen cards that would give it a new rank up to the eight */
};

/* Player 0's part in the hands that have one key. The library sets its size. */
typedef struct razz_group {
  size_t size;
  int64_t hands;
  int64_t net;
  double big_bets_per_100;
  double ci95;
  int64_t entered;
  int64_t reached_showdown;
  int64_t won;
  int32_t key[4]; /* a number for each of `by`, and then 0 */
} razz_group;

typedef void (*razz_group_fn)(const razz_group* group, void* context);

typedef struct razz_simulation_options {
  size_t size;
  int64_t hands;
  int64_t first_hand;
  int64_t stacks[RAZZ_MAX_SEATS]; /* all 0 for one chip more than a hand can cost */
  uint64_t seed;
  int32_t seeded;
  int32_t duplicate; /* a flag */
  int32_t threads;
  int32_t players;
  int32_t built_in[RAZZ_MAX_SEATS]; /* who plays where `decide` is NULL */
  razz_decide_fn decide[RAZZ_MAX_SEATS];
  void* context[RAZZ_MAX_SEATS];
  razz_progress_fn progress; /* may be NULL */
  void* progress_context;
  const razz_strategy* strategy[RAZZ_MAX_SEATS]; /* where not NULL, it plays in place of those */
  const char* cards[RAZZ_MAX_SEATS]; /* a player's first cards, such as "(A2)3"; or NULL */
  int32_t by[4];                     /* up to three of RAZZ_BY_*, and then 0 */
  /* With `by`: once the run is over, it is given each group that occurred, in order. */
  razz_group_fn group;
  void* group_context;
} razz_simulation_options;

typedef struct razz_simulation_result {
  size_t size;
  int64_t hands;
  uint64_t seed;
  int64_t actions;
  int64_t showdowns;
  int64_t rake;
  int64_t net[RAZZ_MAX_SEATS];
  double big_bets_per_100[RAZZ_MAX_SEATS];
  double ci95[RAZZ_MAX_SEATS];
  int64_t entered[RAZZ_MAX_SEATS];
  int64_t reached_showdown[RAZZ_MAX_SEATS];
  int64_t won[RAZZ_MAX_SEATS];
  double std_dev[RAZZ_MAX_SEATS]; /* in big bets per 100 hands; 0 for a duplicate match */
} razz_simulation_result;

RAZZ_API razz_status razz_simulate(const razz_rules* rules, const razz_simulation_options* options,
                                   razz_simulation_result* result);

/* ---- Tournaments ---- */

typedef struct razz_tournament_options {
  size_t size;
  int64_t runs;
  int64_t stack; /* what each player begins with */
  int64_t hands_per_level;
  double prizes[RAZZ_MAX_SEATS]; /* from first place; if all are 0, the winner gets 1 */
  uint64_t seed;
  int32_t seeded;
  int32_t threads;
  int32_t players;  /* who are given as for a simulation */
  int32_t reserved; /* 0 */
  int32_t built_in[RAZZ_MAX_SEATS];
  razz_decide_fn decide[RAZZ_MAX_SEATS];
  void* context[RAZZ_MAX_SEATS];
  const razz_strategy* strategy[RAZZ_MAX_SEATS];
  razz_progress_fn progress; /* told the runs done and in all; may be NULL */
  void* progress_context;
  int64_t stacks[RAZZ_MAX_SEATS]; /* one for each player, if `stack` is 0 */
} razz_tournament_options;

typedef struct razz_tournament_result {
  size_t size;
  int64_t runs;
  uint64_t seed;
  int64_t hands;
  int64_t places[RAZZ_MAX_SEATS][RAZZ_MAX_SEATS]; /* by player: how often first, second and so on */
  double prize[RAZZ_MAX_SEATS];                   /* the mean of a run */
  double ci95[RAZZ_MAX_SEATS];
} razz_tournament_result;

/* Plays one-table tournaments to the end, with the seats drawn afresh for each. `levels` points to
 * each level's rules in turn, and the last stays. */
RAZZ_API razz_status razz_tournament(const razz_rules* const* levels, size_t level_count,
                                     const razz_tournament_options* options,
                                     razz_tournament_result* result);

/* Each player's expected prize, by the Malmuth-Harville model. `stacks` and `expected` each have
 * `players` places, which is at most 16. The prizes are from first place. */
RAZZ_API razz_status razz_icm(const int64_t* stacks, size_t players, const double* prizes,
                              size_t prize_count, double* expected);

/* ---- Solving ---- */

/* A grid has a row for each two hole cards: the numbers to fold, to call and to raise. On seventh
 * street each of those has 13 rows, by the last card's rank from ace to king. */
enum { RAZZ_MAX_ROWS = 13 * RAZZ_HOLES };

/* Any number of threads may read one. */
typedef struct razz_solution razz_solution;

/* Fixes how the actor plays at a line. A row of NaN stays free. */
typedef struct razz_lock {
  const char* line;
  const char* cards; /* of sixth street, from fifth; with NULL, it holds for them all */
  const float* grid;
  size_t rows;
} razz_lock;

/* EXACT solves the rest of the hand, from fifth street on. NETWORK solves one street's betting, up
 * to fifth, and estimates what its endings are worth. AUTO is exact where it can be. */
enum { RAZZ_SOLVE_AUTO = 0, RAZZ_SOLVE_EXACT = 1, RAZZ_SOLVE_NETWORK = 2 };

typedef struct razz_solve_options {
  size_t size;
  int64_t pot;       /* what is in already */
  int64_t stacks[2]; /* what is behind; both 0 for enough */
  const char* dead;  /* may be NULL */
  double accuracy;   /* as a part of the pot; 0 for 0.001 */
  const razz_lock* locks;
  size_t lock_count;
  razz_progress_fn progress; /* told the iterations done and expected; may be NULL */
  void* progress_context;
  int32_t threads;
  int32_t method;
} razz_solve_options;

/* Solves a hand between two `hands`, from the start of a street's betting. Each is written as in
 * "(8-8-!)5 K 7 2". */
RAZZ_API razz_status razz_solve(const char* const* hands, const razz_rules* rules,
                                const razz_solve_options* options, razz_solution** solution);
/* What that would take, found without allocating it. `memory` is in bytes. */
RAZZ_API razz_status razz_tree_size(const char* const* hands, const razz_rules* rules,
                                    const razz_solve_options* options, int64_t* decisions,
                                    int64_t* memory);
/* Does nothing with NULL. */
RAZZ_API void razz_solution_free(razz_solution* solution);

typedef struct razz_solve_result {
  size_t size;
  double values[2]; /* the chips that each hand expects to win, less what it has yet to put in */
  double exploitability; /* the mean gain of the two best responses, in chips; NaN by network */
  int64_t iterations;
  int32_t converged; /* a flag: 0 if rake or rounding stopped it short of its accuracy */
  int32_t method;    /* exact or network */
} razz_solve_result;

RAZZ_API razz_status razz_solution_result(const razz_solution* solution, razz_solve_result* result);

/* Cards that cannot be held have NaN in the grids, and no weight. */
typedef struct razz_solution_node {
  size_t size;
  int64_t pot;
  int32_t actor;
  int32_t street;
  uint32_t legal_actions; /* bit n: action n is legal */
  int32_t rows;           /* how many are in use */
  float strategy[RAZZ_MAX_ROWS][3];
  float action_values[RAZZ_MAX_ROWS][3]; /* in chips from here on; NaN where illegal */
  double ranges[2][RAZZ_MAX_ROWS];       /* each hand's weights on getting here */
} razz_solution_node;

/* The decision after a line, such as "r c / c". `cards` are the up-cards that it goes past, or
 * NULL: each street's two, the first hand's first. A network's solution solves those streets now.
 */
RAZZ_API razz_status razz_solution_at(const razz_solution* solution, const char* line,
                                      const char* cards, razz_solution_node* node);

/* The saved form is binary, and the same in every language. Saving sets *length as for text. */
RAZZ_API razz_status razz_solution_save(const razz_solution* solution, void* bytes, size_t capacity,
                                        size_t* length);
RAZZ_API razz_status razz_solution_load(const void* bytes, size_t length, razz_solution** solution);

/* ---- Strategies ---- */

/* A razz_strategy plays whole hands. It never changes, and any number of threads may use it. The
 * expert is a file that is installed with the library: read it, and load its bytes. The saved form
 * is the same in every language. Saving sets *length as for text. */
RAZZ_API razz_status razz_strategy_load(const void* bytes, size_t length, razz_strategy** strategy);
RAZZ_API razz_status razz_strategy_save(const razz_strategy* strategy, void* bytes, size_t capacity,
                                        size_t* length);
/* A new strategy, which solves the rest of a hand once sixth or seventh street begins heads-up.
 * `accuracy` is a part of the pot; 0 for 0.005. */
RAZZ_API razz_status razz_strategy_with_search(const razz_strategy* strategy, double accuracy,
                                               razz_strategy** searching);
/* The same, but it solves each street as it comes, once the pot is heads-up on `street` or later.
 */
RAZZ_API razz_status razz_strategy_with_search_from(const razz_strategy* strategy, double accuracy,
                                                    int32_t street, razz_strategy** searching);
/* A new strategy, in this style in place of any other. Each setting is 5 numbers, from third street
 * to seventh, or NULL for 0. `looseness` and `aggression` are from -1 to 1, and `noise` from 0. */
RAZZ_API razz_status razz_strategy_with_style(const razz_strategy* strategy,
                                              const double* looseness, const double* aggression,
                                              const double* noise, razz_strategy** styled);
/* Does nothing with NULL. */
RAZZ_API void razz_strategy_free(razz_strategy* strategy);

/* What it would do now, from the actor's view alone: the action, or its 3 chances of each. */
RAZZ_API razz_status razz_strategy_decide(const razz_strategy* strategy, const razz_hand* hand,
                                          int32_t* action);
RAZZ_API razz_status razz_strategy_policy(const razz_strategy* strategy, const razz_hand* hand,
                                          float* chances);
/* The same for all the down cards that the actor could hold. `grid` has room for RAZZ_MAX_ROWS rows
 * of 3, and *rows is how many are used. */
RAZZ_API razz_status razz_strategy_grid(const razz_strategy* strategy, const razz_hand* hand,
                                        float* grid, size_t* rows);

typedef struct razz_decide_options {
  size_t size;
  const razz_strategy* strategy; /* the bot; or if this is NULL, `built_in` is */
  int32_t built_in;
  /* A flag. With 1 the bot mixes by `random`, which is in [0, 1). With 0 it mixes by the table's
   * own number for that decision, or from JSON by a new one. */
  int32_t has_random;
  double random;
  razz_progress_fn progress; /* told a search's iterations done and expected; may be NULL */
  void* progress_context;
} razz_decide_options;

/* What a bot would do in the seat that is to act, from that seat's view alone. */
RAZZ_API razz_status razz_table_decide(const razz_table* table, int32_t seat,
                                       const razz_decide_options* options, int32_t* action);
RAZZ_API razz_status razz_view_decide(const char* view, size_t length,
                                      const razz_decide_options* options, int32_t* action);

typedef struct razz_train_options {
  size_t size;
  int64_t deals; /* at each size of table; 0 for a million */
  uint64_t seed;
  int32_t seeded;
  int32_t threads;
  int32_t players[RAZZ_MAX_SEATS]; /* the sizes of table, up to the first 0; with none, 2 */
  /* A flag. With 0 it plays itself. With 1 it learns to beat `strategy`, or if that is NULL
   * `decide`, or if that is NULL too, `built_in`. */
  int32_t has_opponent;
  int32_t built_in;
  const razz_strategy* strategy;
  razz_decide_fn decide;
  void* context;
  razz_progress_fn progress; /* told the deals done and in all; may be NULL */
  void* progress_context;
  const razz_strategy* start; /* to go on from; may be NULL */
  int64_t stack;              /* everyone's; 0 for deep stacks */
} razz_train_options;

RAZZ_API razz_status razz_train(const razz_rules* rules, const razz_train_options* options,
                                razz_strategy** strategy);

typedef struct razz_exploit_options {
  size_t size;
  int64_t hands; /* 0 for 20,000, or from fifth street 200 */
  uint64_t seed;
  int32_t seeded;
  int32_t threads;
  int32_t street;            /* 5 to 7; 0 for 6 */
  int32_t built_in;          /* who is measured if the strategy is NULL */
  razz_progress_fn progress; /* may be NULL */
  void* progress_context;
} razz_exploit_options;

typedef struct razz_exploit_result {
  size_t size;
  double big_bets_per_100;
  double ci95;
  int64_t hands;
  int64_t reached; /* the hands that got to that street */
  uint64_t seed;
} razz_exploit_result;

/* What one opponent wins who plays as the strategy does until a street, and from there responds
 * exactly. It is a lower bound on what a perfect opponent would win. */
RAZZ_API razz_status razz_exploitability(const razz_strategy* strategy, const razz_rules* rules,
                                         const razz_exploit_options* options,
                                         razz_exploit_result* result);

/* ---- Advice ---- */

/* Writes, as JSON, the view of the seat to act after a line such as "c f r". The hands are listed
 * clockwise, each with the cards that it got: "(A4)Q", "(xx)9". `line` may be NULL. `stacks` has
 * one for each hand; with NULL, nobody can be all-in. */
RAZZ_API razz_status razz_spot(const char* const* hands, size_t count, const char* line,
                               const razz_rules* rules, const int64_t* stacks, char* text,
                               size_t capacity, size_t* length);

typedef struct razz_advice_options {
  size_t size;
  int64_t samples; /* 0 for 20,000, or fewer with slow players */
  uint64_t seed;
  int32_t seeded;
  int32_t threads;
  int32_t players;  /* 1 for all, or one for each seat; they are given as for a simulation */
  int32_t reserved; /* 0 */
  int32_t built_in[RAZZ_MAX_SEATS];
  razz_decide_fn decide[RAZZ_MAX_SEATS];
  void* context[RAZZ_MAX_SEATS];
  const razz_strategy* strategy[RAZZ_MAX_SEATS];
  const char* ranges[RAZZ_MAX_SEATS]; /* by seat: a read such as "8-8-!", or NULL to infer one */
  razz_progress_fn progress;          /* told the samples done and in all; may be NULL */
  void* progress_context;
  /* A tournament's, from first place. Unless all are 0, values are in these, by razz_icm. */
  double prizes[RAZZ_MAX_SEATS];
} razz_advice_options;

typedef struct razz_advice {
  size_t size;
  double values[3]; /* the chips that each action gains over giving up now; NaN if illegal */
  double ci95[3];   /* the half-width of that value's 95% interval; likewise */
  double policy[3]; /* how the viewer's own player would mix */
  double equity;    /* against the live opponents' ranges */
  int64_t samples;  /* 0 if the values were solved */
  uint64_t seed;
  int32_t best;
  uint32_t close; /* bit n: the value of action n cannot be told from the best's */
  double ranges[RAZZ_MAX_SEATS][RAZZ_HOLES]; /* by seat: the chance of each two hole cards */
} razz_advice;

/* Values each action of the seat that is to act. `view` is its JSON, from razz_spot,
 * razz_hand_view_json or razz_table_view_json. */
RAZZ_API razz_status razz_advise(const char* view, size_t length,
                                 const razz_advice_options* options, razz_advice* advice);

/* The same for every two hole cards. Those that cannot be held have NaN, and a best of -1. */
typedef struct razz_range_advice {
  size_t size;
  int64_t samples; /* for each holding; 0 if the values were solved */
  uint64_t seed;
  float values[RAZZ_HOLES][3];
  float ci95[RAZZ_HOLES][3];
  float policy[RAZZ_HOLES][3];
  int32_t best[RAZZ_HOLES];
  uint32_t close[RAZZ_HOLES];
  int32_t reserved;
} razz_range_advice;

/* For the seat that is to act, up to sixth street, from anyone's view. The options' `samples` are
 * for each holding; 0 for 8% as many as razz_advise takes. */
RAZZ_API razz_status razz_advise_range(const char* view, size_t length,
                                       const razz_advice_options* options,
                                       razz_range_advice* advice);

/* Solves the street that a view with two live players is on, from its start, or from where the pot
 * became heads-up if that is later. The first hand is the lower seat's. The ranges are as in
 * razz_advise, by `table`, and the options have no pot, stacks or dead cards. */
RAZZ_API razz_status razz_solve_view(const char* view, size_t length,
                                     const razz_advice_options* table,
                                     const razz_solve_options* options, razz_solution** solution);
/* Writes the line from such a solution's start to its view's decision. */
RAZZ_API razz_status razz_solution_line(const razz_solution* solution, char* text, size_t capacity,
                                        size_t* length);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size, readability-enum-initial-value) */

#endif
