/* Passes every struct of the release's header, in and out. Each ends just before a page that
 * may not be touched, so a library that reads or writes past the size that it is told crashes. */
#include <razz.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void* fenced(size_t size) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  char* memory = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED || mprotect(memory + page, page, PROT_NONE) != 0) abort();
  *(size_t*)(memory + page - size) = size;
  return memory + page - size;
}
#define NEW(type, name) type* name = fenced(sizeof(type))

static void must(razz_status status) {
  if (status == RAZZ_OK) return;
  fprintf(stderr, "%s\n", razz_last_error());
  exit(1);
}

static void dump(const void* data) {
  for (size_t i = 0; i < *(const size_t*)data; ++i) printf("%02x", ((const uint8_t*)data)[i]);
  puts("");
}

static int32_t raiser(const razz_view* view, void* context) {
  (void)context;
  return view->random < 0.3 && (view->legal_actions >> RAZZ_RAISE & 1) ? RAZZ_RAISE : RAZZ_CALL;
}

static void play_a_hand(const razz_rules* rules) {
  NEW(razz_hand_options, options);
  NEW(razz_rules, copy);
  NEW(razz_view, view);
  NEW(razz_event, event);
  NEW(razz_result, result);
  razz_hand* hand = NULL;
  size_t count = 0;
  char saved[4096];
  options->players = 3;
  options->seeded = 1;
  for (int seat = 0; seat < 3; ++seat) options->stacks[seat] = 70 + 90 * seat;
  must(razz_hand_new(rules, options, &hand));
  must(razz_hand_rules(hand, copy));
  dump(copy);
  for (must(razz_hand_view(hand, 0, view)); view->actor != RAZZ_NO_SEAT;) {
    must(razz_hand_act(hand, view->actor, raiser(view, NULL)));
    must(razz_hand_view(hand, 0, view));
    view->decisions = NULL; /* an address */
    dump(view);
  }
  must(razz_hand_event_count(hand, &count));
  for (size_t index = 0; index < count; ++index) {
    must(razz_hand_event(hand, RAZZ_DEALER, index, event));
    dump(event);
  }
  must(razz_hand_result(hand, result));
  dump(result);
  must(razz_hand_save(hand, saved, sizeof saved, &count));
  razz_hand_free(hand);
  /* Each release writes its own version of the text, so compare the hand that it holds. */
  must(razz_hand_restore(saved, strlen(saved), &hand));
  must(razz_hand_result(hand, result));
  dump(result);
  razz_hand_free(hand);
}

int main(void) {
  NEW(razz_rules, rules);
  NEW(razz_equity_options, question);
  NEW(razz_equity_result, answer);
  NEW(razz_simulation_options, run);
  NEW(razz_simulation_result, totals);
  const char* hands[] = {"A23", "(xx)8"};

  must(razz_default_rules(20, rules));
  rules->rake_bps = 500;
  dump(rules);
  play_a_hand(rules);

  must(razz_equity(hands, 2, question, answer));
  dump(answer);

  run->hands = 30000;
  run->players = 3;
  run->seeded = 1;
  run->built_in[0] = RAZZ_PLAYER_TIGHT;
  run->decide[1] = raiser;
  must(razz_simulate(rules, run, totals));
  for (int player = 0; player < 3; ++player) {
    /* The first release rounded these two in its own way, so their last digits may differ. */
    printf("%.12g %.12g\n", totals->big_bets_per_100[player], totals->ci95[player]);
    totals->big_bets_per_100[player] = totals->ci95[player] = 0;
  }
  dump(totals);
  return 0;
}
