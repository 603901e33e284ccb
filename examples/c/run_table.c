/* A server's loop, with no network: three players, a clock that runs out on one of them, and a
 * table that is saved after each step and restored for the next.
 *
 *   cc run_table.c $(pkg-config --cflags --libs razz) */
#include <inttypes.h>
#include <razz.h>
#include <stdio.h>
#include <stdlib.h>

static void check(razz_status status) {
  if (status == RAZZ_OK) return;
  fprintf(stderr, "razz: %s\n", razz_last_error());
  exit(1);
}

static razz_table* through_storage(razz_table* table) {
  size_t length = 0;
  razz_table_save(table, NULL, 0, &length); /* asks for the length */
  char* saved = malloc(length + 1);
  check(razz_table_save(table, saved, length + 1, &length));
  razz_table_free(table);
  check(razz_table_restore(saved, length, &table));
  free(saved);
  return table;
}

/* Stands for sending the view to its player, and waiting. -1 is no answer in time. */
static int32_t ask(const razz_view* view) {
  if (view->seat == 5) return -1;
  return view->seat == 0 && (view->legal_actions & 1U << RAZZ_RAISE) != 0 ? RAZZ_RAISE : RAZZ_CALL;
}

static razz_table* play_hand(razz_table* table) {
  razz_wait wait = {.size = sizeof wait};
  razz_view view = {.size = sizeof view};
  check(razz_table_start_hand(table, NULL));
  for (;;) {
    table = through_storage(table);
    check(razz_table_waiting_for(table, &wait));
    if (wait.kind == RAZZ_WAIT_NONE) return table;
    check(razz_table_view(table, wait.seat, &view));
    const int32_t answer = ask(&view);
    if (answer < 0) {
      check(razz_table_time_out(table, wait.turn));
    } else if (wait.kind == RAZZ_WAIT_SHOW) {
      check(razz_table_show(table, wait.seat, NULL, 0, wait.turn));
    } else {
      check(razz_table_act(table, wait.seat, answer, wait.turn));
    }
  }
}

int main(void) {
  razz_rules rules = {.size = sizeof rules};
  check(razz_default_rules(10, &rules));
  /* A real table leaves out the seed. */
  const razz_table_options options = {.size = sizeof options, .seats = 6, .seeded = 1, .seed = 7};
  razz_table* table = NULL;
  check(razz_table_new(&rules, &options, &table));
  const int32_t seats[] = {0, 2, 5};
  for (int player = 0; player < 3; ++player) check(razz_table_sit(table, seats[player], 500));

  for (int hand = 0; hand < 3; ++hand) table = play_hand(table);

  for (int player = 0; player < 3; ++player) {
    int64_t chips = 0;
    check(razz_table_leave(table, seats[player], &chips));
    printf("seat %" PRId32 " leaves with %" PRId64 "\n", seats[player], chips);
  }
  razz_table_free(table);
  return 0;
}
